#pragma once

#include <highground/stage.hpp>

namespace hg::editor {

struct EditorDesc {
    std::filesystem::path input;
    ImportOptions import;
    std::optional<Size> size;
    std::string camera;
    double time_s = 0;
    RendererDesc renderer;

    /// Called for each stage that is opened, before its scene is made.
    std::function<void(Stage&, const Renderer&)> configure;
};

/// Runs the viewer and editor until the user closes it. Throws Error if there is no display, or the input is bad.
void run(const EditorDesc& desc);

} // namespace hg::editor
