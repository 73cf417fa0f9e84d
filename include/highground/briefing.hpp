// What a team knows of its enemies before it has seen them.
#pragma once

#include <highground/scene.hpp>

namespace hg {

/// At its next frame, the team learns of all units on its explored cells whose model `is_remembered`, as from a
/// mission's briefing or a spy. This replaces what it remembered. The scene must have fog.
HG_API void brief_team(Scene& scene, int team);

} // namespace hg
