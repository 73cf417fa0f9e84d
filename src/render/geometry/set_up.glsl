// From a patch or a cluster to triangles that are ready to draw, but for their IDs. Needs what place_vertex.glsl needs.
#ifndef HG_RENDER_GEOMETRY_SET_UP_GLSL
#define HG_RENDER_GEOMETRY_SET_UP_GLSL

#include "render/geometry/place_vertex.glsl"
#include "render/geometry/triangle.glsl"

bool is_wall(Patch ground) {
    return ground.page_and_wall >> 16 != 0;
}

uint triangle_count(Patch ground) {
    return is_wall(ground) ? 2 * patch_quads : 2 * patch_quads * patch_quads;
}

mat3x4 corners_on_screen(mat3 corners) {
    return mat3x4(screen_from_relative(corners[0]), screen_from_relative(corners[1]), screen_from_relative(corners[2]));
}

/// These return false if nothing of the triangle is drawn.
bool set_up_ground(Patch ground, uint index, bool is_double_sided, out Triangle triangle) {
    const mat3 corners = mat3(place_patch_corner(ground, index, 0), place_patch_corner(ground, index, 1),
                              place_patch_corner(ground, index, 2));
    const float top_m = max(max(corners[0].y, corners[1].y), corners[2].y) + params.terrain.origin_height_m;
    const mat3x4 screen = corners_on_screen(corners);
    if (top_m < params.terrain.void_below_m) return false;
    if (!set_up_triangle(screen[0], screen[1], screen[2], is_double_sided, triangle)) return false;
    triangle.smooth_patch = uint(is_wall(ground));
    return true;
}

/// A material with any of `tested_flags` gives a cut-out. The corners are relative to the view.
bool set_up_mesh(Placement placement, uint index, uint tested_flags, out Triangle triangle, out CutOut cut_out,
                 out mat3 corners) {
    const uvec4 vertices = load_triangle(placement, index);
    const Vertex a = place_vertex(placement, vertices.x), b = place_vertex(placement, vertices.y);
    const Vertex c = place_vertex(placement, vertices.z);
    corners = mat3(a.position, b.position, c.position);
    cut_out = no_cut_out;

    const mat3x4 screen = corners_on_screen(corners);
    if (!set_up_triangle(screen[0], screen[1], screen[2], has_flag(placement.flags, material_double_sided), triangle))
        return false;
    triangle.smooth_patch ^= vertices.w ^ (is_tiny(triangle) ? index & smooth_patch_mask : 0u);
    if (has_flag(placement.flags, tested_flags)) {
        const mat3 weights = corner_planes(screen[0], screen[1], screen[2], vec2(unpack_pixel(triangle.first_pixel)));
        const mat3 values = mat3(a.uv.x, b.uv.x, c.uv.x, a.uv.y, b.uv.y, c.uv.y, vec3(1.0));
        cut_out = make_cut_out(placement.material, weights * values, index);
    }
    return true;
}

#endif
