// Solids of flat faces whose edges are rounded off and worn bright.
#pragma once

#include "procgen/pen.h"

namespace hg::procgen {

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
};

/// Joins ribs, listed towards +z.
void draw_facets(const Pen& pen, const std::vector<Rib>& ribs, const Section& section = {});

/// A plate with a sloping rim, which lies on the pen. Its outline of (x, z) is convex.
void draw_plate(const Pen& pen, std::vector<vec2> outline, float thickness);

/// Around the origin.
std::vector<vec2> rectangle(vec2 size);

/// A faceted point from the pen along +z.
void draw_blade(const Pen& pen, vec3 size);

/// As a lathe, but with flat faces, which take panels.
void draw_drum(const Pen& pen, const std::vector<vec2>& profile, int sides);

/// Darkens the vertices that the rest of the mesh hides from the sky. What glows is spared.
void bake_occlusion(content::Mesh& mesh);

} // namespace hg::procgen
