// The one material of all machines: a sheet of armour panels, which are fitted to a mesh's flat faces.
#pragma once

#include "content/model.h"

namespace hg::procgen {

// Spots of the sheet that have one colour. Treads lie all along their row.
inline constexpr vec2 paint_spot{0.25f, 0.85f}, team_spot{0.25f, 0.765f}, glow_spot{0.75f, 0.8f}, tread_spot{0, 0.95f};

const content::Material& plating_material();

/// Gives each polygon that was drawn with the spot of paint or of team colour a panel of about its shape and size.
/// Mirrored polygons get the same one.
void fit_panels(content::Mesh& mesh);

} // namespace hg::procgen
