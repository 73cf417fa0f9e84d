#pragma once

#include "render/common/apron.h"
#include "render/common/terrain.layout.h"
#include "render/common/view.layout.h"
#include "render/terrain/page_key.h"
#include "world/ground/heights.h"

namespace hg::render {

struct PatchOptions {
    float texel_px = 1;       ///< The widest that a page's texel may appear.
    float finest_texel_m = 0; ///< Pages are never finer than this.
    float anisotropy = 1;     ///< Of the sampler that will read them.
    float hidden_below_m = -infinity;
    bool tests_frustum = true;
    glsl::Apron apron{};

    bool operator==(const PatchOptions&) const = default;
};

/// What the choice of patches needs of a view, rounded on the safe side. It stays the same while a camera pans a
/// little, so most frames can keep the last choice, and yet a choice never depends on earlier frames.
struct PatchView {
    PatchView(const world::Heights& heights, const glsl::View& view);

    dvec3 origin_m;
    float slack_m; ///< How far the true origin may be from that one, on each axis.
    std::array<vec4, glsl::view_plane_count> planes;
    float downward; ///< The sine of an orthographic view's pitch.
    float error_px;
    vec2 pixel_m;

    bool operator==(const PatchView&) const = default;
};

struct PatchSelection {
    std::vector<glsl::Patch> patches; ///< Without their pages' slots and transforms.
    std::vector<uint32_t> page_of_patch;
    std::vector<PageKey> pages; ///< Coarse ones first.
};

/// Walks the quadtree once. A node is divided while its quads stray from the ground by more than the view allows, or
/// while its page would be too coarse, so a patch never spans pages.
PatchSelection select_patches(const world::Heights& heights, const PatchView& view, const PatchOptions& options);

} // namespace hg::render
