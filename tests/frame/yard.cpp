#include "frame/yard.h"

#include <algorithm>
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

} // namespace hg::test
