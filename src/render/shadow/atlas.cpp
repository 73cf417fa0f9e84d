#include "render/shadow/atlas.h"

#include "render/shadow/clear_depths.layout.h"
#include "render/shadow/shaders.h"
#include "world/fixed_point.h"

#include <glm/gtc/matrix_transform.hpp>

namespace hg::render {
namespace {

using glm::dmat4, glm::dvec4;

// Depth is height, scaled so that it stays below the near plane's 1.
constexpr double depth_per_m = 1.0 / 65536;

// Of a window's side: the part that the volume may fill, which leaves the edges to fade out.
constexpr double filled_share = 0.9;

// Texels change size in these steps, and only when they are off by two of them.
constexpr double texel_steps_per_octave = 4;

// A window moves in steps of this share of its side, so that most frames expose nothing.
constexpr int corner_steps = 64;

constexpr float least_sun_height = 0.02f;

struct Extent {
    dvec2 low{infinity};
    dvec2 high{-infinity};
};

Extent extent_of(const dmat4& matrix, const std::vector<dvec3>& points) {
    Extent extent;
    for (const dvec3& point : points) {
        const dvec2 at = matrix * dvec4(point, 1);
        extent = {glm::min(extent.low, at), glm::max(extent.high, at)};
    }
    return extent;
}

} // namespace

dmat4 ShadowAtlas::Grid::texel_from_world() const {
    const dvec3 forward = -dvec3(toward_sun), level(-forward.z, 0, forward.x);
    const dvec3 right = glm::length(level) > 1e-6 ? glm::normalize(level) : dvec3(1, 0, 0);
    return glm::transpose(dmat4(dvec4(right / texel_m.x, 0), dvec4(glm::cross(forward, right) / texel_m.y, 0),
                                dvec4(0, depth_per_m, 0, -floor_m * depth_per_m), dvec4(0, 0, 0, 1)));
}

ShadowAtlas::Camera ShadowAtlas::aim(const Camera& before, Grid grid, const std::vector<dvec3>& volume, int side) {
    grid.texel_m = dvec2(1);
    const Extent extent_m = extent_of(grid.texel_from_world(), volume);
    const dvec2 needed_m = glm::max((extent_m.high - extent_m.low) / (filled_share * side), 1e-3);

    // Bias grows with the longer side of a texel, so the shorter gains little from being much shorter.
    const dvec2 wanted_m = glm::max(needed_m, std::max(needed_m.x, needed_m.y) / 3);
    const dvec2 spare_steps = glm::log2(before.grid.texel_m / wanted_m) * texel_steps_per_octave;
    const bool still_fits = std::min(spare_steps.x, spare_steps.y) >= 0 && std::max(spare_steps.x, spare_steps.y) < 2.5;
    grid.texel_m =
        still_fits ? before.grid.texel_m
                   : glm::exp2(glm::ceil(glm::log2(wanted_m) * texel_steps_per_octave + 0.25) / texel_steps_per_octave);

    const dvec2 corner = (extent_m.low + extent_m.high) / 2.0 / grid.texel_m - side / 2.0;
    const double step = double(side) / corner_steps;
    const bool stays =
        grid == before.grid && glm::all(glm::lessThan(glm::abs(corner - dvec2(before.corner)), dvec2(step)));
    return {grid, stays ? before.corner : ivec2(glm::round(corner / step) * step)};
}

std::vector<Rect> ShadowAtlas::stale_rects(const Camera& before, const Camera& now, const Box& edited, int side) {
    const ivec2 moved = now.corner - before.corner;
    if (now.grid != before.grid || std::abs(moved.x) + std::abs(moved.y) >= side) return {{now.corner, ivec2(side)}};

    std::vector<Rect> rects;
    for (int axis = 0; axis < 2; ++axis) {
        Rect strip{now.corner, ivec2(side)};
        strip.size[axis] = std::abs(moved[axis]);
        if (moved[axis] > 0) strip.offset[axis] += side - moved[axis];
        rects.push_back(strip);
    }
    if (!edited.empty()) {
        std::vector<dvec3> corners;
        for (int i = 0; i < 8; ++i)
            corners.emplace_back(glm::mix(edited.low, edited.high, vec3(i & 1, i >> 1 & 1, i >> 2)));
        const Extent extent = extent_of(now.grid.texel_from_world(), corners);
        const ivec2 first = glm::clamp(extent.low - 2.0, dvec2(now.corner), dvec2(now.corner + side));
        rects.push_back(
            {first, ivec2(glm::clamp(extent.high + 3.0, dvec2(now.corner), dvec2(now.corner + side))) - first});
    }
    std::erase_if(rects, [](Rect rect) { return rect.empty(); });
    return rects;
}

DepthView ShadowAtlas::depth_view(const Request& request, size_t index, Rect rect, BufferId depths) const {
    const Grid& grid = cameras_[index].grid;
    const dvec3 centre = world::from_fixed(request.view.origin);
    glsl::View view = make_view(centre, glm::translate(grid.texel_from_world(), centre), rect);
    view.forward = -grid.toward_sun;
    view.error_px = grid.error_texels;
    view.pixel_m = {std::sqrt(grid.texel_m.x * grid.texel_m.y), 0};

    const int side = request.settings.shadow_size;
    return {.name = index == 0 ? "near shadows" : "wide shadows",
            .view = view,
            .depths = depths,
            .first_texel = index * size_t(side) * size_t(side),
            .side = side,
            .offset = rect.offset};
}

void ShadowAtlas::add(Graph& graph, const Request& request, Lighting& lighting) {
    const vec3 sun = lighting.values.sky.toward_sun;
    if (request.volumes[0].empty() || sun.y < least_sun_height) return;

    const int side = request.settings.shadow_size;
    const size_t bytes = cameras_.size() * size_t(side) * size_t(side) * sizeof(uint32_t);
    if (cache_.size() != bytes) {
        cache_ = gpu::Buffer(graph.device(), bytes);
        forget();
    }
    Box edited;
    for (const Box& region : request.world.props.changes().catch_up(props_revision_)) {
        edited.add(region.low);
        edited.add(region.high);
    }

    constexpr float floor_step_m = 64;
    const Grid grid{.toward_sun = sun,
                    .floor_m = (std::floor(request.world.heights.bounds().low.y / floor_step_m) - 1) * floor_step_m,
                    .error_texels = request.settings.lod_error_px,
                    .has_props = request.settings.props};
    const BufferId cache = graph.import_buffer("cached shadows", cache_);
    for (size_t i = 0; i < cameras_.size(); ++i) {
        const Camera before = std::exchange(cameras_[i], aim(cameras_[i], grid, request.volumes[i], side));
        for (const Rect rect : stale_rects(before, cameras_[i], edited, side)) {
            DepthView props = depth_view(request, i, rect, cache);
            props.name += " of props";
            props.instances = Instances::Props;

            Pass& pass = graph.pass(props.name + ".clear");
            const size_t first_byte = props.first_texel * sizeof(uint32_t);
            if (rect.size == ivec2(side)) {
                pass.fill(cache, 0, first_byte, bytes / cameras_.size());
            } else {
                pass.dispatch(shaders::clear_depths, rect.size,
                              glsl::ClearDepthsParams{pass.write(cache) + first_byte, rect.offset, rect.size, side});
            }
            request.draw(props);
        }
    }

    lighting.shadow_atlas = request.has_units ? graph.create_buffer("shadow atlas", bytes) : cache;
    if (request.has_units) graph.pass("shadows.copy props").copy(cache, 0, lighting.shadow_atlas, 0, bytes);
    lighting.values.shadows.size = side;
    for (size_t i = 0; i < cameras_.size(); ++i) {
        DepthView units = depth_view(request, i, {cameras_[i].corner, ivec2(side)}, lighting.shadow_atlas);
        units.instances = Instances::Units;
        if (request.has_units) request.draw(units);

        const dvec2 texel_m = cameras_[i].grid.texel_m;
        (i == 0 ? lighting.values.shadows.near : lighting.values.shadows.wide) =
            glsl::ShadowCamera{units.view.screen_from_relative, units.offset, float(std::max(texel_m.x, texel_m.y)),
                               uint32_t(units.first_texel)};
    }
}

} // namespace hg::render
