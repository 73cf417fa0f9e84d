#pragma once

#include <highground/stage.hpp>

namespace hg::stages::harbour {

/// Composes street, battle, strategic and overview, and the tour that runs through them.
void set_cameras(Stage& stage);

} // namespace hg::stages::harbour
