#pragma once

#include "apps/cli/breakdown/script.h"

namespace hg::cli {

/// An opaque eight-bit picture of an image, whatever it holds.
Picture paint(const Picture& image, Paint how);

} // namespace hg::cli
