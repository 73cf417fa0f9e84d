#pragma once

#include "content/map.h"

namespace hg::procgen {

/// Generates the layers, decals and props that a map names but does not bring, chosen by their names and coloured
/// after its preview. What cannot be replaced is removed, and what was found is left alone.
void add_stand_ins(content::Map& map);

} // namespace hg::procgen
