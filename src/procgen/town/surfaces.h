// The pictures of the town's paving, earth and fields.
#pragma once

#include "content/map.h"
#include "procgen/town/stuff.h"

namespace hg::procgen::town {

/// What is laid on the ground. Later ones cover earlier ones.
enum class Cover : uint8_t {
    Earth,
    Furrows,
    Garden,
    Lane,
    Track,
    Flags,
    Lawn,
    Path,
    Gutter,
    Setts,
    Inlay,
    Grime,
    Stain
};

/// What it is paved with, if anything.
std::optional<Stuff> stuff_of(Cover cover);

/// One for each `Cover`.
std::vector<content::DecalKind> paint_surfaces();

} // namespace hg::procgen::town
