#pragma once

#include "render/terrain/patches.h"
#include "world/world.h"

namespace hg::render {

/// Beyond its edges a map goes on as its own mirror image, which sinks into the sea or the mist. Without a sky, and on
/// a map that floats in a void, there is none.
glsl::Apron describe_apron(const world::World& world);

/// Appends the apron's patches that may be in view. They all show the page of the whole map.
void add_apron(PatchSelection& selection, const world::World& world, const glsl::View& view);

} // namespace hg::render
