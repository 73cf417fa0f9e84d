// Draws a batch of triangles with one subgroup. Needs what place_vertex.glsl needs, and the two functions below.
#ifndef HG_RENDER_GEOMETRY_RETRACE_GLSL
#define HG_RENDER_GEOMETRY_RETRACE_GLSL

#include "render/geometry/set_up.glsl"

/// False if nothing of that triangle of the batch is drawn.
bool set_up(uint batch, uint index, out Triangle triangle, out CutOut cut_out);

/// Gets the covered samples of a pixel, the nearest one's depth, and the triangle's ID.
void cover(ivec2 pixel, uint mask, float depth, uint id);

/// The normal is that of the face, and not normalised.
bool set_up_of_cluster(uint cluster, uint index, out Triangle triangle, out CutOut cut_out, out vec3 normal) {
    mat3 corners;
    const bool is_drawn = set_up_mesh(load_placement(cluster), index, material_cut_out, triangle, cut_out, corners);
    normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    return is_drawn;
}

/// Takes every `stride`th pixel of the rectangle.
void sweep(Triangle triangle, CutOut cut_out, ivec2 low, ivec2 size, int first, int stride) {
    for (int i = first; i < size.x * size.y; i += stride) GUARDED {
        const ivec2 pixel = low + cell_in_block(i, size.x);
        const vec2 local = vec2(pixel - unpack_pixel(triangle.first_pixel));
        vec4 depths;
        const uint mask =
            cut(mask_of(covered_samples(triangle, column_values(triangle, local.x), local.y, depths)), cut_out, local);
        depths = mix(vec4(0.0), depths, samples_of(mask));
        if (mask != 0) cover(pixel, mask, max(max(depths.x, depths.y), max(depths.z, depths.w)), triangle.id);
    }
}

/// From pixel `first` to pixel `last`. Each lane draws a small triangle alone, and then all share each large one.
void draw_batch(uint batch, uint count, ivec2 first, ivec2 last) {
    const int most_pixels_alone = 32;
    const uint lanes = min(SUBGROUP_STEP, 32), lane = gl_SubgroupInvocationID;
    uint large = 0;
    for (uint base = 0; base < count;) GUARDED {
        const bool is_shared = large != 0;
        const uint index = base + (is_shared ? uint(findLSB(large)) : lane);
        Triangle triangle;
        CutOut cut_out;
        bool is_large = false;
        if (lane < lanes && index < count && set_up(batch, index, triangle, cut_out)) {
            const ivec2 low = max(unpack_pixel(triangle.first_pixel), first);
            const ivec2 size = max(min(unpack_pixel(triangle.last_pixel), last) - low + 1, 0);
            is_large = size.x * size.y > most_pixels_alone;
            if (is_shared || !is_large)
                sweep(triangle, cut_out, low, size, is_shared ? int(lane) : 0, is_shared ? int(lanes) : 1);
        }
        const uint found = subgroupOr(is_large ? 1u << lane : 0u);
        large = is_shared ? large & (large - 1) : found;
        if (large == 0) base += lanes;
    }
}

#endif
