#pragma once

#include "render/common/lighting.h"
#include "render/common/retraced.h"
#include "render/common/view.layout.h"
#include "world/world.h"

#include <highground/view.hpp>

namespace hg::render {

/// How far an outline reaches at most, and so the margin that a tile needs.
inline constexpr int overlay_reach_px = 8;

/// Whether the shot has any to draw, which then need the scene's depth.
bool shows_overlays(const Shot& shot);

struct OverlaysRequest {
    const Shot& shot;
    const glsl::Tables& tables;
    const glsl::View& view;
    const Lighting& lighting;
    ImageId depth;
    ImageId water; ///< The depth of its surface; may be empty.
    std::function<StampBuffers(const StampRequest&)> stamp;
};

/// Draws a shot's overlays into the finished picture, and keeps their lists on the device while they stay the same.
class OverlayPainter {
public:
    void add(Graph& graph, world::World& world, const OverlaysRequest& request, ImageId picture);

private:
    struct Copy {
        std::shared_ptr<const Bytes> source;
        gpu::Buffer buffer;
    };
    struct Bins;

    gpu::Address upload(gpu::Device& device, const std::shared_ptr<const Bytes>& list);
    Bins add_bins(Graph& graph, world::World& world, const OverlaysRequest& request);

    std::vector<Copy> copies_;
};

} // namespace hg::render
