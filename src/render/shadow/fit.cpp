#include "render/shadow/fit.h"

#include "render/common/lighting.layout.h"
#include "render/common/seen_ground.h"

namespace hg::render {
namespace {

// From an even split of the distance to a logarithmic one.
constexpr double split_bias = 0.75;

/// A view that takes in more than the map needs shadows only over the map.
void keep_to_map(std::vector<dvec3>& hull, const Box& map, float margin_m) {
    const Box box = box_around(hull);
    if (box.size().x + box.size().z <= map.size().x + map.size().z) return;
    const Box common{glm::max(box.low, map.low - margin_m), glm::min(box.high, map.high + margin_m)};
    if (common.size().x > 0 && common.size().z > 0) {
        hull = corners_of({{common.low.x, box.low.y, common.low.z}, {common.high.x, box.high.y, common.high.z}});
    }
}

} // namespace

ShadowVolumes fit_shadow_volumes(const world::World& world, const Viewpoint& viewpoint,
                                 std::optional<float> distance_m) {
    const double reach_m = distance_m ? *distance_m : reach_of_detail_m(world, viewpoint);
    const SeenGround seen(world, viewpoint, reach_m);
    if (seen.empty()) return {};

    ShadowVolumes volumes{.fade_start_m = distance_m ? reach_m : reach_m / glsl::shadow_fade_end};
    const Rect picture{ivec2(0), viewpoint.size};
    const double first_m = seen.distances_m().x, last_m = seen.distances_m().y;
    if (viewpoint.pixel_m.y == 0) {
        // Nothing is nearer in an orthographic view, so each camera takes half of the picture.
        const ivec2 half =
            picture.size.x > picture.size.y ? ivec2(picture.size.x / 2, 0) : ivec2(0, picture.size.y / 2);
        volumes.hulls = {seen.hull({ivec2(0), picture.size - half}, seen.distances_m()),
                         seen.hull({half, picture.size - half}, seen.distances_m())};
    } else {
        const double split_m = glm::mix((first_m + last_m) / 2, std::sqrt(first_m * last_m), split_bias);
        volumes.hulls = {seen.hull(picture, {first_m, split_m}), seen.hull(picture, {split_m, last_m})};
        volumes.near_distances_m = {std::min(std::max(first_m, altitude_m(world, viewpoint)), split_m), split_m};
    }

    for (std::vector<dvec3>& hull : volumes.hulls) {
        if (hull.empty()) hull = seen.hull(picture, seen.distances_m());
        if (hull.empty()) return {};
        keep_to_map(hull, world.heights.bounds(), float(2 * seen.headroom_m()));
    }
    return volumes;
}

} // namespace hg::render
