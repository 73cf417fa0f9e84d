// What generated props are made of, and how drawings in several matters become a model.
#pragma once

#include "procgen/pen.h"

namespace hg::procgen {

/// A matter's picture only modulates the pen's colour, so that a level without it looks the same from afar.
enum class Matter : uint8_t {
    Plain,

    // These repeat. Bark's furrows run along v, and stone's beds along u.
    Bark,
    BirchBark,
    Stone,

    // These are cut-outs for cards, rooted in the middle of the lower edge.
    Leaves,
    Needles,
    Frond,
    Twigs,
    Grass,
    Straw,
    Blossoms,
};
inline constexpr size_t matter_count = size_t(Matter::Blossoms) + 1;

/// A model with a level of detail for each error; `draw(pen, level)` makes them, and the pen starts on Matter::Plain.
/// That is the first material, and those of the other matters in use derive from it.
content::SharedModel build_model(const content::Material& plain, std::span<const float> errors,
                                 const std::function<void(const Pen&, int)>& draw);

} // namespace hg::procgen
