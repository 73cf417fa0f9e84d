#pragma once

#include "content/map.h"
#include "procgen/props.h"

namespace hg::procgen {

/// What grows or lies at a place. Each member runs from 0 to 255.
struct Habitat {
    uint8_t woods = 0;
    uint8_t scrub = 0;
    uint8_t stones = 0;
    uint8_t conifers = 0; ///< Their share of the trees.
};

inline constexpr uint32_t woodland_variants = 3;

/// One of the shapes and shades in which a species is planted.
PropRecipe woodland_recipe(Species species, uint32_t variant);

/// Replaces the map's props with trees, shrubs and rocks on dry ground, after a map-wide grid of habitats. There are
/// exactly `count` unless no plot of that many has a habitable centre; without it, as many as look natural, up to a
/// million.
void plant_woods(content::Map& map, const content::Grid<Habitat>& habitats, std::optional<size_t> count, uint32_t seed);

} // namespace hg::procgen
