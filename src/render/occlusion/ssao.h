#pragma once

#include "render/common/graph_names.h"
#include "render/common/view.layout.h"

namespace hg::render {

/// How far away a pixel's depth can change another's occlusion.
inline constexpr int ssao_reach_px = 64;

/// For each pixel, the share of the sky's light that nearby surfaces leave it. Runs on the async queue.
ImageId add_ssao(Graph& graph, const glsl::View& view, ImageId depth, float detail_scale, int sample_count);

} // namespace hg::render
