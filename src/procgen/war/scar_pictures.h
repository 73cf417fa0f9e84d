// The pictures of what war leaves on the ground.
#pragma once

#include "content/map.h"

namespace hg::procgen {

enum Scar : uint32_t { Ruts, Apron, Road, Yard, Dirt, Trail, Churn, Burn, ShellHole, Bowl, Footprint };

inline constexpr float apron_share = 0.7f; ///< Of its picture's width.
inline constexpr float rim_share = 0.36f;  ///< Of that of a shell hole or a bowl.

/// Linear colours of broken ground, for pictures and models alike.
inline constexpr vec3 subsoil(0.21f, 0.155f, 0.095f), mud(0.085f, 0.062f, 0.04f), cinder(0.036f, 0.033f, 0.03f);

/// One for each `Scar`.
std::vector<content::DecalKind> paint_scars(uint32_t seed);

} // namespace hg::procgen
