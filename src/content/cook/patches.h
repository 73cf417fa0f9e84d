#pragma once

#include "content/cook/soup.h"

namespace hg::content {

/// The smooth patch of each triangle of one cluster. A smooth surface has one number; surfaces that meet at a crease
/// or a seam, or lie close together, have different ones for as long as the numbers last.
std::vector<uint8_t> number_patches(const Soup& cluster, const Material& material);

} // namespace hg::content
