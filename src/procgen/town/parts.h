// The parts of buildings. A face is a pen at the middle of a wall's foot, with +z pointing out of it.
#pragma once

#include "procgen/town/kit.h"

namespace hg::procgen::town {

/// How far walls reach below the ground, so that they stand on any slope of the town.
inline constexpr float footing_m = 6;

inline constexpr Finish white_trim{Stuff::Plaster, 0xB4AA94}, sandstone{Stuff::Stone, 0x9C8C6E},
    granite{Stuff::Stone, 0x78736A}, red_brick{Stuff::Brick, 0x8A5438}, iron{Stuff::Metal, 0x2B3030},
    dark_oak{Stuff::Paint, 0x483426}, timber{Stuff::Planks, 0x786248}, terracotta{Stuff::Tiles, 0x8E4C36},
    slate{Stuff::Slate, 0x485056}, verdigris{Stuff::Slate, 0x4C6C60}, gilt{Stuff::Metal, 0xD8AC48};

inline constexpr uint32_t flag_blue = 0x284880;

/// Calls `draw(face, width, side)` for the front, right, back and left of a rectangle around the pen.
void for_each_face(const Pen& pen, vec2 size, const std::function<void(const Pen&, float, int)>& draw);

inline float bay_middle(float width, int bays, int bay) {
    return width * ((float(bay) + 0.5f) / float(bays) - 0.5f);
}

/// Calls `draw(pen, index)` at the middles of equal bays along x.
void for_each_bay(const Pen& face, float width, int bays, const std::function<void(const Pen&, int)>& draw);

/// In a face, for a window that lies back in the wall.
struct Hole {
    vec2 foot{0}; ///< The middle of its sill.
    vec2 size{0};
};
using Holes = std::function<std::vector<Hole>(float width, int side)>;

/// Four walls from below the ground, darker at the foot, under the eaves and below each hole. Only the fine level has
/// holes.
void walls(const Pen& pen, vec2 size, float height, Detail detail, const Holes& holes = {}, float foot_m = -footing_m);

/// A slab that stands out all round a building.
void band(const Pen& pen, vec2 size, float y, float height, float out);

/// Only the rim of that. A slab's top would be rasterised through the whole building.
void course(const Pen& pen, vec2 size, float y, float height, float out, Detail detail);

/// A box on a face, standing on `foot`. Beyond the fine level it is only its front.
void relief(const Pen& face, vec2 foot, vec3 size, Detail detail);

/// Weathered slopes from one rectangle around the pen up to a smaller one. Upright sides are left open.
void slopes(const Pen& pen, vec2 eaves, vec2 top, float rise, Detail detail);

/// Both have their ridge along x, and overhang the walls of that size.
void gabled_roof(const Pen& pen, vec2 size, float rise, Finish roof, Finish gable, Detail detail);
void hipped_roof(const Pen& pen, vec2 size, float rise, Finish roof, Detail detail);

struct Window {
    Opening kind = Opening::Sash;
    vec2 size{1.1f, 1.7f};
    float arch = 0;
    Finish surround = white_trim;
    uint32_t color = 0xFFFFFF;
    uint32_t shutters = 0; ///< Their colour, if there are any.
    uint32_t flowers = 0;  ///< Likewise.
    bool pediment = false;
    bool recessed = false; ///< At the fine level its wall has a hole for it.
};

/// Stands on the face's origin. Doors are windows too.
void window(const Pen& face, const Window& style, Detail detail);

/// Its front stands on the pen, and its roof runs back along −z.
void dormer(const Pen& face, Finish wall, Finish roof, Detail detail);

void chimney(const Pen& pen, Finish finish, float height, int pots, Detail detail);

/// Striped cloth that slopes out and down from the face's origin.
void awning(const Pen& face, vec2 size, uint32_t color, Detail detail);

/// Stands on the pen, and marks its middle.
void lantern(const Pen& pen, float size, Spot spot, Detail detail);

/// Of 0.6 m radius, on an axle along x.
void draw_wheel(const Pen& hub, Detail detail);

/// A pole with a flag that streams towards +x.
void flagpole(const Pen& pen, float height, uint32_t color, Detail detail);

} // namespace hg::procgen::town
