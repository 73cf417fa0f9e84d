// Shapes that several designs of machine use.
#pragma once

#include "procgen/war/machine.h"

namespace hg::procgen {

/// A row of white chevrons that lie on the shop and point along +z.
void draw_chevrons(const Workshop& shop, float width, int count);

/// A drum or a rolled tarpaulin that lies along x, with two straps.
void draw_bundle(const Workshop& shop, float radius, float length);

/// A glowing line.
void draw_strip(const Workshop& shop, vec3 from, vec3 to, float radius);

/// A tread that runs through points of (z, y), with its outside on their left. It scrolls as the unit travels.
void draw_belt(const Workshop& shop, const std::vector<vec2>& path, float width, float thickness);

/// A track around road wheels, an idler and a sprocket, which face +x. `size` is its width, height and length.
void draw_track(const Workshop& shop, vec3 size, int wheels);

/// A wheel with a deep tread, standing on the shop and facing +x.
void draw_tyre(const Workshop& shop, float radius, float width);

/// A joint that turns about x.
void draw_hinge(const Workshop& shop, float radius, float half_width);

/// A barrel along +z: a Slab's has a sleeve and a muzzle brake, a Spike's is two rails around a glowing core.
void draw_gun(const Workshop& shop, float length, float radius);

/// An armoured house for guns, standing on the shop.
void draw_turret(const Workshop& shop, vec3 size);

/// A part of a building or a ship, standing on the shop, with team colour on top and a band of lights.
void draw_block(const Workshop& shop, vec3 size);

/// A cylinder, and the bright rod that comes out of it.
void draw_piston(const Workshop& shop, vec3 from, vec3 to, float radius);

void draw_aerial(const Workshop& shop, float height);

/// A jet's engine along z, which glows at its rear.
void draw_engine(const Workshop& shop, float length, float radius);

/// Adds a turret with so many guns, on a ring at that place.
void add_battery(Machine& machine, vec3 ring_m, float width_m, int guns);

} // namespace hg::procgen
