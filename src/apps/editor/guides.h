// What the editor draws over the picture with ImGui, so that it follows the pointer without a new frame of the scene.
#pragma once

#include "apps/editor/tools.h"

namespace hg::editor {

void draw_markers(Session& session, const viewer::Viewport& viewport);

/// The brush and its images, a road in the making, handles and the selection.
void draw_tool_guides(const Toolbox& box, const std::optional<Position>& pointer, Session& session,
                      const viewer::Viewport& viewport);

} // namespace hg::editor
