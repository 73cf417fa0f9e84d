// What generated ground has at sizes that its pictures cannot hold: ragged borders, patches, stones, scrub and strata.
// Lengths are in grains, which are life-size metres. Needs BakeParams, and Site and Paint.
#ifndef HG_RENDER_TERRAIN_BAKE_NATURE_GLSL
#define HG_RENDER_TERRAIN_BAKE_NATURE_GLSL

const int finest_octave = -2, octave_count = 11;

/// For each power of two of grains, a noise and its gradient.
vec3 octaves[octave_count];

#define OCTAVE(scale) octaves[(scale) - finest_octave]

/// Falls from one to zero.
float fade(float from, float to, float value) {
    return 1.0 - smoothstep(from, to, value);
}

/// One while a page's texels can show features 2^`scale` grains apart, and zero before they would alias.
float shown(int scale) {
    return saturate(2.0 - 3.0 * params.grain.step.x * exp2(float(-scale)));
}

/// In steps of 2^`scale` grains. Patterns repeat after 512 steps, which keeps coordinates small.
vec2 lattice_point(Site site, int scale) {
    const ivec2 whole = params.grain.whole & ((1 << (10 + scale)) - 1);
    return (vec2(whole) + locate(params.grain, site.texel)) * exp2(float(-scale));
}

uint lattice_hash(ivec2 cell, int salt) {
    return hash((cell & 511) + 512 * (salt + 8));
}

/// Simplex noise with a deviation of about 0.4, and its gradient (Gustavson and McEwan, "Tiling Simplex Noise and
/// Flow Noise in Two and Three Dimensions").
vec3 grain_noise(Site site, int scale) {
    if (shown(scale) == 0.0) return vec3(0.0);
    const vec2 point = lattice_point(site, scale) + 0.37 * float(scale),
               skewed = vec2(point.x + 0.5 * point.y, point.y);
    const vec2 within = fract(skewed);
    vec3 sum = vec3(0.0);
    [[unroll]] for (int i = 0; i < 3; ++i) {
        const ivec2 corner = i == 1 ? (within.x > within.y ? ivec2(1, 0) : ivec2(0, 1)) : ivec2(i / 2);
        const vec2 offset = within - vec2(corner), away = vec2(offset.x - 0.5 * offset.y, offset.y);
        const vec2 slope = unpack_snorms(lattice_hash(ivec2(floor(skewed)) + corner, scale));
        const float near = max(0.8 - dot(away, away), 0.0), rise = dot(slope, away);
        sum += near * near * near * vec3(near * rise, near * slope - 8.0 * rise * away);
    }
    return 12.0 * shown(scale) * sum;
}

void find_octaves(Site site) {
    [[unroll]] for (int i = 0; i < octave_count; ++i)
        octaves[i] = grain_noise(site, finest_octave + i);
}

/// Turns a layer's even fade into tongues and inlets of about the same mean. `height` is its picture's. On a steep
/// face, where noise would be drawn out into streaks, the picture decides.
float ragged_cover(float cover, float height, uint layer, Site site) {
    const float amplitudes[] = {0.12, 0.16, 0.22, 0.32, 0.5, 0.6};
    const uint signs = hash(layer);
    float noise = 0.0, lost = 0.0;
    [[unroll]] for (int i = 0; i < 6; ++i) {
        noise += ((signs >> i & 1u) != 0 ? amplitudes[i] : -amplitudes[i]) * OCTAVE(i - 1).x;
        lost += amplitudes[i] * amplitudes[i] * (1.0 - shown(i - 1));
    }
    noise = noise * smoothstep(0.5, 0.9, site.normal.y) + 2.0 * (height - 0.5);
    const float softness = 0.5 + 0.5 * sqrt(lost), room = saturate(4.0 * min(cover, 1.0 - cover));
    return mix(cover, smoothstep(-softness, softness, 2.0 * cover - 1.0 + room * noise), 0.8);
}

/// Mixes as paint does, so that a little sand does not grey the turf, which dries where it thins.
vec3 mix_natural(vec3 under, vec3 over, float cover) {
    const vec3 root = mix(sqrt(under), sqrt(over), cover);
    const float contrast = saturate(3.0 * abs(luminance(over) - luminance(under)));
    return root * root * (1.0 + contrast * cover * (1.0 - cover) * vec3(0.5, 0.1, -1.3));
}

/// Tilts the normal as a relief with that gradient in x and z would.
void add_relief(inout Paint paint, Site site, vec2 gradient) {
    const vec3 push = vec3(-gradient.x, 0.0, -gradient.y);
    paint.lean += push - site.normal * dot(push, site.normal);
}

/// From 0 to 1 across the line where a noise of that scale passes zero; the edge is never narrower than a texel.
float crisp(float noise, int scale, float width) {
    const float blur = width + params.grain.step.x * exp2(float(-scale));
    return smoothstep(-blur, blur, noise);
}

/// Straw on dry rises, and darker, ranker growth in hollows.
void add_meadow(inout Paint paint, Site site, float amount) {
    const float broad = 0.6 * OCTAVE(8).x + 0.5 * OCTAVE(7).x, fine = 0.12 * (OCTAVE(1).x + OCTAVE(0).x + OCTAVE(-1).x);
    const float dry = broad + 0.45 * OCTAVE(5).x + 0.3 * OCTAVE(4).x + 0.18 * OCTAVE(3).x + 0.12 * OCTAVE(2).x + fine;
    const float rank =
        0.5 * (OCTAVE(6).x - broad) + 0.45 * OCTAVE(4).x - 0.25 * OCTAVE(3).x - 0.14 * OCTAVE(2).x + fine;
    const vec3 straw = luminance(paint.albedo) * vec3(1.55, 1.38, 0.5), weeds = paint.albedo * vec3(0.6, 0.74, 0.68);
    const float overgrown = crisp(rank - 0.33, 3, 0.04);
    paint.albedo =
        mix(paint.albedo, straw, amount * (0.35 * smoothstep(-0.4, 0.8, dry) + 0.25 * crisp(dry - 0.35, 3, 0.1)));
    paint.albedo = mix(paint.albedo, weeds, amount * (0.25 * smoothstep(-0.4, 0.8, rank) + 0.45 * overgrown));
    paint.albedo *= 1.0 + amount * (0.08 + 0.25 * overgrown) * (OCTAVE(-1).x + OCTAVE(-2).x);
    add_relief(paint, site, amount * (0.01 + 0.05 * overgrown) * OCTAVE(-1).yz);
}

/// Drifts of pale dust, plates of bedrock with stepped rims, and dry washes that wind between them.
void add_barrens(inout Paint paint, Site site, float amount) {
    const vec3 earth = mix(paint.albedo, paint.mean, 0.55);
    const float level = luminance(earth), fine = 0.07 * OCTAVE(1).x + 0.04 * OCTAVE(0).x + 0.025 * OCTAVE(-1).x;
    const vec3 bed = 0.75 * OCTAVE(7) * vec3(1.0, 0.12, 0.12) + 0.26 * OCTAVE(5) * vec3(1.0, 0.5, 0.5) +
                     0.13 * OCTAVE(4) + vec3(0.09, 0.18, 0.18) * OCTAVE(3) + vec3(0.07, 0.28, 0.28) * OCTAVE(2);
    const float tiers = 6.0 * (bed.x + 0.7 * fine + 2.0 * (1.0 - site.normal.y) - 0.22), bare = crisp(tiers, 0, 0.05);
    const float rim = bare * shown(0) * fade(0.1, 0.3 + 0.5 * params.grain.step.x, fract(tiers));
    const vec3 slab = mix(earth, level * vec3(1.15, 0.97, 0.8), 0.25) * (0.82 + 0.05 * min(tiers, 4.0) - 0.1 * rim);
    paint.albedo = mix(paint.albedo, slab, amount * bare);
    add_relief(paint, site, amount * 0.3 * rim * bed.yz / (length(bed.yz) + 0.2));

    const float drift = 0.9 * OCTAVE(8).x - 0.25 * OCTAVE(6).x - 0.6 * bed.x + 0.06 * OCTAVE(3).x + fine;
    const float course = abs(OCTAVE(7).x + 0.3 * OCTAVE(6).x - 0.14 * OCTAVE(4).x + 0.04 * OCTAVE(2).x + 0.3 * fine);
    const float wash = crisp(0.03 + 0.07 * OCTAVE(5).x - course, 6, 0.012) * shown(3);
    const float dust =
        (1.0 - bare) * max(0.45 * smoothstep(-0.3, 0.6, drift) + 0.4 * crisp(drift - 0.3, 3, 0.04), 0.6 * wash);
    paint.albedo = mix(paint.albedo, 1.4 * mix(earth, level * vec3(1.28, 0.97, 0.52), 0.65), amount * dust);
    paint.lean *= 1.0 - 0.6 * amount * dust;
}

/// At most one dome in each square of the lattice, with its contact shadow. `density` runs from 0 to 1.
void add_domes(inout Paint paint, Site site, int scale, float density, vec3 color, float fray) {
    const float strength = shown(scale - 1);
    if (strength == 0.0 || density <= 0.0) return;
    const vec2 point = lattice_point(site, scale);
    const vec4 dice = unpackUnorm4x8(lattice_hash(ivec2(floor(point)), 16 + scale));
    const float radius = 0.27 * saturate(4.0 * (density - dice.z)) * (0.35 + 0.65 * dice.w * dice.w);
    if (radius == 0.0) return;
    const vec2 away = (fract(point) - 0.5 - (dice.xy - 0.5) * (1.0 - 3.4 * radius)) / radius;
    const float reach = length(away) + fray, blur = 0.1 + 0.6 * params.grain.step.x * exp2(float(-scale)) / radius;
    const float cover = strength * fade(1.0 - blur, 1.0 + blur, reach) / max(blur * blur, 1.0);
    paint.albedo *= 1.0 - 0.35 * strength * fade(0.8, 1.7, length(away)) / max(blur * blur, 1.0);
    paint.albedo = mix(paint.albedo, color * (0.75 + 0.5 * fract(7.0 * dice.x) - 0.6 * fray), cover);
    add_relief(paint, site, -0.6 * cover * away);
}

void add_stones_and_scrub(inout Paint paint, Site site, float green, float amount) {
    const vec3 ground = mix(paint.albedo, paint.mean, 0.6);
    const float level = luminance(ground), fertile = amount * fade(0.25, 0.42, level);
    const float scree = fade(0.88, 0.97, site.normal.y), fray = 0.35 * OCTAVE(-2).x + 0.25 * OCTAVE(-1).x;
    const float stony = 0.6 * OCTAVE(5).x + 0.4 * OCTAVE(3).x + 0.6 * scree - 0.3 * green;
    const float bushy = 0.55 * OCTAVE(4).x - 0.5 * OCTAVE(6).x + 0.3 * OCTAVE(2).x;
    const vec3 stone = mix(ground, sqrt(level) * vec3(0.47, 0.44, 0.34), 0.45 + 0.4 * green);
    const vec3 leaves = mix(level * vec3(0.6, 0.55, 0.24), ground * vec3(0.45, 0.6, 0.45), green);
    add_domes(paint, site, 0, fertile * (0.3 + bushy), mix(leaves, level * vec3(1.5, 1.4, 0.6), 0.35), 1.5 * fray);
    add_domes(paint, site, 1, amount * (0.15 + stony), stone, 0.5 * fray);
    add_domes(paint, site, 2, fertile * (bushy - 0.05), mix(leaves, ground, 0.45), 1.3 * fray);
    add_domes(paint, site, 3, amount * scree * stony, stone, 0.4 * OCTAVE(0).x + 0.3 * OCTAVE(1).x);
}

/// No props stand beyond the map, so from afar its woods are painted: crowns around the nearest of scattered points.
void add_woods(inout Paint paint, Site site, float amount) {
    const float shade = fade(0.075, 0.105, luminance(paint.mean));
    const float margin = fade(0.0, 90.0, site.beyond * params.grain.step.x / params.cells.step.x);
    const float lie =
        0.7 * OCTAVE(7).x + 0.5 * OCTAVE(6).x + 0.35 * OCTAVE(4).x + 0.8 * shade - 0.35 - margin * (1.2 - shade);
    const vec2 point = lattice_point(site, 3);
    vec3 nearest = vec3(0.0, 0.0, 0.5);
    float reach = 2.0;
    for (int i = 0; i < 9; ++i) GUARDED {
        const ivec2 cell = ivec2(floor(point)) + ivec2(i % 3, i / 3) - 1;
        const vec4 dice = unpackUnorm4x8(lattice_hash(cell, 30));
        const vec2 away = (point - vec2(cell) - dice.xy) / (0.5 + 0.25 * dice.w);
        if (length(away) < reach && 4.0 * lie > fract(5.0 * dice.x)) {
            reach = length(away);
            nearest = vec3(away, dice.z);
        }
    }
    const float sharp = shown(2), crown = fade(0.75, 1.05, reach);
    const vec3 leaves = mix(vec3(0.03, 0.065, 0.02), vec3(0.1, 0.15, 0.03), nearest.z);
    const vec3 near = mix(paint.albedo * (1.0 - 0.8 * fade(1.0, 1.7, reach)), leaves * (1.3 - 0.7 * reach), crown);
    const vec3 far = mix(paint.albedo, vec3(0.036, 0.064, 0.022) * (1.0 + OCTAVE(3).x), saturate(4.0 * lie));
    paint.albedo = mix(paint.albedo, mix(far, near, sharp), amount);
    add_relief(paint, site, -0.9 * amount * sharp * crown * nearest.xy);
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
        1.0 + strength * (body * (0.5 * dice.x + dice.y * vec3(0.22, 0.0, -0.26)) + 0.2 * ledge - 0.36 * recess);
    paint.lean += strength * (0.5 * ledge - 0.16 * body) * (vec3(0.0, 1.0, 0.0) - site.normal * site.normal.y);
}

/// Noise on the map is drawn out down a steep face, which makes joints of its creases. Each course of rock shifts them,
/// so that they end at its borders, and each block leans its own way.
void add_blocks(inout Paint paint, Site site, float height, const int scale, float amount) {
    const float size = exp2(float(scale)), level = height / (1.1 * size) + 0.8 * OCTAVE(scale + 1).x;
    const float rise = params.grain.step.x / (size * max(site.normal.y, 0.1));
    const float strength = amount * shown(scale - 1) * saturate(2.0 - 4.0 * rise), within = fract(level);
    const uint course = hash(uint(int(floor(level)) + 64 * scale));
    const float across = 1.3 * (OCTAVE(scale).x + 0.2 * OCTAVE(scale - 2).x) + unit_from_hash(course);
    const vec4 dice = unpackUnorm4x8(hash(course + uint(int(floor(across))))) - 0.5;
    const float width = 0.07 + 1.5 * params.grain.step.x / size;
    const float joint = fade(0.0, width, min(fract(across), 1.0 - fract(across)));
    const float foot = fade(0.0, 0.14 + rise, within), lip = smoothstep(0.8 - rise, 1.0, within);
    const vec3 up = vec3(0.0, 1.0, 0.0) - site.normal * site.normal.y, side = cross(site.normal, up);
    paint.lean += strength * (0.75 * dice.x * side + (0.45 * dice.y + 0.3 * lip - 0.05) * up);
    paint.albedo *=
        1.0 + strength * (0.1 + 0.36 * dice.z + 0.16 * lip - 0.5 * max(joint, foot * saturate(0.6 + 2.0 * dice.w)));
}

void add_crags(inout Paint paint, Site site, float amount) {
    const float height = site.height_m * params.grain.step.x / (params.cells.step.x * params.cell_m) +
                         16.0 * OCTAVE(7).x + 3.0 * OCTAVE(4).x + 0.9 * OCTAVE(2).x + 0.25 * OCTAVE(0).x;
    add_blocks(paint, site, height, 2, 0.75 * amount);
    add_blocks(paint, site, height, 4, amount);
    add_relief(paint, site,
               0.14 * amount * (2.0 * crisp(OCTAVE(5).x + 0.3 * OCTAVE(3).x, 4, 0.03) - 1.0) * OCTAVE(5).yz);
    add_beds(paint, site, height, 13.0, amount * saturate(0.6 + 1.2 * OCTAVE(6).x));
    add_beds(paint, site, height, 3.1, amount * saturate(0.55 - 1.2 * OCTAVE(4).x));
}

void add_nature(inout Paint paint, Site site) {
    const float green = smoothstep(0.78, 1.05, paint.mean.g / max(max(paint.mean.r, 1.5 * paint.mean.b), 1e-4));
    const float steep = fade(0.77, 0.9, site.normal.y), level = paint.natural * (1.0 - steep);
    const float rock = paint.natural * steep * (1.0 - 0.15 * green), dull = saturate(1.5 - 2.8 * luminance(paint.mean));
    if (green > 0.0) add_meadow(paint, site, green * paint.natural * (1.0 - 0.5 * steep));
    if (green < 1.0) add_barrens(paint, site, (1.0 - green) * level * max(dull, 0.15));
    add_relief(paint, site, 0.016 * level * (OCTAVE(4).yz + OCTAVE(5).yz));
    add_stones_and_scrub(paint, site, green, level);

    // Turf ends in a broken lip, and only ledges keep some.
    const float bare = paint.natural * fade(0.75, 0.8, site.normal.y + 0.09 * (OCTAVE(3).x + OCTAVE(1).x));
    paint.albedo = mix(paint.albedo, luminance(paint.albedo) * vec3(1.2, 1.05, 0.84), 0.75 * bare * green);
    if (rock > 0.0) add_crags(paint, site, rock * saturate(1.6 - 2.0 * luminance(paint.mean)));

    if (site.beyond * green * level > 0.0 && params.paints_woods != 0)
        add_woods(paint, site, saturate(site.beyond) * green * level * smoothstep(0.4, 1.0, params.grain.step.x));
}

#endif
