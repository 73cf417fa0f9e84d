// Noise on the ground, exact at any place and free of aliasing on any page. Lengths are in grains, which are life-size
// metres. Needs BakeParams, and Site and Paint.
#ifndef HG_RENDER_TERRAIN_BAKE_NOISE_GLSL
#define HG_RENDER_TERRAIN_BAKE_NOISE_GLSL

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

/// Tilts the normal as a relief with that gradient in x and z would.
void add_relief(inout Paint paint, Site site, vec2 gradient) {
    const vec3 push = vec3(-gradient.x, 0.0, -gradient.y);
    paint.relief += push - site.normal * dot(push, site.normal);
}

/// From 0 to 1 across the line where a noise of that scale passes zero; the edge is never narrower than a texel.
float crisp(float noise, int scale, float width) {
    const float blur = width + params.grain.step.x * exp2(float(-scale));
    return smoothstep(-blur, blur, noise);
}

float to_grains(float length_m) {
    return length_m * params.grain.step.x / (params.cells.step.x * params.cell_m);
}

/// In grains; vast on a map without a sea.
float altitude(Site site) {
    return to_grains(site.height_m - params.sea_level_m);
}

/// Noise of all sizes up to eight grains, which frays borders alike at most distances.
float fray() {
    return OCTAVE(-2).x + 0.9 * OCTAVE(-1).x + 0.75 * OCTAVE(0).x + 0.6 * OCTAVE(1).x + 0.5 * OCTAVE(2).x +
           0.4 * OCTAVE(3).x;
}

#endif
