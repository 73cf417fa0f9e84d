// The contents of the side panels. Each draws into the current ImGui window.
#pragma once

#include "apps/editor/commands.h"
#include "apps/editor/ground_overlay.h"
#include "apps/editor/tools.h"

namespace hg::editor {

/// What panels act on.
struct Workbench {
    Renderer& renderer;
    viewer::Viewport& viewport;
    Dialogs& dialogs;
    Session& session;
    Commands& commands;
    Toolbox& box;
    ToolUse& tools;
    GroundOverlay& overlay;
};

void draw_tool_panel(const Workbench& bench);
void draw_layer_list(const Workbench& bench);
void draw_map_panel(const Workbench& bench);
void draw_view_panel(const Workbench& bench);
void draw_quality_panel(const Workbench& bench);
void draw_assets_panel(const Workbench& bench);

/// Each pass's time, and the pictures that the passes of one frame leave.
class FramePanel {
public:
    void draw(const Workbench& bench);
    void close(viewer::Viewport& viewport);

private:
    void capture(const Workbench& bench);
    void draw_outputs(const Workbench& bench);

    std::vector<PassOutput> outputs_;
    std::optional<size_t> shown_;
};

} // namespace hg::editor
