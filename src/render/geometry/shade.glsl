// Needs ShadingParams.
#ifndef HG_RENDER_GEOMETRY_SHADE_GLSL
#define HG_RENDER_GEOMETRY_SHADE_GLSL

#include "render/geometry/load_surface.glsl"
#include "render/geometry/shade_slot.glsl"
#include "render/geometry/target.glsl"

/// The share of each sample in a mean over the mask.
vec4 sample_shares(uint mask) {
    const vec4 ones = vec4(samples_of(mask));
    return ones / (ones.x + ones.y + ones.z + ones.w);
}

vec2 centroid_of(ivec2 pixel, vec4 shares) {
    return vec2(pixel) + vec2(dot(shares, sample_columns), dot(shares, sample_rows));
}

/// Shades a surface into its slot, at a point of the picture with its depth.
void shade(ivec2 pixel, uint mask, uint id, vec3 point, bool is_nearest, const bool may_be_object) {
    Shade result;
    vec4 attributes = vec4(0.0);
    if (id == sky_id) {
        result = Shade(sky_radiance(ray_through(point.xy)), 0.0, 0.0);
    } else {
        const Surface surface = load_surface(id, point.xy, point.z, may_be_object);
        result = light_surface(surface);
        attributes = vec4(surface.normal, surface.surface_class);
    }
    params.target.samples.at[first_sample(pixel) + findLSB(mask)] = pack_shade(
        result.color, result.glow, result.ambient_share, may_be_object && is_deck(uint(attributes.w), attributes.xyz));
    if (params.attributes != 0 && is_nearest) store(params.attributes, pixel, attributes);
}

#endif
