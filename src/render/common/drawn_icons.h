#pragma once

#include "render/common/graph_names.h"
#include "render/common/icons.layout.h"

namespace hg::render {

/// The icons of one frame. The default has none.
struct DrawnIcons {
    glsl::IconGrid values{};
    BufferId neighbours;
    BufferId icons;

    glsl::IconGrid bind(Pass& pass) const {
        glsl::IconGrid bound = values;
        bound.neighbours = pass.read(neighbours);
        bound.icons = pass.read(icons);
        return bound;
    }
};

} // namespace hg::render
