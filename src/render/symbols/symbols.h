#pragma once

#include "render/common/drawn_icons.h"
#include "render/common/viewpoint.h"
#include "world/world.h"

#include <highground/settings.hpp>

namespace hg::render {

struct SymbolsRequest {
    const glsl::Tables& tables;
    const Viewpoint& viewpoint;
    Rect part;
    Layer layer;
    const Settings& settings;
};

/// Returns the tables for drawing models, in which a unit shrinks away as its icon fades in.
glsl::Tables add_dwindling(Graph& graph, world::Roles& roles, const SymbolsRequest& request);

/// Draws icons and bars into the finished picture. It adds no pass if no unit can have any.
DrawnIcons add_symbols(Graph& graph, world::Roles& roles, const SymbolsRequest& request, ImageId picture);

} // namespace hg::render
