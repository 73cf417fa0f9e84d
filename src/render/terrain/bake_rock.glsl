// Generated ground that slopes: gullies, jointed blocks and strata. Needs bake_noise.glsl.
#ifndef HG_RENDER_TERRAIN_BAKE_ROCK_GLSL
#define HG_RENDER_TERRAIN_BAKE_ROCK_GLSL

/// The cosine and sine of stripes about 2^`scale` grains apart, which alternate in the direction `across`. Each point
/// of a lattice starts its own (Lagae and others, "Procedural Noise using Sparse Gabor Convolution").
vec2 stripes(Site site, int scale, vec2 across) {
    const vec2 point = lattice_point(site, scale), within = fract(point), blend = smoothstep(0.0, 1.0, within);
    vec2 sum = vec2(0.0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        const ivec2 corner = ivec2(i & 1, i >> 1);
        const vec2 near = mix(1.0 - blend, blend, vec2(corner));
        const float start = unit_from_hash(lattice_hash(ivec2(floor(point)) + corner, 40 + scale));
        const float phase = 2.0 * pi * (dot(within - vec2(corner), across) + start);
        sum += near.x * near.y * vec2(cos(phase), sin(phase));
    }
    return sum / max(length(sum), 0.6);
}

/// Gullies down the slope, and smaller ones down their sides, so that they branch. Returns about 1 on a ridge and
/// −1 in a gully.
float add_gullies(inout Paint paint, Site site, float amount) {
    vec2 rise = -site.normal.xz / length(site.normal.xz), gradient = vec2(0.0);
    float ridge = 0.0;
    for (int scale = 6; scale >= 4; --scale) GUARDED {
        const float strength = amount * shown(scale - 1) * (0.25 * float(scale) - 0.6);
        const vec2 across = normalize(vec2(-rise.y, rise.x)), wave = stripes(site, scale, across);
        const vec2 side = -strength * across * wave.y / sqrt(wave.y * wave.y + 0.06);
        ridge += strength * wave.x;
        gradient += side;
        rise += 0.7 * side;
    }
    add_relief(paint, site, 0.26 * gradient);
    paint.albedo *= 1.0 + ridge * vec3(0.2, 0.15, 0.14);
    return ridge;
}

/// Beds of that mean thickness, each with a tone of its own, a ledge on top and a recess at its foot.
void add_beds(inout Paint paint, Site site, float height, float thickness, float amount) {
    const float rise = params.grain.step.x * length(site.normal.xz) / max(site.normal.y, 0.05) / thickness;
    const float strength = amount * saturate(1.6 - 3.2 * rise), level = height / thickness;
    const float uneven = level + 0.3 * sin(1.7 * level), within = fract(uneven), blur = 0.06 + rise;
    const vec4 dice = unpackUnorm4x8(hash(uint(int(floor(uneven))) + uint(64.0 * thickness))) - 0.5;
    const float body = smoothstep(0.0, blur, within) * fade(1.0 - blur, 1.0, within);
    const float ledge = body * smoothstep(0.68 - blur, 0.68 + blur, within) * (1.0 + dice.z);
    const float recess = body * fade(0.0, 0.3 + blur, within) * (1.0 + dice.w);
    paint.albedo *=
        1.0 + strength * (body * (0.5 * dice.x + dice.y * vec3(0.22, 0.0, -0.26)) + 0.28 * ledge - 0.52 * recess);
    paint.relief += strength * (0.5 * ledge - 0.16 * body) * (vec3(0.0, 1.0, 0.0) - site.normal * site.normal.y);
}

/// Rock that is broken into blocks of 2^`scale` grains, around points scattered in space. Each faces its own way and
/// juts by its own amount, and shades those that jut less. Returns how far the block's face is turned to the sky.
float add_blocks(inout Paint paint, Site site, float height, int scale, vec2 warp, float amount) {
    const float size = exp2(float(scale)), tall = 1.5;
    const vec2 level = lattice_point(site, scale) + warp;
    const vec3 point = vec3(level.x, height / (tall * size), level.y);
    vec4 own = vec4(9.0), next = vec4(9.0); // The way from each one's point, and its length.
    uint own_bits = 0, next_bits = 0;
    [[unroll]] for (int i = 0; i < 8; ++i) {
        const ivec3 corner = ivec3(floor(point)) + ivec3(i & 1, i >> 2, i >> 1 & 1);
        const uint bits = hash(lattice_hash(corner.xz, 50 + scale) + uint(corner.y));
        const vec3 away = point - vec3(corner) - 0.7 * (unpackUnorm4x8(bits).xyz - 0.5);
        const vec4 found = vec4(away, length(away));
        const bool is_first = found.w < own.w, is_second = found.w < next.w;
        next = is_first ? own : is_second ? found : next;
        next_bits = is_first ? own_bits : is_second ? bits : next_bits;
        own = is_first ? found : own;
        own_bits = is_first ? bits : own_bits;
    }

    const vec4 dice = unpackUnorm4x8(hash(own_bits)) - 0.5;
    const float sunken = unpackUnorm4x8(next_bits).w - unpackUnorm4x8(own_bits).w, border = next.w - own.w;
    const float texel = params.grain.step.x / (size * max(tall * site.normal.y, 0.3));
    const float strength = amount * saturate(1.5 - 3.5 * texel), overhung = saturate(0.6 + own.y - next.y);
    const float shade = saturate(2.5 * sunken) * fade(0.0, 0.12 + 0.25 * overhung + texel, border);
    const float edge = saturate(-2.5 * sunken) * fade(0.0, 0.1 + texel, border);
    const vec3 turn = 1.15 * dice.xyz + 0.35 * own.xyz + 0.45 * edge * (own.xyz - next.xyz);
    paint.relief += strength * (turn - site.normal * dot(turn, site.normal)) * 0.7;
    paint.albedo *=
        1.0 + strength * (0.09 + dice.w * vec3(0.34, 0.3, 0.22) + 0.25 * turn.y + 0.2 * edge - 0.68 * shade);
    return strength * turn.y;
}

/// The level of the beds, which dip and buckle.
float bed_height(Site site) {
    return to_grains(site.height_m) + 16.0 * OCTAVE(7).x + 3.0 * OCTAVE(4).x + 0.6 * OCTAVE(2).x + 0.2 * OCTAVE(0).x;
}

/// Blocks of 64, 16 and 4 grains, in those amounts. Returns the sum of what `add_blocks` does.
float add_joints(inout Paint paint, Site site, vec3 amounts) {
    const float height = bed_height(site);
    vec3 warp_x = vec3(OCTAVE(4).x + 0.25 * OCTAVE(2).x, OCTAVE(2).x, OCTAVE(0).x);
    vec3 warp_z = vec3(OCTAVE(3).x, OCTAVE(1).x, OCTAVE(-1).x);
    float shelf = 0.0;
    for (int scale = 6; scale >= 2; scale -= 2) GUARDED {
        if (amounts.x * shown(scale - 1) > 0.0)
            shelf += add_blocks(paint, site, height, scale, 0.045 * vec2(warp_x.x, warp_z.x), amounts.x);
        amounts = amounts.yzx, warp_x = warp_x.yzx, warp_z = warp_z.yzx;
    }
    return shelf;
}

/// Strata, stains and scrub. `ridge` comes from `add_gullies`, and `shelf` from `add_joints`.
void weather_cliff(inout Paint paint, Site site, float ridge, float shelf, float fertile, float amount) {
    const float height = bed_height(site);
    add_beds(paint, site, height, 13.0, amount * saturate(0.6 + 1.2 * OCTAVE(6).x));
    add_beds(paint, site, height + 2.0 * shelf, 3.1, amount * saturate(0.7 - 1.1 * OCTAVE(4).x));
    add_beds(paint, site, height + 2.0 * shelf, 1.3, amount * saturate(0.4 + OCTAVE(3).x));

    // Noise on the map is drawn out down a steep face, as the stains of running water are.
    const float stain =
        crisp(OCTAVE(4).x + 0.6 * OCTAVE(5).x + 0.4 * OCTAVE(2).x + 0.25 * OCTAVE(1).x - 0.6 * shelf, 3, 0.25);
    paint.albedo *= mix(vec3(1.0), mix(vec3(1.32, 1.23, 1.04), vec3(0.8, 0.78, 0.73), stain), amount);

    // Scrub holds on to shelves and gullies.
    const float hold = shelf - 0.35 * ridge + 0.9 * site.normal.y + 0.35 * OCTAVE(6).x + 0.13 * fray();
    const vec3 scrub = vec3(0.05, 0.068, 0.026) * (1.0 + 0.4 * fray());
    if (params.has_trees != 0)
        paint.albedo = mix(paint.albedo, scrub, 0.9 * amount * fertile * crisp(hold - 0.72, 3, 0.04));
}

#endif
