// The pictures of all machines: one sheet of armour panels, which are fitted to a mesh's flat faces, and of fittings.
#pragma once

#include "procgen/war/army.h"

namespace hg::procgen {

// Spots of the sheet that have one colour.
inline constexpr vec2 paint_spot{0.94f, 0.78f}, team_spot{0.94f, 0.815f}, glow_spot{0.94f, 0.85f};

/// The start of a row of chipped paint.
inline constexpr vec2 edge_spot{0, 0.886f};

/// Treads lie all along the rows between these values of v.
inline constexpr vec2 tread_rows{0.91f, 0.99f};

enum class Fitting : uint8_t { Grille, Hatch, Wheel, Bearing, Stripes, Links, Tubes };

/// `within` runs from −1 to 1 across the fitting's square.
vec2 fitting_uv(Fitting fitting, vec2 within);

/// Those of the factions share their pictures. The Spikes' is glossier.
content::Material plating_material(Faction faction = Faction::Slabs);

/// Gives each polygon that was drawn with the spot of paint or of team colour a panel of about its shape and size, and
/// spreads the row of chips along worn edges. Mirrored polygons get the same panel.
void fit_panels(content::Mesh& mesh);

} // namespace hg::procgen
