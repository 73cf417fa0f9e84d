#version 460
// Every draw of the forward mode and of blended materials. Fragments get an ID, as in the visibility buffer.
#include "gpu/bindless.glsl"
#include "render/geometry/forward.layout.h"

PARAMS(ForwardParams);

// The colour pass tests for the very depth that the prepass wrote.
out gl_PerVertex {
    invariant vec4 gl_Position;
    float gl_PointSize;
    float gl_ClipDistance[1];
};
layout(location = 0) flat out uvec3 id_mask_and_cut_out;
layout(location = 1) out vec2 uv;

#include "render/geometry/place_vertex.glsl"
#include "render/geometry/triangle.glsl"

const vec4 nowhere = vec4(0.0, 0.0, -1.0, 1.0);

vec4 triangle_corner(uint id, uint corner) {
    const uint slot = id >> triangle_bits, triangle = id & ((1u << triangle_bits) - 1);
    id_mask_and_cut_out.x = id;
    vec3 position;
    if (slot < first_cluster_slot()) {
        position = place_patch_corner(params.terrain.patches.at[slot - 1], triangle, corner);
    } else {
        const Placement placement = load_placement(slot - first_cluster_slot());
        const Vertex vertex = place_vertex(placement, load_triangle(placement, triangle)[corner]);
        position = vertex.position;
        uv = vertex.uv;
        if (has_flag(placement.flags, material_cut_out)) id_mask_and_cut_out.z = placement.material + 1;
    }
    gl_ClipDistance[0] = min(dot(params.view.planes[view_plane_count - 1], vec4(position, 1.0)), 1e9);

    // Snapped as it was when triangles were chosen, so that none which the hardware needs has been left out.
    const vec4 screen = screen_from_relative(position);
    return is_past_near_plane(screen) ? vec4(snap(screen).xy * screen.w, screen.zw) : screen;
}

vec4 splat_point(uint entry) {
    if (entry >= params.splats.at[1].x) return nowhere;
    const uvec4 splat = params.splats.at[entry];
    id_mask_and_cut_out.xy = uvec2(splat.w, splat.y & 15u);
    if (params.splat_class != any_class && params.splat_class != splat.y >> 8) return nowhere;
    return vec4(vec2(unpack_pixel(splat.x)) + 0.5, uintBitsToFloat(splat.z), 1.0);
}

/// Of one triangle over the whole picture. The far plane cuts the sea off at the horizon.
vec4 backdrop_corner(uint corner) {
    const vec3 pixel = vec3(2 * ivec2(corner & 1u, corner >> 1) * params.view.size, 1.0);
    id_mask_and_cut_out.x = params.source == source_sea ? sea_id : sky_id;
    return vec4(pixel.xy, params.source == source_sea ? dot(params.sea_depth, pixel) : 0.0, 1.0);
}

void main() {
    id_mask_and_cut_out = uvec3(0, 15, 0);
    uv = vec2(0.0);
    gl_PointSize = 1.0;
    gl_ClipDistance[0] = 1.0;

    const uint index = gl_VertexIndex;
    const vec4 screen = params.source == source_triangles ? triangle_corner(params.ids.at[index / 3], index % 3)
                        : params.source == source_splats  ? splat_point(index)
                                                          : backdrop_corner(index);
    gl_Position = vec4(screen.xy * 2.0 / vec2(params.view.size) - screen.w, screen.zw);
}
