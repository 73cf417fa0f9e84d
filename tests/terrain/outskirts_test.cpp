#include "api/import/outskirts.h"

#include "api/state.h"
#include "support/probes.h"

#include <gtest/gtest.h>

namespace hg::test {
namespace {

/// A slope of 400 m whose western half is wooded, and whose eastern half is strewn with stones.
Map half_wooded_map(std::optional<float> water_level_m = {}) {
    content::Map map = *make_map({50, 50}, 8, [](double x, double) { return x / 10; }, water_level_m).content();
    map.prop_kinds = {{.model = make_box({2, 9, 2}, {.foliage = true}).content()},
                      {.model = make_box({1, 1, 1}).content()}};
    for (int z = 4; z < 400; z += 8)
        for (int x = 4; x < 400; x += 8) map.props.push_back({x < 200 ? 0u : 1u, {x, x / 10.0, z}});
    return Map(std::make_shared<content::Map>(std::move(map)));
}

std::vector<dvec3> feet_beyond(const Scene& scene) {
    std::vector<dvec3> feet;
    for (const PropId prop : scene.find_props({200, 200}, 2000)) {
        const dvec3 foot = scene.state().world.props.position(prop);
        if (std::max(std::abs(foot.x - 200), std::abs(foot.z - 200)) > 200) feet.push_back(foot);
    }
    return feet;
}

TEST(Outskirts, ContinueTheWoodsOnTheGroundThatIsDrawn) {
    Scene scene = renderer().create_scene(half_wooded_map());
    stages::Outskirts().update(scene, {});
    const std::vector<dvec3> feet = feet_beyond(scene);
    ASSERT_GT(feet.size(), 1250u);
    EXPECT_TRUE(std::ranges::all_of(feet, [](dvec3 foot) { return foot.y < 22; })) << "the stones' half has trees";

    for (const dvec3 foot : {feet.front(), feet[feet.size() / 2], feet.back()}) {
        Shot shot{.camera = Camera::orbit({foot.x, foot.y, foot.z}, 50, 0, 1.5f), .size = {33, 33}};
        shot.settings.props = shot.settings.shadows = false;
        EXPECT_NEAR(value_at(render_layer(scene, shot, Layer::Depth), 16, 16), 50, 0.3);
    }
}

TEST(Outskirts, GoWithTheLandBeyondTheEdges) {
    Scene scene = renderer().create_scene(half_wooded_map());
    stages::Outskirts outskirts;
    for (const bool is_plain : {false, true, false}) {
        scene.set_daylight({.plain = is_plain ? std::optional(PlainLight()) : std::nullopt});
        outskirts.update(scene, {});
        EXPECT_EQ(feet_beyond(scene).empty(), is_plain);
    }
    EXPECT_EQ(scene.state().world.models.size(), 2u) << "they are the map's own models";

    Scene island = renderer().create_scene(half_wooded_map(50));
    stages::Outskirts().update(island, {});
    EXPECT_TRUE(feet_beyond(island).empty());
    island.raise_ground({.centre = {400, 200}, .radius_m = 100}, 80);
    stages::Outskirts().update(island, {});
    EXPECT_FALSE(feet_beyond(island).empty()) << "land now reaches the edge";
}

} // namespace
} // namespace hg::test
