#pragma once

#include "render/common/graph_names.h"
#include "render/common/view.layout.h"

namespace hg::render {

enum class Instances : uint8_t { Props = 1, Units = 2, All = 3 };

/// A request to add casters to a rectangle of a square depth map that wraps around at its edges.
struct DepthView {
    std::string name;
    glsl::View view;
    Instances instances = Instances::All;
    BufferId depths;
    size_t first_texel = 0;
    int side = 0;    ///< A power of two.
    ivec2 offset{0}; ///< Of the view's first pixel in the map.
};

using DrawDepth = std::function<void(const DepthView&)>;

} // namespace hg::render
