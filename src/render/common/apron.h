#pragma once

#include "render/common/apron.layout.h"

#include <highground/settings.hpp>

namespace hg::content {
struct PropKind;
}

namespace hg::world {
struct World;
}

namespace hg::glsl {
inline bool operator==(const Apron& a, const Apron& b) {
    return a.reach == b.reach && a.ceiling_m == b.ceiling_m && a.foot_m == b.foot_m &&
           a.least_opacity == b.least_opacity;
}
} // namespace hg::glsl

namespace hg::render {

/// Land that reaches a map's edge goes on for twice the map's side; around an island, only the seabed goes on a little.
/// There is none under a plain light, in a game's own look, or on a map that floats in a void.
glsl::Apron describe_apron(const world::World& world, const Settings& settings);

/// Whether it is part of the woods, which go on beyond the edges.
bool is_tree(const content::PropKind& kind);

} // namespace hg::render
