// The pictures of what war leaves on the ground.
#pragma once

#include "content/map.h"

namespace hg::procgen {

enum Scar : uint32_t { Ruts, Apron, Road, Yard, Dirt, Blast, ShellHole, Clods, Bowl };

inline constexpr float apron_share = 0.7f; ///< Of its picture's width.
inline constexpr float rim_share = 0.4f;   ///< Of a shell hole's.

/// One for each `Scar`.
std::vector<content::DecalKind> paint_scars(uint32_t seed);

} // namespace hg::procgen
