// Shapes that several designs of machine use.
#pragma once

#include "procgen/war/machine.h"

namespace hg::procgen {

/// A cut through a faceted body, which is widest between its top and its bottom.
struct Rib {
    float z = 0;
    float half_width = 0;
    float top = 0;
    float bottom = -top;
};

/// Joins ribs, listed towards +z. `deck` is the share of the width that is level on top and underneath.
void draw_facets(const Pen& pen, const std::vector<Rib>& ribs, float deck = 0.45f);

/// A faceted point from the pen along +z.
void draw_blade(const Pen& pen, vec3 size);

/// As a lathe, but with flat faces, which take panels.
void draw_drum(const Pen& pen, const std::vector<vec2>& profile, int sides);

/// A track with road wheels. `size` is its width, height and length.
void draw_track(const Workshop& shop, vec3 size, int wheels);

/// A barrel along +z: a Slab's has a sleeve and a muzzle brake, a Spike's is two rails around a glowing core.
void draw_gun(const Workshop& shop, float length, float radius);

/// An armoured house for guns, standing on the shop.
void draw_turret(const Workshop& shop, vec3 size);

/// A part of a building or a ship, standing on the shop, with team colour on top and a band of lights.
void draw_block(const Workshop& shop, vec3 size);

/// Covers a face that lies in x and y with separate plates of uneven widths, which stand out along +z.
void draw_plates(const Workshop& shop, vec2 size, ivec2 counts);

/// A dark opening in x and y behind slats, which faces +z.
void draw_vent(const Workshop& shop, vec2 size, int slats);

/// A cylinder, and the bright rod that comes out of it.
void draw_piston(const Workshop& shop, vec3 from, vec3 to, float radius);

void draw_aerial(const Workshop& shop, float height);

/// A jet's engine along z, which glows at its rear.
void draw_engine(const Workshop& shop, float length, float radius);

/// Adds a turret with so many guns, on a ring at that place.
void add_battery(Machine& machine, vec3 ring_m, float width_m, int guns);

} // namespace hg::procgen
