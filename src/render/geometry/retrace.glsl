// Draws a batch of triangles with one subgroup. Needs what place_vertex.glsl needs, and the two functions below.
#ifndef HG_RENDER_GEOMETRY_RETRACE_GLSL
#define HG_RENDER_GEOMETRY_RETRACE_GLSL

#include "render/geometry/place_vertex.glsl"
#include "render/geometry/triangle.glsl"

/// False if nothing of that triangle of the batch is drawn.
bool set_up(uint batch, uint index, out Triangle triangle, out CutOut cut_out);

/// Gets the covered samples of a pixel, the nearest one's depth, and the triangle's ID.
void cover(ivec2 pixel, uint mask, float depth, uint id);

/// The normal is that of the face, and not normalised.
bool set_up_of_cluster(uint cluster, uint index, out Triangle triangle, out CutOut cut_out, out vec3 normal) {
    const Placement placement = load_placement(cluster);
    const uvec4 corners = load_triangle(placement, index);
    const Vertex a = place_vertex(placement, corners.x), b = place_vertex(placement, corners.y);
    const Vertex c = place_vertex(placement, corners.z);
    const vec4 p = screen_from_relative(a.position), q = screen_from_relative(b.position);
    const vec4 r = screen_from_relative(c.position);
    normal = cross(b.position - a.position, c.position - a.position);
    cut_out = no_cut_out;
    if (!set_up_triangle(p, q, r, has_flag(placement.flags, material_double_sided), triangle)) return false;
    if (has_flag(placement.flags, material_cut_out)) {
        const mat3 planes = corner_planes(p, q, r, vec2(unpack_pixel(triangle.first_pixel)));
        cut_out = CutOut(planes * vec3(a.uv.x, b.uv.x, c.uv.x), placement.material + 1,
                         planes * vec3(a.uv.y, b.uv.y, c.uv.y), (index >> 1) & 3u, planes * vec3(1.0), 0);
    }
    return true;
}

/// Takes every `stride`th pixel of the rectangle.
void sweep(Triangle triangle, CutOut cut_out, ivec2 low, ivec2 size, int first, int stride) {
    for (int i = first; i < size.x * size.y; i += stride) GUARDED {
        const int row = int((float(i) + 0.5) / float(size.x));
        const ivec2 pixel = low + ivec2(i - row * size.x, row);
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
