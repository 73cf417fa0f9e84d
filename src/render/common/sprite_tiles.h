// Sorts sprites into tiles of the screen, for a compute shader to blend. The result does not depend on timing.
#pragma once

#include "render/common/graph_names.h"
#include "render/common/sprite_tiles.layout.h"

#include <highground/view.hpp>

namespace hg::render {

/// How much room the tiles' lists get. It grows ahead of need.
struct SpriteBudget {
    uint32_t entries = 1 << 18;
};

/// The caller fills `counts.sprites`, with a thread for each, and then their footprints.
class SpriteTiles {
public:
    SpriteTiles(Graph& graph, std::string name, ivec2 size_px, uint32_t sprite_capacity,
                std::shared_ptr<SpriteBudget> budget);

    BufferId counts() const { return counts_; }

    /// For the pass that writes footprints.
    glsl::SpriteTiles bind_footprints(Pass& pass) const;

    /// Lists and sorts. What does not fit is left out, and counted in the stats' overflows.
    void add_lists(std::shared_ptr<FrameStats> stats);

    glsl::SpriteTiles bind_lists(Pass& pass) const;

private:
    void add_listing();
    void add_sort();

    Graph& graph_;
    std::string name_;
    std::shared_ptr<SpriteBudget> budget_;
    glsl::SpriteTiles sizes_;
    BufferId counts_, footprints_, starts_, entries_, tile_of_entry_;
};

} // namespace hg::render
