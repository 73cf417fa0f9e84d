// What an Overlays holds: its parts, checked and packed as shaders read them.
#pragma once

#include "core/files.h"
#include "render/overlays/overlays.layout.h"

#include <highground/overlays.hpp>

#include <array>

namespace hg::render {

/// It never changes, so a view knows by its address whether the device has it. Null if it is empty.
using OverlayList = std::shared_ptr<const Bytes>;

struct GridPart {
    glsl::CellGrid values{};
    OverlayList cells;
};

} // namespace hg::render

struct hg::Overlays::State {
    // The lists of glsl::ShapeDesc. Those of the rings come first.
    static constexpr size_t selection = ring_kinds, outlined_icons = selection + 1, paths = selection + 2;
    std::array<render::OverlayList, paths + 1> shapes;

    std::vector<glsl::Outlined> outlined;
    std::vector<ModelId> silhouette_models;
    uint32_t silhouette_teams = 0;
    std::vector<Ghost> ghosts;
    render::GridPart values, territories, placement;
    glsl::OverlayInks inks{};
};
