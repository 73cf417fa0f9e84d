#pragma once

#include "render/common/lighting.h"
#include "render/common/viewpoint.h"
#include "world/world.h"

#include <highground/view.hpp>

namespace hg::render {

/// Returns the radiance of the ground and its props, without units or water, as the view sees them.
using DrawGround = std::function<ImageId(const glsl::View&, const Lighting&)>;

struct MinimapRequest {
    const Shot& shot; ///< It must have a minimap.
    Rect part;
    const glsl::Tables& tables;
    const Lighting& lighting; ///< For its fog.
    DrawGround draw_ground;
    FrameStats& stats;
};

/// A view's minimap. It keeps the ground between frames, and redraws only what edits have touched.
class MinimapCache {
public:
    void add(Graph& graph, world::World& world, const MinimapRequest& request, ImageId picture);

private:
    Rect find_changes(const world::World& world, ivec2 size);
    ImageId add_ground(Graph& graph, const world::World& world, const MinimapRequest& request);

    gpu::Image ground_;
    std::array<uint64_t, 4> revisions_{};
    std::array<bool, 3> shown_{}; ///< The settings that change the ground.
};

} // namespace hg::render
