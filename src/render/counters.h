#pragma once

#include "render/geometry/opaque.h"

#include <highground/view.hpp>

namespace hg::render {

/// How much room the list of visible clusters gets. It grows ahead of need; once it can grow no more, levels of detail
/// become coarser instead.
class ClusterBudget {
public:
    /// No more than the scene can fill.
    uint32_t capacity(size_t clusters_in_scene) const;

    /// Multiplies the allowed error.
    float coarsening() const { return coarsening_; }

    void respond(uint32_t most_clusters);

private:
    uint32_t capacity_ = 1 << 19;
    float coarsening_ = 1;
};

/// Gathers a frame's counts on the device, and reads them back together.
class Counters {
public:
    explicit Counters(Graph& graph);

    void note_main_view(const OpaqueScene& scene);
    void note_shadow_view(BufferId cull_counts);

    /// Adds them to the stats, and lets the budget respond, once the frame has finished.
    void read_back(uint32_t cluster_capacity, std::shared_ptr<FrameStats> stats, std::shared_ptr<ClusterBudget> budget);

private:
    Graph& graph_;
    BufferId buffer_;
    size_t phases_ = 0;
    size_t shadow_views_ = 0;
};

} // namespace hg::render
