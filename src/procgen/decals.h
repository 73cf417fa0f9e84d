// Stand-ins for decals. Most are patchy, repeating pictures that fade out at the decal's edges, so that they keep
// their scale at any size and show no outline.
#pragma once

#include "procgen/ground.h"

namespace hg::procgen {

/// Whether the name is that of soil, moss or stones, rather than of a road, paving, a burn or something unknown.
bool is_natural_patch(std::string_view path);

/// The grounds whose textures the map's missing decals are made from.
std::vector<Ground> grounds_for_decals(const content::Map& map);

/// Gives pictures to the missing kinds, and removes the decals that nothing can stand in for. `grounds` are the layers
/// for `grounds_for_decals`, and `ground_colors` is the map-wide albedo.
void replace_missing_decals(content::Map& map, std::span<const content::Layer> grounds,
                            const content::Grid<vec3>& ground_colors);

} // namespace hg::procgen
