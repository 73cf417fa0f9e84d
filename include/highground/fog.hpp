// Fog of war: what each team sees, has seen, and has never seen.
#pragma once

#include <highground/types.hpp>

namespace hg {

enum class Sight : uint8_t { Unexplored, Explored, Visible };

struct FogDesc {
    int cells = 256;    ///< Along the map's longer side, from 128 to 2048. Cells are square.
    int team_count = 8; ///< Teams from this number on see nothing.

    /// Edits wait until this team sees their place. It is also the team of a shot that names none.
    int player = 0;

    bool starts_explored = false;
    float fade_s = 0.4f; ///< How long a live view takes from black to visible.
};

/// What the fog makes of all units of one model.
struct ModelSight {
    float radius_m = 0; ///< Its team sees the cells whose centres are this near. Wrecks see nothing.

    /// For buildings: other teams go on seeing it as it was when they last saw it, even after its removal.
    bool is_remembered = false;
};

} // namespace hg
