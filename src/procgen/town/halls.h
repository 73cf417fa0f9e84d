// What the large buildings share, and the civic ones among them.
#pragma once

#include "procgen/town/parts.h"

namespace hg::procgen::town {

inline int sides_for(Detail detail) {
    return 16 - 4 * detail;
}

/// Walls with a plinth, a cornice, and rows of windows between piers.
struct Hall {
    vec2 size;
    float height;
    Finish wall, trim;
    Window window;
    float bay_m;
    int floors = 1;
    float pier_m = 0.25f;        ///< How far the piers stand out.
    std::optional<Finish> piers; ///< If they differ from the wall.
    std::optional<Finish> base;  ///< Of a rusticated ground floor.

    float storey_m() const { return (height - 1.2f) / float(floors); }
    int bays(float width) const { return std::max(int(width / bay_m), 1); }
};

void draw_hall(const Pen& pen, const Hall& hall, Detail detail);

/// On all faces of a square tower of that side.
void draw_clocks(const Pen& pen, float side, float diameter);

void draw_pinnacle(const Pen& pen, float height);

void draw_town_hall(const Pen& pen, Detail detail);
void draw_customs(const Pen& pen, Detail detail);
void draw_palace(const Pen& pen, Detail detail);
void draw_fort(const Pen& pen, Detail detail);

} // namespace hg::procgen::town
