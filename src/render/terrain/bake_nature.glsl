// What generated ground has at sizes that its pictures cannot hold: ragged borders, patches, stones, scrub and strata.
// Lengths are in grains, which are life-size metres. Needs BakeParams, and Site and Paint.
#ifndef HG_RENDER_TERRAIN_BAKE_NATURE_GLSL
#define HG_RENDER_TERRAIN_BAKE_NATURE_GLSL

const int finest_octave = -2, octave_count = 11;

/// For each power of two of grains, a noise and its gradient.
vec3 octaves[octave_count];

#define OCTAVE(scale) octaves[(scale) - finest_octave]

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

/// Turns a layer's even fade into islands and inlets of about the same mean. `height` is its picture's.
float ragged_cover(float cover, float height, uint layer) {
    const float amplitudes[] = {0.3, 0.4, 0.5, 0.55, 0.55, 0.45};
    const uint signs = hash(layer);
    float noise = 1.2 * (height - 0.5), lost = 0.0;
    [[unroll]] for (int i = 0; i < 6; ++i) {
        noise += ((signs >> i & 1u) != 0 ? amplitudes[i] : -amplitudes[i]) * OCTAVE(i - 1).x;
        lost += amplitudes[i] * amplitudes[i] * (1.0 - shown(i - 1));
    }
    const float softness = 0.16 + 0.6 * sqrt(lost), room = saturate(5.0 * min(cover, 1.0 - cover));
    return mix(cover, smoothstep(-softness, softness, 2.0 * cover - 1.0 + room * noise), 0.7);
}

/// Tilts the normal as a relief with that gradient in x and z would.
void add_relief(inout Paint paint, Site site, vec2 gradient) {
    const vec3 push = vec3(-gradient.x, 0.0, -gradient.y);
    paint.lean += push - site.normal * dot(push, site.normal);
}

/// Parched and lush patches in grass; pale washes and dark gravel on earth.
void add_patches(inout Paint paint, Site site, float green, float amount) {
    const float broad = 0.6 * OCTAVE(8).x + 0.5 * OCTAVE(7).x, fine = 0.22 * OCTAVE(1).x + 0.18 * OCTAVE(0).x;
    const float dry = broad + 0.45 * OCTAVE(5).x + 0.35 * OCTAVE(4).x + 0.3 * OCTAVE(3).x + 0.22 * OCTAVE(2).x + fine;
    const float rank = 0.5 * (OCTAVE(6).x - broad) + 0.45 * (OCTAVE(4).x - OCTAVE(3).x) - 0.35 * OCTAVE(2).x + fine;
    const float level = luminance(paint.albedo), strength = amount * saturate(1.15 - 1.5 * level);
    const vec3 pale =
        mix(1.5 * mix(paint.albedo, level * vec3(1.2, 0.98, 0.68), 0.6), level * vec3(1.6, 1.4, 0.55), green);
    const vec3 dark = mix(0.66 * mix(paint.albedo, vec3(level), 0.35), paint.albedo * vec3(0.58, 0.74, 0.68), green);
    paint.albedo =
        mix(paint.albedo, pale, strength * (0.35 * smoothstep(-0.4, 0.8, dry) + 0.3 * smoothstep(0.25, 0.45, dry)));
    paint.albedo =
        mix(paint.albedo, dark, strength * (0.3 * smoothstep(-0.4, 0.8, rank) + 0.35 * smoothstep(0.3, 0.45, rank)));
    paint.albedo *= 1.0 + strength * (0.12 * OCTAVE(0).x + 0.1 * OCTAVE(-1).x + 0.08 * OCTAVE(2).x);
    add_relief(paint, site, strength * (0.022 * (OCTAVE(0).yz + OCTAVE(2).yz) + 0.016 * (OCTAVE(4).yz + OCTAVE(5).yz)));
}

/// At most one dome in each square of the lattice, with its contact shadow. `density` runs from 0 to 1.
void add_domes(inout Paint paint, Site site, int scale, float density, vec3 color, float fray) {
    const float strength = shown(scale - 2);
    if (strength == 0.0 || density <= 0.0) return;
    const vec2 point = lattice_point(site, scale);
    const vec4 dice = unpackUnorm4x8(lattice_hash(ivec2(floor(point)), 16 + scale));
    const float radius = 0.27 * saturate(4.0 * (density - dice.z)) * (0.35 + 0.65 * dice.w * dice.w);
    if (radius == 0.0) return;
    const vec2 away = (fract(point) - 0.5 - (dice.xy - 0.5) * (1.0 - 3.4 * radius)) / radius;
    const float reach = length(away) + fray, blur = 0.1 + 0.6 * params.grain.step.x * exp2(float(-scale)) / radius;
    const float cover = strength * smoothstep(1.0 + blur, 1.0 - blur, reach) / max(blur, 1.0);
    paint.albedo *= 1.0 - 0.35 * strength * smoothstep(1.7, 0.8, length(away));
    paint.albedo = mix(paint.albedo, color * (0.75 + 0.5 * fract(7.0 * dice.x) - 0.6 * fray), cover);
    add_relief(paint, site, -0.6 * cover * away);
}

void add_stones_and_scrub(inout Paint paint, Site site, float green, float amount) {
    const vec3 ground = paint.albedo;
    const float level = luminance(ground), fertile = amount * smoothstep(0.42, 0.25, level);
    const float scree = smoothstep(0.97, 0.88, site.normal.y), fray = 0.35 * OCTAVE(-2).x + 0.25 * OCTAVE(-1).x;
    const float stony = 0.6 * OCTAVE(5).x - 0.5 * OCTAVE(3).x + 0.5 * scree - 0.22 * green;
    const float bushy = 0.55 * OCTAVE(4).x - 0.5 * OCTAVE(6).x + 0.3 * OCTAVE(2).x;
    const vec3 stone = mix(ground, sqrt(level) * vec3(0.5, 0.47, 0.42), 0.55 + 0.4 * green);
    const vec3 leaves = mix(level * vec3(0.62, 0.6, 0.28), ground * vec3(0.45, 0.6, 0.45), green);
    add_domes(paint, site, 0, fertile * (0.25 + bushy), mix(leaves, level * vec3(1.5, 1.4, 0.6), 0.35), 1.5 * fray);
    add_domes(paint, site, 1, amount * (0.1 + stony), stone, 0.5 * fray);
    add_domes(paint, site, 2, fertile * (bushy - 0.05), leaves, 1.3 * fray);
}

/// Beds of that mean thickness, each with a tone of its own, a ledge on top and a recess at its foot.
void add_beds(inout Paint paint, Site site, float height, float thickness, float amount) {
    const float rise = params.grain.step.x * length(site.normal.xz) / max(site.normal.y, 0.05) / thickness;
    const float strength = amount * saturate(1.6 - 3.2 * rise), level = height / thickness;
    const float uneven = level + 0.3 * sin(1.7 * level), within = fract(uneven), blur = 0.06 + rise;
    const vec4 dice = unpackUnorm4x8(hash(uint(int(floor(uneven))) + uint(64.0 * thickness))) - 0.5;
    const float body = smoothstep(0.0, blur, within) * smoothstep(1.0, 1.0 - blur, within);
    const float ledge = body * smoothstep(0.68 - blur, 0.68 + blur, within) * (1.0 + dice.z);
    const float recess = body * smoothstep(0.3 + blur, 0.0, within) * (1.0 + dice.w);
    paint.albedo *=
        1.0 + strength * (body * (0.5 * dice.x + dice.y * vec3(0.22, 0.0, -0.26)) + 0.2 * ledge - 0.36 * recess);
    paint.lean += strength * (0.5 * ledge - 0.16 * body) * (vec3(0.0, 1.0, 0.0) - site.normal * site.normal.y);
}

/// Noise on the map is drawn out down a steep face, which makes buttresses and gullies of its creases.
void add_crags(inout Paint paint, Site site, float amount) {
    const float height = site.height_m * params.grain.step.x / (params.cells.step.x * params.cell_m) +
                         7.0 * OCTAVE(7).x + 2.2 * OCTAVE(4).x + 0.7 * OCTAVE(2).x + 0.25 * OCTAVE(0).x;
    add_beds(paint, site, height, 13.0, amount * saturate(0.8 + OCTAVE(6).x));
    add_beds(paint, site, height, 3.7, amount * saturate(0.6 - OCTAVE(4).x));
    [[unroll]] for (int scale = 1; scale <= 5; scale += 2) {
        const vec3 crease = OCTAVE(scale) + vec3(0.35 * OCTAVE(scale - 1).x + 0.2 * OCTAVE(scale - 2).x, 0.0, 0.0);
        add_relief(paint, site, 0.11 * amount * clamp(12.0 * crease.x, -1.0, 1.0) * crease.yz);
        paint.albedo *= 1.0 + amount * shown(scale - 1) * (0.05 - 0.26 * smoothstep(0.14, 0.0, abs(crease.x)));
    }
}

void add_nature(inout Paint paint, Site site) {
    const float green = smoothstep(0.85, 1.15, paint.albedo.g / max(max(paint.albedo.r, 1.5 * paint.albedo.b), 1e-4));
    const float steep = smoothstep(0.88, 0.7, site.normal.y), rock = paint.natural * steep * (1.0 - 0.7 * green);
    add_patches(paint, site, green, paint.natural * (1.0 - 0.5 * steep));
    add_stones_and_scrub(paint, site, green, paint.natural * (1.0 - steep));
    if (rock > 0.0) add_crags(paint, site, rock * saturate(1.6 - 2.0 * luminance(paint.albedo)));
}

#endif
