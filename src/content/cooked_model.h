// A model cut into clusters, with its whole chain of levels of detail and its clips baked into matrices.
#pragma once

#include "content/model.h"

namespace hg::content {

inline constexpr size_t max_cluster_triangles = 128;
inline constexpr size_t max_cluster_vertices = 256;
inline constexpr uint32_t smooth_patch_count = 8;

struct Cluster {
    uint32_t first_vertex = 0; ///< Its vertices are consecutive.
    uint32_t vertex_count = 0;
    uint32_t first_triangle = 0;
    uint32_t triangle_count = 0;
    uint32_t material = 0;
    Sphere bounds; ///< At rest.
};

struct CookedLevel {
    uint32_t first_cluster = 0;
    uint32_t cluster_count = 0;
    float error = 0; ///< Distance from the full model; zero for the first level, then rising.
};

/// What is left of a model that is about a pixel wide.
struct Splat {
    vec3 albedo{0};       ///< Linear mean of what is seen from above and around, without team colour.
    vec3 team_albedo{0};  ///< The part of that mean which the team colour multiplies; the two are added.
    vec3 glow{0};         ///< Mean emission.
    float area_above = 0; ///< Of the silhouette from straight above, with cut-outs removed.
    float area_side = 0;  ///< The same from the horizon, averaged over all headings.
};

struct CookedModel {
    std::vector<Vertex> vertices;

    /// Three vertices of the cluster, then the smooth patch, below `smooth_patch_count`. Samples of a pixel that
    /// fall on one patch of a cluster are shaded once, so creases and texture seams must divide patches.
    std::vector<u8vec4> triangles;

    std::vector<Cluster> clusters;
    std::vector<CookedLevel> levels; ///< From the full model to a hull of about twelve triangles.
    Splat splat;
    Box rest_bounds;
    Sphere bounds; ///< Holds every frame of every clip, and every aim.

    /// `model_from_mesh` in a column for each joint. Row 0 is the rest pose; the clips' frames follow in order.
    Grid<glm::mat4x3> skin_matrices;
};

} // namespace hg::content
