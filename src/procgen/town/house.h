// Houses, shops and stores are all built in one way, from a set of choices.
#pragma once

#include "procgen/town/parts.h"

namespace hg::procgen::town {

inline constexpr float storey_m = 3.1f, stoop_m = 0.5f;

enum class Roof : uint8_t { Eaves, Gable, Stepped, Bell, Hipped, Mansard };

/// Variants of the houses that stand in rows take turns, so that a district can favour one.
enum class Roofing : uint8_t { Terracotta, Brown, Slate, Pantiles };
inline constexpr uint32_t roofing_count = 4;

inline Roofing roofing_of(uint32_t variant) {
    return Roofing(variant % roofing_count);
}

/// Corner houses begin with those of villages, of works and of the market's inn. Then come those of the centre, and
/// from `first_town_corner` on those of three floors, whose roofings take turns.
inline constexpr uint32_t works_corner = 2, inn_corner = 4, first_grand_corner = 5, first_town_corner = 12,
                          corner_count = 20;

struct House {
    vec2 size{8, 11};
    int floors = 2;
    int bays = 3;
    Finish wall, roof, trim = white_trim;
    Roof shape = Roof::Eaves;
    float rise = 4.6f;
    Window window;
    uint32_t paint = 0; ///< Of doors, signs and awnings.
    int dormers = 0, chimneys = 1;
    bool detached = false, framed = false, shop = false, stone_base = false, balcony = false, turret = false,
         store = false, quoins = false, ivy = false, oriel = false, cross_gable = false;

    float height() const { return stoop_m + storey_m * float(floors) + 0.3f; }
};

void draw_house(const Pen& pen, const House& house, Detail detail);

} // namespace hg::procgen::town
