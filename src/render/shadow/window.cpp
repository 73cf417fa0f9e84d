#include "render/shadow/window.h"

#include "render/common/lighting.layout.h"
#include "render/common/seen_ground.h"
#include "render/shadow/few_rects.h"

#include <glm/gtc/matrix_transform.hpp>

namespace hg::render {
namespace {

using glm::dmat4, glm::dvec4;

// Keeps depths below the near plane's 1.
constexpr double depth_per_m = 1.0 / 65536;

// Of a window's side: the part that the hull may fill, which leaves the edges to fade out.
constexpr double filled_share = 0.88;

// Texels change size in these steps, and only when they are off by two of them.
constexpr double texel_steps_per_octave = 4;

// The sun has moved on, and not been set anew, if it is within this angle.
constexpr float gradual_sun_step = glm::radians(1.0f);

constexpr double no_warp_pitch = glm::radians(30.0), full_warp_pitch = glm::radians(18.0);

// Of w at the far end to w at the near end. Less than the least does not pay for the loss of the cache.
constexpr double least_warp = 1.1, most_warp = 6;

struct Extent {
    dvec2 low{infinity};
    dvec2 high{-infinity};

    dvec2 size() const { return high - low; }
    dvec2 centre() const { return (low + high) / 2.0; }
};

Extent extent_of(const dmat4& matrix, const std::vector<dvec3>& points) {
    Extent extent;
    for (const dvec3& point : points) {
        const dvec4 projected = matrix * dvec4(point, 1);
        const dvec2 at = dvec2(projected) / projected.w;
        extent = {glm::min(extent.low, at), glm::max(extent.high, at)};
    }
    return extent;
}

/// To metres across the sunbeams, with x along `right`, and to depth.
dmat4 beams_from_world(const ShadowAim& aim, dvec3 right) {
    return glm::transpose(dmat4(dvec4(right, 0), dvec4(glm::cross(right, dvec3(aim.toward_sun)), 0),
                                dvec4(0, depth_per_m, 0, -aim.floor_m * depth_per_m), dvec4(0, 0, 0, 1)));
}

dmat4 scaling(dvec2 factors) {
    return glm::scale(dmat4(1), dvec3(factors, 1));
}

dmat4 shifting(dvec2 offset) {
    return glm::translate(dmat4(1), dvec3(offset, 0));
}

dvec2 choose_texel_m(dvec2 needed_m, dvec2 before_m) {
    // Bias grows with the longer side of a texel, so the shorter gains little from being much shorter.
    const dvec2 wanted_m = glm::max(needed_m, std::max({needed_m.x / 3, needed_m.y / 3, 1e-3}));
    const dvec2 spare_steps = glm::log2(before_m / wanted_m) * texel_steps_per_octave;
    if (std::min(spare_steps.x, spare_steps.y) >= 0 && std::max(spare_steps.x, spare_steps.y) < 2.5) return before_m;
    return glm::exp2(glm::ceil(glm::log2(wanted_m) * texel_steps_per_octave + 0.25) / texel_steps_per_octave);
}

/// A grid turns about the world's origin, which would slide it under the view by many texels. Shifting it so that the
/// ground in the middle keeps its place in a texel of the half-size map stops edges from flickering as the sun moves.
dmat4 in_phase(const dmat4& texel_from_world, const dmat4& before, const std::vector<dvec3>& hull) {
    const Box box = box_around(hull);
    const dvec4 pivot(box.centre().x, box.low.y, box.centre().z, 1);
    return shifting(glm::mod(dvec2(before * pivot - texel_from_world * pivot), 2.0)) * texel_from_world;
}

} // namespace

Rect ShadowWindow::texels_of(const Box& box) const {
    const std::vector<dvec3> corners = corners_of(box);
    const auto behind =
        std::ranges::count_if(corners, [&](dvec3 corner) { return (grid.texel_from_world * dvec4(corner, 1)).w <= 0; });
    if (behind > 0) return behind == std::ssize(corners) ? Rect() : texels;
    const Extent extent = extent_of(grid.texel_from_world, corners);
    return covering_rect(extent.low, extent.high, texels);
}

ShadowWindow aim_steady(const ShadowAim& aim, const std::vector<dvec3>& hull, const ShadowWindow& before) {
    const dvec3 level(aim.toward_sun.z, 0, -aim.toward_sun.x);
    const dmat4 beams = beams_from_world(aim, glm::length(level) > 1e-6 ? glm::normalize(level) : dvec3(1, 0, 0));
    const ShadowGrid& old = before.grid;
    const dvec2 texel_m = choose_texel_m(extent_of(beams, hull).size() / (filled_share * aim.side),
                                         old.is_warped() ? dvec2(0) : old.texel_m);

    ShadowGrid grid{aim.toward_sun, aim.floor_m, scaling(1.0 / texel_m) * beams, texel_m,
                    vec2(std::sqrt(texel_m.x * texel_m.y), 0)};
    if (texel_m == old.texel_m && aim.floor_m == old.floor_m) {
        if (aim.toward_sun == old.toward_sun) {
            grid = old;
        } else if (glm::distance(aim.toward_sun, old.toward_sun) < gradual_sun_step) {
            grid.texel_from_world = in_phase(grid.texel_from_world, old.texel_from_world, hull);
        }
    }

    const dvec2 centre = extent_of(grid.texel_from_world, hull).centre(), corner = centre - aim.side / 2.0;
    const double step = double(aim.side) / glsl::shadow_window_steps;
    const bool stays =
        grid == old && glm::all(glm::lessThan(glm::abs(corner - dvec2(before.texels.offset)), dvec2(step)));
    return {grid, {stays ? before.texels.offset : ivec2(glm::round(corner / step) * step), ivec2(aim.side)}, centre};
}

std::optional<ShadowWindow> aim_warped(const ShadowAim& aim, const ShadowVolumes& volumes, vec3 view_forward) {
    const double pitch = std::asin(std::clamp(-view_forward.y, -1.0f, 1.0f));
    const dvec3 heading(view_forward.x, 0, view_forward.z), across = glm::cross(dvec3(aim.toward_sun), heading);
    const double near_m = volumes.near_distances_m.x, far_m = volumes.near_distances_m.y;
    if (pitch >= no_warp_pitch || far_m <= near_m || glm::length(across) < 1e-3) return {};

    // The second axis is the view's heading, as the sun sees it.
    const std::vector<dvec3>& hull = volumes.hulls[0];
    const dmat4 beams = beams_from_world(aim, glm::normalize(across));
    const Extent plain_m = extent_of(beams, hull);
    const double length_m = plain_m.size().y;

    // The paper's optimum is the root of far over near. Along a low sun, that axis shows more height than distance.
    const double distance_share = std::min(1.6 * glm::length(across) * (far_m - near_m) / length_m, 1.0);
    const double fade = 1 - glm::smoothstep(full_warp_pitch, no_warp_pitch, pitch);
    const double warp = std::pow(std::min(std::sqrt(far_m / near_m), most_warp), fade * distance_share);
    if (!(warp >= least_warp)) return {};

    dmat4 perspective(1);
    perspective[1][3] = (warp - 1) / length_m;
    const dmat4 warped = perspective * shifting({-plain_m.centre().x, -plain_m.low.y}) * beams;
    const Extent extent_m = extent_of(warped, hull);
    const dvec2 texel_m = glm::max(extent_m.size() / (filled_share * aim.side), 1e-4);
    const dvec2 middle(aim.side / 2.0);

    const double finest_m = std::sqrt(texel_m.x * texel_m.y);
    const double growth = finest_m * (std::pow(warp, 1.5) - 1) / far_m;
    return ShadowWindow{
        .grid = {aim.toward_sun, aim.floor_m,
                 shifting(middle) * scaling(1.0 / texel_m) * shifting(-extent_m.centre()) * warped, texel_m,
                 vec2(std::max(finest_m - growth * near_m, finest_m / 2), growth)},
        .texels = {ivec2(0), ivec2(aim.side)},
        .centre = middle,
    };
}

} // namespace hg::render
