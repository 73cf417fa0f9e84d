// Solids of flat faces whose edges are rounded off and worn bright.
#pragma once

#include "procgen/pen.h"
#include "procgen/war/plating.h"

namespace hg::procgen {

/// A machine's pen has a mesh for each of these. It draws in the first; `draw_facets` and some parts also sketch
/// themselves in the others, since a simplifier makes little of many thin parts.
enum class Detail : uint8_t { Full, Plain, Crude };
inline constexpr size_t detail_count = 3;

/// A cut through a faceted body.
struct Rib {
    float z = 0;
    float half_width = 0;
    float top = 0;
    float bottom = -top;
};

/// The shape of all ribs of a body: a hexagon.
struct Section {
    float deck = 0.45f; ///< The share of the width that is level on top.
    float bevel = 0;
    float waist = 0.45f; ///< The share of the height at which it is widest.
    float keel = deck;   ///< The share of the width that is level underneath.
    int shells = 0;      ///< If set, it is made of so many, each of which overlaps the one before.
    float plate = 0;     ///< If set, its faces carry plates, grilles, hatches and lamps of about this size.

    Section in_shells(int count) const { return {deck, bevel, waist, keel, count, plate}; }
    Section plated(float size) const { return {deck, bevel, waist, keel, shells, size}; }
};

/// Joins ribs, listed towards +z.
void draw_facets(const Pen& pen, const std::vector<Rib>& ribs, const Section& section = {});

/// A plate with a sloping rim, which lies on the pen. Its outline of (x, z) is convex.
void draw_plate(const Pen& pen, std::vector<vec2> outline, float thickness, float shade = 1);

/// A picture that lies on the pen, facing +y: a rectangle, or a disc if it is a hatch, a wheel or a bearing.
void draw_fitting(const Pen& pen, Fitting fitting, vec2 size);

/// Around the origin.
std::vector<vec2> rectangle(vec2 size);

/// A faceted point from the pen along +z.
void draw_blade(const Pen& pen, vec3 size);

/// As a lathe, but with flat faces, which take panels.
void draw_drum(const Pen& pen, const std::vector<vec2>& profile, int sides);

} // namespace hg::procgen
