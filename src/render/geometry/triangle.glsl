// Setting a triangle up and finding the samples that it covers, for all rasterisers. Needs `params.view` and
// `params.tables`.
#ifndef HG_RENDER_GEOMETRY_TRIANGLE_GLSL
#define HG_RENDER_GEOMETRY_TRIANGLE_GLSL

#include "render/common/math.glsl"
#include "render/geometry/cut_out.glsl"

// Edge functions of snapped vertices are multiples of 2^−16, which a float holds exactly up to 256.
const float exact_edge_limit = 250.0;

bool is_past_near_plane(vec4 screen) {
    return screen.z <= screen.w && screen.w > 0.0;
}

/// Divides by w and snaps to 1/256 px, as hardware does.
vec4 snap(vec4 screen) {
    precise const vec3 point = screen.xyz * (1.0 / screen.w);
    return vec4(roundEven(point.xy * 256.0) / 256.0, point.z, 1.0);
}

/// Widens the rectangle by the point where the edge from `from` meets the near plane, or by `from` if it is past it.
void bound_clipped_edge(vec4 from, vec4 to, inout vec2 low, inout vec2 high) {
    const float from_ahead = from.w - from.z, to_ahead = to.w - to.z;
    if (from_ahead < 0.0 && to_ahead < 0.0) return;
    const vec4 point = from_ahead >= 0.0 ? from : mix(from, to, from_ahead / (from_ahead - to_ahead));
    low = min(low, point.xy / point.w - 1.0);
    high = max(high, point.xy / point.w + 1.0);
}

/// False if it faces away or can cover no sample. Vertices behind the near plane stay homogeneous, which makes
/// clipping unnecessary (Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates").
bool set_up_triangle(vec4 a, vec4 b, vec4 c, bool is_double_sided, out Triangle triangle) {
    const bvec3 is_past = bvec3(is_past_near_plane(a), is_past_near_plane(b), is_past_near_plane(c));
    vec4 p = snap(a), q = snap(b), r = snap(c);
    vec2 low = min(min(p.xy, q.xy), r.xy), high = max(max(p.xy, q.xy), r.xy);
    if (!all(is_past)) {
        if (!any(is_past)) return false;
        low = vec2(1e30);
        high = vec2(-1e30);
        const mat3x4 corners = mat3x4(a, b, c);
        [[unroll]] for (int i = 0; i < 6; ++i)
            bound_clipped_edge(corners[i / 2], corners[(i / 2 + 1 + i % 2) % 3], low, high);

        const mat3x4 kept = mat3x4(is_past.x ? p : a, is_past.y ? q : b, is_past.z ? r : c);
        p = is_past.x ? kept[0] : is_past.y ? kept[1] : kept[2];
        q = is_past.x ? kept[1] : is_past.y ? kept[2] : kept[0];
        r = is_past.x ? kept[2] : is_past.y ? kept[0] : kept[1];
    }

    const float inset = sample_count == 1 ? 0.5 : 0.125;
    const vec2 first = max(ceil(low - (1.0 - inset)), 0.0), last = min(floor(high - inset), vec2(params.view.size - 1));
    const vec3 to_q = q.xyz - p.xyz * q.w, to_r = r.xyz - p.xyz * r.w;
    const vec2 far_edge = to_r.xy * q.w - to_q.xy * r.w;
    const vec2 area_edge = q.w == 1.0 ? far_edge : to_r.xy; // The same area, without cancellation in slivers.
    const float area = to_q.x * area_edge.y - to_q.y * area_edge.x;
    const bool is_drawn = is_double_sided ? area != 0.0 : area * params.view.winding < 0.0;
    if (!(is_drawn && first.x <= last.x && first.y <= last.y)) return false;

    // Small triangles are exact in floats. Large ones grow by more than their rounding, so neighbours always meet.
    const float side = area > 0.0 ? 1.0 : -1.0;
    const vec2 start = first - p.xy;
    triangle.edges_x = side * vec3(to_r.y, -to_q.y, -far_edge.y);
    triangle.edges_y = side * vec3(-to_r.x, to_q.x, far_edge.x);
    const vec2 reach = abs(start) + last - first + 1.0;
    const vec3 largest = (abs(triangle.edges_x) + abs(triangle.edges_y)) * max(reach.x, reach.y);
    const vec3 growth = largest * step(all(is_past) ? exact_edge_limit : 0.0, largest) / 4194304.0;
    triangle.edges_constant =
        triangle.edges_x * start.x + triangle.edges_y * start.y + vec3(0.0, 0.0, abs(area)) + growth;

    const vec2 slope = vec2(to_q.z * to_r.y - to_r.z * to_q.y, to_r.z * to_q.x - to_q.z * to_r.x) / area;
    triangle.depth = vec3(slope, p.z + dot(slope, start));

    // The back of a smooth patch, seen through a hole in its front, must not share the front's shade.
    triangle.smooth_patch = area * params.view.winding < 0.0 ? 0u : smooth_patch_mask;
    triangle.first_pixel = pack_pixel(round_to_int(first));
    triangle.last_pixel = pack_pixel(round_to_int(last));
    return true;
}

/// A smooth patch of triangles this small can turn right round within a pixel, so one shade would not do for it.
bool is_tiny(Triangle triangle) {
    const vec3 lengths = max(abs(triangle.edges_x), abs(triangle.edges_y));
    return max(max(lengths.x, lengths.y), lengths.z) < 3.0;
}

/// For each corner, a plane over pixels from `pixel`; divided by their sum, they are its perspective-correct weight.
mat3 corner_planes(vec4 a, vec4 b, vec4 c, vec2 pixel) {
    const vec3 p = vec3(a.xy - pixel * a.w, a.w), q = vec3(b.xy - pixel * b.w, b.w), r = vec3(c.xy - pixel * c.w, c.w);
    return mat3(cross(q, r), cross(r, p), cross(p, q));
}

/// The three edge functions and the depth, as `at_column` gives them. Pixels count from the triangle's first.
mat4 column_values(Triangle triangle, float column) {
    const mat3 edges = transpose(mat3(triangle.edges_x, triangle.edges_y, triangle.edges_constant));
    return mat4(at_column(edges[0], column), at_column(edges[1], column), at_column(edges[2], column),
                at_column(triangle.depth, column));
}

/// The samples of a pixel that lie within the triangle and past the near plane.
bvec4 covered_samples(Triangle triangle, mat4 column, float row, out vec4 depths) {
    depths = at_row(column[3], triangle.depth.y, row);
    const vec4 inside = min(min(at_row(column[0], triangle.edges_y.x, row), at_row(column[1], triangle.edges_y.y, row)),
                            min(at_row(column[2], triangle.edges_y.z, row), 1.0 - depths));
    return greaterThanEqual(inside, vec4(0.0));
}

#endif
