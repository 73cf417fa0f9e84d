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

/// An octave with its gradient for each grain, so that several can be summed.
#define SLOPED(scale) (OCTAVE(scale) * vec3(1.0, vec2(exp2(float(-(scale))))))

/// Noise of all sizes up to eight grains, which frays borders alike at most distances; and its gradient.
vec3 sloped_fray() {
    return 0.5 * SLOPED(-2) + 0.8 * SLOPED(-1) + 0.85 * SLOPED(0) + 0.7 * SLOPED(1) + 0.6 * SLOPED(2) + 0.5 * SLOPED(3);
}

float fray() {
    return sloped_fray().x;
}

/// About how many grains it is to where a noise passes zero, with the noise's sign.
float grains_from_zero(vec3 noise) {
    return noise.x / (length(noise.yz) + 1e-4);
}

/// Falls from one on near pages to a third on those of a whole map, where noise would hide the lie of the land.
float nearness() {
    return 0.3 + 0.2 * (shown(0) + shown(1) + shown(2)) + 0.1 * shown(3);
}

/// A noise from −1 to 1 whose features are a quarter of the map across.
float region(Site site) {
    return value_noise(4.0 * site.map_uv + 0.15 * vec2(OCTAVE(8).x, OCTAVE(7).x));
}

/// The width in grains of the sharpest edge that the page can show.
float edge_width() {
    return max(0.1, 0.8 * params.grain.step.x);
}

/// The cover of the ground where a noise is positive, with an edge that is sharp on every page.
float sharp_cover(vec3 noise) {
    return smoothstep(-0.7, 0.7, grains_from_zero(noise) / edge_width());
}

/// Lifts the ground by that many grains where a noise is positive: the step catches the light, and shades its foot.
/// Returns the cover of what is lifted.
float add_step(inout Paint paint, Site site, vec3 noise, float height, float amount) {
    const float across = grains_from_zero(noise) / edge_width(),
                steepness = amount * min(height / edge_width(), 1.0 - 0.7 * shown(-2));
    add_relief(paint, site,
               0.55 * steepness * fade(0.0, 1.8, abs(across - 0.6)) * noise.yz / (length(noise.yz) + 1e-4));
    paint.albedo *= 1.0 - 0.45 * steepness * fade(0.0, 1.6, abs(across + 0.6));
    return sharp_cover(noise);
}

/// The cover of a line of that width in grains, along which a noise is zero.
float line_along(vec3 noise, float width) {
    const float blur = max(0.5 * width, params.grain.step.x);
    return fade(0.0, 2.0 * blur, abs(grains_from_zero(noise))) * min(0.6 * width / blur, 1.0);
}

#endif
