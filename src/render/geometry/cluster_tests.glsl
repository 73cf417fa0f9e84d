// Needs `params.phase`, `params.tests_frustum`, `params.tile_depths`, `params.counts`, and what place_vertex.glsl
// needs.
#ifndef HG_RENDER_GEOMETRY_CLUSTER_TESTS_GLSL
#define HG_RENDER_GEOMETRY_CLUSTER_TESTS_GLSL

#include "render/geometry/place_vertex.glsl"
#include "render/geometry/triangle.glsl"

/// The lanes share the tiles under the sphere.
bool is_occluded(vec4 bounds) {
    const vec4 centre = screen_from_relative(bounds.xyz);
    const vec4 nearest = screen_from_relative(bounds.xyz - params.view.forward * bounds.w);
    if (!is_past_near_plane(nearest)) return false;

    // Away from the axis a sphere's picture is stretched by the secant of its angle.
    const float stretch = is_orthographic() ? 1.0 : length(bounds.xyz) / centre.w;
    const float radius_px = stretch * bounds.w / pixel_width_m(nearest.w) + 1.0;
    const vec2 middle = centre.xy / centre.w, edge = vec2(params.view.size - 1);
    const ivec2 low = ivec2(clamp(middle - radius_px, vec2(0.0), edge)) / tile_size;
    const ivec2 size = ivec2(clamp(middle + radius_px, vec2(0.0), edge)) / tile_size - low + 1;
    const int columns = (params.view.size.x + tile_size - 1) / tile_size;
    const uint depth = floatBitsToUint(nearest.z / nearest.w) | smooth_patch_mask;

    for (int base = 0; base < size.x * size.y; base += int(SUBGROUP_STEP)) GUARDED {
        const int i = min(base + int(gl_SubgroupInvocationID), size.x * size.y - 1);
        const ivec2 tile = low + cell_in_block(i, size.x);
        if (subgroupAny(params.tile_depths.at[tile.y * columns + tile.x] <= depth)) return false;
    }
    return true;
}

/// Whether the cluster belongs to this phase, and may be seen. For a whole subgroup at once; one lane
/// for each cluster counts it if it is hidden.
bool is_drawn_now(Placement placement, bool counts) {
    if ((params.phase >> (placement.look >> look_size_shift) & 1u) == 0) return false;
    if (params.tests_frustum != 0 && !view_sees(placement.bounds.xyz, placement.bounds.w)) return false;
    if ((params.phase & phase_first) == 0 && is_occluded(placement.bounds)) {
        if (counts) atomicAdd(params.counts.at[0].occluded_clusters, 1);
        return false;
    }
    return true;
}

#endif
