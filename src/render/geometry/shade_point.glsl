// Needs what load_surface.glsl needs.
#ifndef HG_RENDER_GEOMETRY_SHADE_POINT_GLSL
#define HG_RENDER_GEOMETRY_SHADE_POINT_GLSL

#include "render/common/backdrop.glsl"
#include "render/geometry/load_surface.glsl"

/// The share of each sample in a mean over the mask.
vec4 sample_shares(uint mask) {
    const vec4 ones = vec4(samples_of(mask));
    return ones / (ones.x + ones.y + ones.z + ones.w);
}

vec2 centroid_of(ivec2 pixel, vec4 shares) {
    return vec2(pixel) + vec2(dot(shares, sample_columns), dot(shares, sample_rows));
}

/// The light, the normal and the class that an ID shows at a point of the picture, in either shading mode.
Shade shade_point(uint id, vec2 centre, float depth, const bool may_be_object, out vec4 attributes) {
    Shade result;
    attributes = vec4(0.0);
    if (id == sky_id) {
        result = Shade(backdrop(ray_through(centre)), 0.0, 0.0);
    } else {
        const Surface surface = load_surface(id, centre, depth, may_be_object);
        result = light_surface(surface);
        attributes = vec4(surface.normal, surface.surface_class);
    }
    return result;
}

#endif
