// What the town is made of: repeating pictures of walls, roofs and paving, and a sheet of windows and doors.
#pragma once

#include "content/material.h"

namespace hg::procgen::town {

enum class Stuff : uint8_t {
    Plaster,
    Brick,
    Stone,
    Planks,
    Strakes, ///< Level planks, along z.
    Tiles,
    Slate,
    Thatch,
    Setts,
    Flags,
    Paint,
    Metal,
    Cloth,   ///< Shows from both sides.
    Canvas,  ///< Lets the sun through, and stirs in the wind.
    Lantern, ///< Glows all night.
    Openings,
};
inline constexpr size_t stuff_count = size_t(Stuff::Openings) + 1;

/// Its mean albedo is white, so a vertex's colour is what shows from afar. Each is painted once.
const content::Material& material_of(Stuff stuff);

/// The side of its picture in the world. Only the stuffs before Paint have one.
float repeat_m(Stuff stuff);

enum class Opening : uint8_t { Sash, Casement, Shopfront, Factory, Lancet, Door, Gate, Clock };
inline constexpr ivec2 opening_cells{4, 4};

/// Where it lies in the picture of Stuff::Openings. Sashes and casements are dressed in several ways.
ivec2 cell_of(Opening opening, uint32_t variant);

content::Material paint_openings();

} // namespace hg::procgen::town
