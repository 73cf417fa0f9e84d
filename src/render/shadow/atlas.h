#pragma once

#include "render/common/depth_view.h"
#include "render/common/lighting.h"
#include "render/shadow/window.h"

#include <highground/settings.hpp>

namespace hg::render {

/// Two shadow cameras, near and wide, stacked in one buffer. Props are kept between frames: each camera is a window on
/// an endless grid of texels, and redraws only the strips that panning exposes and the places that were edited. Units
/// are drawn over a copy in every frame.
class ShadowAtlas {
public:
    struct Request {
        const world::World& world;
        const ShadowVolumes& volumes;
        const glsl::View& view; ///< Of the camera that will look the shadows up.
        vec3 toward_sun;
        const Settings& settings;
        bool has_units;
        DrawDepth draw;
    };

    /// Soft shadows on the ground need the horizon to be in `lighting` already.
    void add(Graph& graph, const Request& request, Lighting& lighting);

    /// Makes the next frame redraw everything.
    void forget() { windows_ = {}; }

private:
    using Parts = decltype(Lighting::shadow_atlas);

    DepthView depth_view(const Request& request, size_t index, Rect rect, BufferId depths) const;

    /// Aims the cameras and redraws what is stale. Returns whether anything was.
    bool update_cache(Graph& graph, const Request& request, const Parts& cache);

    gpu::Buffer cache_;
    std::array<ShadowWindow, 2> windows_;
    std::pair<float, bool> drawn_with_; ///< The allowed error, and whether props were on.
    uint64_t props_revision_ = 0;

    gpu::Image ground_;
    std::optional<uint64_t> ground_revision_; ///< Of the heights, while `ground_` shows the cache and no units.
};

} // namespace hg::render
