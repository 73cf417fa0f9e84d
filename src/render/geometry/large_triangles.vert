#version 460
#include "gpu/bindless.glsl"
#include "render/geometry/raster.layout.h"

PARAMS(RasterParams);
layout(location = 0) flat out uint listed;

#include "render/geometry/place_vertex.glsl"

void main() {
    listed = gl_VertexIndex / 3;
    gl_Position = vec4(0.0);
    if (listed >= params.tiles.triangle_capacity) return;

    const uint id = params.tiles.triangles.at[listed].id, corner = gl_VertexIndex % 3;
    const uint slot = id >> triangle_bits, triangle = id & ((1u << triangle_bits) - 1);
    vec3 position;
    if (slot < first_cluster_slot()) {
        position = place_patch_corner(params.terrain.patches.at[slot - 1], triangle, corner);
    } else {
        const Placement placement = load_placement(slot - first_cluster_slot());
        position = place_vertex(placement, load_triangle(placement, triangle)[corner]).position;
    }
    const vec4 screen = screen_from_relative(position);
    gl_Position = vec4(screen.xy * 2.0 / vec2(params.view.size) - screen.w, screen.zw);
}
