#pragma once

#include "render/common/terrain_draw.h"
#include "render/common/view.layout.h"
#include "render/terrain/page_cache.h"
#include "render/terrain/patches.h"
#include "world/world.h"

#include <highground/view.hpp>

#include <list>

namespace hg::render {

/// The ground's virtual texture: splatting and decals are baked into pages once, and a frame only samples them. All
/// views of a scene share it.
class Terrain {
public:
    Terrain(const world::World& world, size_t budget_bytes);

    /// Chooses the view's patches, and bakes the most urgent of the pages that they lack, or all of them.
    TerrainDraw add(Graph& graph, world::World& world, const glsl::View& view, const Settings& settings,
                    bool finishes_pages, FrameStats& stats);

private:
    /// All that a choice of patches depends on.
    struct Question {
        PatchView view;
        PatchOptions options;
        uint64_t heights_revision;

        bool operator==(const Question&) const = default;
    };
    using Choice = std::pair<Question, PatchSelection>;

    PatchSelection& select(const world::World& world, const glsl::View& view, const PatchOptions& options);

    /// Returns how many pages were lost.
    size_t forget_changes(const world::World& world, const Settings& settings);

    gpu::Image albedo_pages_;
    gpu::Image normal_pages_;
    PageCache cache_;
    std::list<Choice> recent_; ///< The latest first.
    std::array<uint64_t, 3> revisions_{};
    std::pair<bool, MapLook> baked_with_{true, MapLook::Natural};
    glsl::Apron apron_{}; ///< As it is baked.
    size_t bake_budget_ = 0;
};

} // namespace hg::render
