#pragma once

#include "apps/editor/panels.h"

namespace hg::editor {

/// Runs the commands whose shortcuts are pressed, and draws the menu bar if it shows. Returns the bar's height.
float run_menus(const Workbench& bench, bool shows_bar, bool is_enabled, bool& shows_panels);

} // namespace hg::editor
