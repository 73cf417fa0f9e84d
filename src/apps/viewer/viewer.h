#pragma once

#include <highground/stage.hpp>

namespace hg::viewer {

struct ViewerDesc {
    std::string title;
    Size size;
    std::string camera;
    double time_s = 0;
    RendererDesc renderer;
    std::function<void(const Renderer&)> on_renderer; ///< If set, called before the scene is made.
};

/// Shows the stage in a window until the user closes it. Throws Error if there is no display.
void show(Stage& stage, const ViewerDesc& desc);

} // namespace hg::viewer
