#pragma once

#include "render/common/graph_names.h"
#include "render/common/viewpoint.h"
#include "render/ui/atlas.h"
#include "render/ui/ui.layout.h"

#include <highground/view.hpp>

namespace hg::render {

/// What a view keeps on the device for its canvases.
class Ui {
public:
    /// Uploads what that part and layer of the shot shows of its canvas, if any. It may refuse the canvas, so call it
    /// before any cache counts on the frame being run.
    glsl::UiParams prepare(gpu::Device& device, const Shot& shot, Rect part, Layer layer, FrameStats& stats);

    uint32_t atlas_texture() const { return atlas_.texture(); }

private:
    UiAtlas atlas_;
    gpu::Buffer lists_;
};

/// Draws into the finished picture with one dispatch, or none if there is nothing to see.
void add_ui(Graph& graph, glsl::UiParams params, ImageId picture);

} // namespace hg::render
