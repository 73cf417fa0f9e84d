#include "render/counters.h"

#include "render/geometry/cull.layout.h"

#include <bit>
#include <cassert>
#include <cstring>

namespace hg::render {
namespace {

using glsl::CullCounts;

constexpr uint32_t max_clusters = 1 << 22;
constexpr size_t max_shadow_views = 16;

struct Counts {
    CullCounts main;
    std::array<uint32_t, max_phases> large_corners;
    glsl::WorkList surfaces;
    std::array<CullCounts, max_shadow_views> shadows;
};

} // namespace

uint32_t ClusterBudget::capacity(size_t clusters_in_scene) const {
    return uint32_t(std::min<size_t>(capacity_, std::bit_ceil(clusters_in_scene)));
}

void ClusterBudget::respond(uint32_t most_clusters) {
    while (capacity_ < max_clusters && most_clusters > capacity_ / 4 * 3) capacity_ *= 2;
    if (most_clusters > max_clusters) coarsening_ *= 1.5f;
    if (most_clusters < max_clusters / 4) coarsening_ = std::max(coarsening_ / 1.1f, 1.0f);
}

Counters::Counters(Graph& graph) : graph_(graph), buffer_(graph.create_buffer("counts", sizeof(Counts))) {}

void Counters::note_main_view(const OpaqueScene& scene) {
    Pass& pass = graph_.pass("counts");
    pass.copy(scene.visible.counts, 0, buffer_, offsetof(Counts, main), sizeof(CullCounts));
    phases_ = scene.tile_counts.size();
    for (size_t phase = 0; phase < phases_; ++phase) {
        pass.copy(scene.tile_counts[phase], offsetof(glsl::TileCounts, draw), buffer_,
                  offsetof(Counts, large_corners) + phase * sizeof(uint32_t), sizeof(uint32_t));
    }
    if (scene.surface_count)
        pass.copy(scene.surface_count, 0, buffer_, offsetof(Counts, surfaces), sizeof(glsl::WorkList));
    else
        pass.fill(buffer_, 0, offsetof(Counts, surfaces), sizeof(glsl::WorkList));
}

void Counters::note_shadow_view(BufferId cull_counts) {
    assert(shadow_views_ < max_shadow_views);
    const size_t offset = offsetof(Counts, shadows) + shadow_views_++ * sizeof(CullCounts);
    graph_.pass("counts").copy(cull_counts, 0, buffer_, offset, sizeof(CullCounts));
}

void Counters::read_back(uint32_t cluster_capacity, std::shared_ptr<FrameStats> stats,
                         std::shared_ptr<ClusterBudget> budget) {
    const auto add_up = [=, phases = phases_, shadow_views = shadow_views_, stats = std::move(stats),
                         budget = std::move(budget)](ByteSpan bytes) {
        Counts counts;
        std::memcpy(static_cast<void*>(&counts), bytes.data(), sizeof(counts));
        for (const uint32_t corners : std::span(counts.large_corners).first(phases))
            stats->large_triangles += corners / 3;
        stats->clusters += counts.main.clusters.count;
        stats->occluded_clusters += counts.main.occluded_clusters;
        stats->splats += counts.main.splats;
        stats->listed_surfaces += counts.surfaces.count;

        uint32_t most_clusters = 0;
        const auto add_view = [&](const CullCounts& view) {
            stats->triangles += view.triangles;
            stats->overflows += view.clusters.count - std::min(view.clusters.count, cluster_capacity);
            stats->overflows += view.posed_joints.count - std::min(view.posed_joints.count, glsl::max_posed_joints);
            stats->overflows += view.lost_entries;
            most_clusters = std::max(most_clusters, view.clusters.count);
        };
        add_view(counts.main);
        for (const CullCounts& view : std::span(counts.shadows).first(shadow_views)) {
            add_view(view);
            stats->shadow_triangles += view.triangles;
        }
        budget->respond(most_clusters);
    };
    graph_.read_back(buffer_, 0, sizeof(Counts), add_up);
}

} // namespace hg::render
