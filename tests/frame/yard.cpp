#include "frame/yard.h"

#include <gtest/gtest.h>

#include <random>

namespace hg::test {
namespace {

void trace_block(const Block& block, dvec3 origin, dvec3 direction, Hit& hit) {
    const dvec3 aside = glm::cross(block.foot - origin, direction);
    if (glm::dot(aside, aside) > 1.5 * block.side_m * block.side_m * glm::dot(direction, direction)) return;
    const glm::dquat back = glm::conjugate(block.rotation);
    const dvec3 from = back * (origin - block.foot) - dvec3(0, block.side_m / 2, 0), along = back * direction;
    const dvec3 middle = -from / along, reach = block.side_m / 2 / glm::abs(along);
    const dvec3 enter = middle - reach, leave = middle + reach;
    const int axis = enter.x > std::max(enter.y, enter.z) ? 0 : enter.y > enter.z ? 1 : 2;
    if (!(enter[axis] > 0 && enter[axis] < std::min({leave.x, leave.y, leave.z, hit.distance}))) return;
    dvec3 normal(0);
    normal[axis] = along[axis] > 0 ? -1 : 1;
    hit = {enter[axis], block.rotation * normal, block.is_unit ? SurfaceClass::Boat : SurfaceClass::Building};
}

} // namespace

Hit trace(std::span<const Block> blocks, dvec3 origin, dvec3 direction) {
    Hit hit;
    const double to_ground = -origin.y / direction.y;
    const dvec3 point = origin + direction * to_ground;
    if (to_ground > 0 && std::min(point.x, point.z) >= 0 && std::max(point.x, point.z) <= yard_side_m)
        hit = {to_ground, {0, 1, 0}};
    for (const Block& block : blocks) trace_block(block, origin, direction, hit);
    return hit;
}

dvec3 eye_of(const Shot& shot) {
    return {shot.camera.eye.x, shot.camera.eye.y, shot.camera.eye.z};
}

dvec3 ray_direction(const Shot& shot, dvec2 pixel) {
    const Position target = shot.camera.target;
    const dvec3 forward = glm::normalize(dvec3(target.x, target.y, target.z) - eye_of(shot));
    const dvec3 right = glm::normalize(glm::cross(forward, dvec3(0, 1, 0))), up = glm::cross(right, forward);
    const dvec2 slope = (2.0 * pixel - dvec2(shot.size.width, shot.size.height)) / double(shot.size.height) *
                        std::tan(shot.camera.fov_y / 2.0);
    return forward + right * slope.x - up * slope.y;
}

std::vector<Block> random_blocks(int count, double reach_m, uint32_t seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> any(-1, 1);
    std::vector<Block> blocks;
    for (int i = 0; i < count; ++i) {
        const dvec3 place{any(random), any(random), any(random)};
        const glm::dquat turn{any(random), any(random), any(random), any(random)};
        blocks.push_back({dvec3(yard_side_m / 2, 3, yard_side_m / 2) + place * dvec3(reach_m, 2, reach_m),
                          3 + 2 * any(random), glm::normalize(turn), i % 3 == 2});
    }
    return blocks;
}

Scene lit_scene(const Map& map, const PlainLight& light) {
    Scene scene = renderer().create_scene(map);
    scene.set_daylight({.plain = light});
    return scene;
}

Scene make_yard(std::span<const Block> blocks, const PlainLight& light) {
    Scene scene = lit_scene(flat_map(yard_side_m), light);
    const Model cube = make_box({1, 1, 1}, {.color = {0.6f, 0.3f, 0.2f}, .specular = 0});
    const ModelId prop = scene.add_model(cube, {.surface_class = SurfaceClass::Building});
    const ModelId unit = scene.add_model(cube, {.surface_class = SurfaceClass::Boat});
    for (const Block& block : blocks) {
        const Position position{block.foot.x, block.foot.y, block.foot.z};
        const quat turn(block.rotation);
        const Rotation rotation{turn.x, turn.y, turn.z, turn.w};
        if (block.is_unit) {
            const UnitId id = scene.add_units(unit, 1, float(block.side_m))[0];
            scene.submit_tick(0, {.count = 1, .ids = &id, .positions = &position, .rotations = &rotation});
        } else {
            scene.add_props(std::array{PropDesc{prop, position, rotation, float(block.side_m)}});
        }
    }
    return scene;
}

Shot yard_shot(double distance_m, float heading, float pitch) {
    return small_shot(Camera::orbit({yard_side_m / 2, 0, yard_side_m / 2}, distance_m, heading, pitch));
}

Picture render_layer(Scene& scene, const Shot& shot, Layer layer) {
    return renderer().render_still(scene, shot, {.layer = layer});
}

Picture settled_picture(View& view, Scene& scene, const Shot& shot) {
    for (int frame = 0; frame < 200; ++frame) {
        view.render(scene, shot);
        view.wait();
        if (view.stats().pending_pages == 0) break;
    }
    EXPECT_EQ(view.stats().pending_pages, 0u);
    return view.read_picture();
}

double differing_share(const Picture& a, const Picture& b, int tolerance) {
    if (a.rgba.empty() || a.rgba.size() != b.rgba.size()) return 1;
    size_t differing = 0;
    for (size_t i = 0; i < a.rgba.size(); i += 4) {
        const auto differs = [&](size_t channel) {
            return std::abs(a.rgba[i + channel] - b.rgba[i + channel]) > tolerance;
        };
        differing += differs(0) || differs(1) || differs(2);
    }
    return 4.0 * double(differing) / double(a.rgba.size());
}

} // namespace hg::test
