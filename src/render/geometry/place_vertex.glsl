// Needs `params.view`, `params.tables`, `params.terrain` and `params.clusters`.
#ifndef HG_RENDER_GEOMETRY_PLACE_VERTEX_GLSL
#define HG_RENDER_GEOMETRY_PLACE_VERTEX_GLSL

#include "render/common/apron.glsl"
#include "render/common/math.glsl"
#include "render/common/view.glsl"
#include "render/geometry/variant.glsl"

uint first_cluster_slot() {
    return params.terrain.patch_count + 1;
}

/// A visible cluster, unpacked.
struct Placement {
    mat3 turn; ///< With the scale.
    vec3 position;
    vec2 bend;
    uint pose;
    uint look;
    uint first_vertex;
    uint first_triangle;
    uint triangle_count;
    uint material;
    uint flags;
    float uv_scale;
    vec4 bounds;
};

struct Vertex {
    vec3 position; ///< Relative to the view.
    vec3 normal;   ///< Not normalised.
    vec2 uv;
    vec4 color; ///< sRGB.
};

GATHERER(VisibleCluster, VisibleClusters, gather_visible)
GATHERER(Cluster, Clusters, gather_cluster)

Placement unpack_placement(VisibleCluster visible, Cluster cluster) {
    const mat3 turn = matrix_of(unpack_snorms(visible.rotation)) * visible.scale;
    return Placement(turn, visible.position, unpackHalf2x16(visible.bend), visible.pose, visible.look,
                     cluster.first_vertex, cluster.first_triangle, cluster.count_and_flags & 0xFFu, cluster.material,
                     cluster.count_and_flags >> 16, float(1u << ((cluster.count_and_flags >> 8) & 0xFFu)),
                     vec4(visible.position + turn * cluster.bounds.xyz, cluster.bounds.w * visible.scale));
}

/// For an index that all lanes share.
Placement load_placement(uint index) {
    const VisibleCluster visible = params.clusters.at[index];
    return unpack_placement(visible, params.tables.clusters.at[visible.cluster]);
}

/// Three vertices and a smooth patch.
uvec4 load_triangle(Placement placement, uint triangle) {
    return (uvec4(gather_word(params.tables.triangles, placement.first_triangle + triangle)) >> uvec4(0, 8, 16, 24)) &
           0xFFu;
}

/// Each column is a row of the transform.
mat3x4 load_skin_matrix(uint index) {
    Vec4s rows = (index & pose_is_own) != 0 ? Vec4s(params.clusters) : params.tables.skin_matrices;
    index &= ~pose_is_own;
    return mat3x4(rows.at[3 * index], rows.at[3 * index + 1], rows.at[3 * index + 2]);
}

mat3x4 skin_matrix(Placement placement, uint vertex, uint first_joint) {
    if (!has_flag(placement.flags, cluster_blends_joints)) return load_skin_matrix(placement.pose + first_joint);
    mat3x4 sum = mat3x4(0.0);
    for (uvec2 skin = params.tables.skins.at[vertex]; skin.y != 0; skin >>= 8) {
        sum += load_skin_matrix(placement.pose + (skin.x & 0xFFu)) * (float(skin.y & 0xFFu) / 255.0);
    }
    return sum;
}

/// Skinning, the instance's transform and wind. Whatever the caller leaves unused is never fetched.
Vertex place_vertex(Placement placement, uint index) {
    const uint vertex = placement.first_vertex + index;
    const uvec2 packed = gather_pair(Uvec2s(params.tables.positions), vertex);
    const uvec2 attributes = gather_pair(Uvec2s(params.tables.attributes), vertex);
    vec3 local = unpack_snorms(packed).xyz, normal = unpack_octahedral(attributes.x);
    if (has_joints && placement.pose != 0) {
        const mat3x4 skin = skin_matrix(placement, vertex, packed.y >> 16);
        local = vec4(local, 1.0) * skin;
        normal = vec4(normal, 0.0) * skin;
    }

    precise vec3 position = placement.position + placement.turn * local;
    if ((flags_in_use & material_foliage) != 0) {
        const float height = 0.5 + 0.5 * local.y;
        position.xz += placement.bend * (height * height);
    }
    vec4 color = vec4(1.0);
    if (has_flag(placement.flags, cluster_has_colors))
        color = unpackUnorm4x8(gather_word(params.tables.colors, vertex));
    return Vertex(position, placement.turn * normal, unpack_snorms(attributes.y) * placement.uv_scale, color);
}

/// Corner 0, 1 or 2 of one of a patch's triangles. On a side whose neighbour is coarser, the vertices that the
/// neighbour lacks fall onto those that it has, so there is no crack.
vec3 place_patch_corner(Patch ground, uint triangle, uint corner) {
    const ivec2 between = (triangle & 1u) == 0 ? ivec2(corner >> 1, corner > 0) : ivec2(corner > 0, corner & 1u);
    ivec2 vertex = ivec2((triangle >> 1) % patch_quads, (triangle >> 1) / patch_quads) + between;

    const uint wall = ground.page_and_wall >> 16;
    const bool is_foot = wall != 0 && vertex.y > 0;
    if (wall != 0) {
        const int edge = (wall & 1u) != 0 ? 0 : patch_quads;
        vertex = wall <= 2 ? ivec2(edge, vertex.x) : ivec2(vertex.x, edge);
    }
    const uvec4 coarser = (uvec4(ground.coarser_sides) >> uvec4(0, 2, 4, 6)) & 3u;
    const uvec2 dropped = uvec2(vertex.y == 0             ? coarser.z
                                : vertex.y == patch_quads ? coarser.w
                                                          : 0u,
                                vertex.x == 0             ? coarser.x
                                : vertex.x == patch_quads ? coarser.y
                                                          : 0u);
    vertex = (vertex >> dropped) << dropped;

    const int fraction_mask = (1 << patch_fraction_bits) - 1;
    const ivec2 cells = params.terrain.cells;
    const int reach = params.terrain.apron.reach << patch_fraction_bits;
    const ivec2 at = clamp(ground.corner + vertex * ground.step, ivec2(-reach), (cells << patch_fraction_bits) + reach);
    const float cells_per_step = 1.0 / float(1 << patch_fraction_bits);
    const bool is_beyond = reach != 0 && at != clamp(at, ivec2(0), cells << patch_fraction_bits);
    ivec2 source = at;
    if (is_beyond) source = ivec2(apron_source(vec2(at) * cells_per_step, vec2(cells)) / cells_per_step);

    const ivec2 cell = min(source >> patch_fraction_bits, cells), within = source & fraction_mask;
    float height = fetch(params.terrain.heights, cell).r;
    if (within != ivec2(0))
        height = smooth_height(cell_surroundings(params.terrain.heights, cells, cell), vec2(within) * cells_per_step);
    if (is_beyond) height = sink_apron(params.terrain.apron, vec2(at) * cells_per_step, vec2(cells), height);
    precise const vec2 level = vec2(at - params.terrain.origin_corner) * (params.terrain.cell_m * cells_per_step) -
                               params.terrain.origin_rest_m;
    return vec3(level.x, (is_foot ? params.terrain.wall_foot_m : height) - params.terrain.origin_height_m, level.y);
}

#endif
