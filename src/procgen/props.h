// Generated models of what stands about on a map.
#pragma once

#include "content/model.h"

#include <span>

namespace hg::procgen {

enum class Species : uint8_t {
    Pine,
    Broadleaf,
    Birch,
    Palm,
    DeadTree,
    Bush,
    Fern,
    Cactus,
    Rocks,
    Boulder,
    Ice,
    Log,
    Wreck,
    Vent,
    Scrub,
    Crag,
};
inline constexpr size_t species_count = size_t(Species::Crag) + 1;

struct PropRecipe {
    Species species = Species::Pine;
    uint32_t variant = 0;
    bool group = false; ///< Several in one model.
    vec3 color{0};      ///< Linear; of the leaves, or of the whole thing if it has none.

    bool operator==(const PropRecipe&) const = default;
};

/// The colour that the species has in a temperate summer.
vec3 natural_color(Species species);

/// Also that of its models' material.
const char* name_of(Species species);

bool has_leaves(Species species);

/// The living trees, which come first.
constexpr bool forms_woods(Species species) {
    return species <= Species::Palm;
}

/// A life-size model with all its levels of detail, rooted a little below y = 0. Only near levels have pictures.
content::SharedModel make_prop(const PropRecipe& recipe);

/// The same for many, in parallel.
std::vector<content::SharedModel> make_props(std::span<const PropRecipe> recipes);

/// A copy whose colours are all multiplied.
content::SharedModel tinted(const content::Model& prop, vec3 factor);

} // namespace hg::procgen
