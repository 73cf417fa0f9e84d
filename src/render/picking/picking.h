#pragma once

#include "render/common/drawn_icons.h"
#include "render/common/retraced.h"
#include "render/common/viewpoint.h"
#include "world/world.h"

#include <highground/picking.hpp>
#include <highground/view.hpp>

namespace hg::render {

/// The questions about one frame. Their answers are complete once it has finished.
struct Picks {
    std::vector<PickQuery> queries;
    std::shared_ptr<std::vector<Pick>> answers = std::make_shared<std::vector<Pick>>();
};

struct PickRequest {
    const Shot& shot;
    const glsl::Tables& tables;
    const Viewpoint& viewpoint;
    float error_px;
    const DrawnIcons& icons;
    std::function<NearestHits(const glsl::View& window)> trace;
};

void add_picks(Graph& graph, world::World& world, const PickRequest& request, const Picks& picks);

} // namespace hg::render
