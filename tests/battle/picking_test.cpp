// Picks against rays that are cast in double precision at boxes and the ground's formula.
#include "battle/field.h"
#include "battle/hills.h"

#include <highground/picking.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace hg::test {
namespace {

std::vector<Pick> answers(View& view, Scene& scene, const Shot& shot, const std::vector<PickQuery>& queries) {
    for (size_t i = 0; i < queries.size(); ++i) {
        view.pick(queries[i]);
        if ((i + 1) % max_picks_per_frame == 0 || i + 1 == queries.size()) view.render(scene, shot);
    }
    view.wait();
    return view.take_picks();
}

Pick answer(Field& field, const PickQuery& query) {
    View view = renderer().create_view();
    return answers(view, field.scene, field.shot, {query}).at(0);
}

dvec3 eye_of(const Shot& shot) {
    return {shot.camera.eye.x, shot.camera.eye.y, shot.camera.eye.z};
}

/// For a square picture.
dvec3 ray_through(const Shot& shot, Vec2 pixel) {
    const Position target = shot.camera.target;
    const dvec3 forward = glm::normalize(dvec3(target.x, target.y, target.z) - eye_of(shot));
    const dvec3 right = glm::normalize(glm::cross(forward, dvec3(0, 1, 0)));
    const dvec2 aside =
        (2.0 * dvec2(pixel.x, pixel.y) / double(shot.size.height) - 1.0) * std::tan(shot.camera.fov_y / 2.0);
    return glm::normalize(forward + aside.x * right + aside.y * glm::cross(forward, right));
}

struct Block {
    dvec3 foot;
    double yaw;
    dvec3 size;
    UnitId unit;
    PropId prop;

    /// The slab test.
    double hit_m(dvec3 origin, dvec3 direction) const {
        const auto local = [&](dvec3 v) {
            return dvec3(std::cos(yaw) * v.x - std::sin(yaw) * v.z, v.y, std::sin(yaw) * v.x + std::cos(yaw) * v.z);
        };
        const dvec3 from = local(origin - foot) - dvec3(0, size.y / 2, 0), along = local(direction);
        const dvec3 a = (-size / 2.0 - from) / along, b = (size / 2.0 - from) / along;
        const dvec3 enter = glm::min(a, b), leave = glm::max(a, b);
        const double first = std::max({enter.x, enter.y, enter.z});
        return first > 0 && first <= std::min({leave.x, leave.y, leave.z}) ? first : double(infinity);
    }
};

double ground_hit_m(dvec3 origin, dvec3 direction) {
    for (int step = 0; step < 20'000; ++step) {
        const dvec3 at = origin + 0.02 * step * direction;
        if (at.y < hills(at.x, at.z)) return 0.02 * step;
    }
    return infinity;
}

/// Towers as props, and tanks that are half-way between two ticks.
std::vector<Block> scatter(Field& field) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> place(70, 190), turn(-1, 1);
    std::vector<Block> blocks;
    std::vector<UnitId> tanks = field.scene.add_units(field.tank, 300);
    for (size_t i = 0; i < tanks.size() + 8; ++i) {
        const double x = place(random), z = place(random);
        Block& block = blocks.emplace_back(Block{{x, hills(x, z) - 0.5, z}, turn(random), {4, 3, 4}});
        if (i < tanks.size()) {
            block.unit = tanks[i];
            continue;
        }
        block.size = {12, 40, 12};
        const PropDesc tower{field.tower, {x, block.foot.y, z}, Rotation::from_yaw(float(block.yaw))};
        block.prop = field.scene.add_props({&tower, 1}).front();
    }
    for (const double time_s : {0, 2}) {
        for (const Block& block : std::span(blocks).first(tanks.size())) {
            const Position position{block.foot.x + 5 * (time_s - 1), block.foot.y, block.foot.z};
            const auto yaw = float(block.yaw);
            field.scene.submit_tick(time_s, {.count = 1, .ids = &block.unit, .positions = &position, .yaws = &yaw});
        }
    }
    field.shot.time_s = 1;
    return blocks;
}

TEST(Picking, AgreesWithRayCastsInBothShadingModes) {
    Field field(hilly_map());
    const std::vector<Block> blocks = scatter(field);
    field.shot.camera = Camera::orbit({128, 0, 128}, 130, 0.4f, 0.75f);
    field.shot.settings.shadows = false;
    field.shot.settings.lod_error_px = 0.25f;

    std::mt19937 random(2);
    for (const auto& [shading, count] : {std::pair(Shading::Automatic, 448), std::pair(Shading::Forward, 64)}) {
        field.shot.settings.shading = shading;
        std::vector<PickQuery> queries(static_cast<size_t>(count));
        for (PickQuery& query : queries) query.pixel = {float(random() % 256) + 0.5f, float(random() % 256) + 0.5f};
        View view = renderer().create_view();
        const std::vector<Pick> picks = answers(view, field.scene, field.shot, queries);
        ASSERT_EQ(picks.size(), queries.size());

        int wrong = 0, units = 0, props = 0;
        for (size_t i = 0; i < picks.size(); ++i) {
            const dvec3 origin = eye_of(field.shot), direction = ray_through(field.shot, queries[i].pixel);
            const double ground_m = ground_hit_m(origin, direction);
            Block nearest{};
            double nearest_m = ground_m;
            for (const Block& block : blocks) {
                if (block.hit_m(origin, direction) < nearest_m) nearest_m = (nearest = block).hit_m(origin, direction);
            }
            const auto is_at = [&](const std::optional<Position>& at, double along_m) {
                return at && glm::distance(dvec3(at->x, at->y, at->z), origin + along_m * direction) < 0.3;
            };
            wrong += picks[i].unit != nearest.unit || picks[i].prop != nearest.prop ||
                     !is_at(picks[i].ground, ground_m) || !is_at(picks[i].surface, nearest_m);
            units += bool(nearest.unit);
            props += bool(nearest.prop);
        }
        EXPECT_LE(wrong, count / 200);
        EXPECT_GT(std::min(units, props), count / 20);
    }
}

TEST(Picking, BoxesAndLassosAgreeWithBruteForce) {
    Field field;
    const std::vector<UnitId> ids = field.scene.add_units(field.tank, 20'000);
    std::vector<Position> positions;
    std::vector<uint8_t> teams;
    std::mt19937 random(3);
    for (size_t i = 0; i < ids.size(); ++i) {
        positions.push_back({double(random() % 4096) / 8 - 128, 0, double(random() % 4096) / 8 - 128});
        teams.push_back(uint8_t(i % 3));
    }
    field.scene.submit_tick(0, {ids.size(), ids.data(), positions.data(), {}, {}, {}, teams.data()});
    field.shot.camera = Camera::orbit({128, 0, 128}, 120, 0.3f, 0.6f);
    field.shot.settings.shadows = false;

    // The lasso is the box without a notch in its upper side.
    const PickQuery box = PickQuery::box({230, 200}, {20, 30});
    const PickQuery lasso{.lasso = {{20, 30}, {60, 30}, {125, 95}, {190, 30}, {230, 30}, {230, 200}, {20, 200}},
                          .teams = 0b101};
    std::vector<UnitId> in_box, in_lasso;
    for (size_t i = 0; i < ids.size(); ++i) {
        const std::optional<Vec2> at =
            field.shot.camera.project({positions[i].x, 1.5, positions[i].z}, field.shot.size);
        if (!at || at->x < 20 || at->x > 230 || at->y < 30 || at->y > 200) continue;
        in_box.push_back(ids[i]);
        if (teams[i] != 1 && at->y > 95 - std::abs(at->x - 125)) in_lasso.push_back(ids[i]);
    }
    View view = renderer().create_view();
    const std::vector<Pick> picks = answers(view, field.scene, field.shot, {box, lasso});
    EXPECT_GT(in_lasso.size(), 100u);
    EXPECT_EQ(picks.at(0).units, in_box);
    EXPECT_EQ(picks.at(1).units, in_lasso);
}

TEST(Picking, ARadiusFindsAUnitOfOnePixelBeforeAProp) {
    Field field;
    const ModelId speck = field.scene.add_model(make_box({0.7f, 0.7f, 0.7f}));
    const UnitId unit = field.put(speck, {100.5, 0, 100.5}, 0);
    const PropId tower = field.scene.add_props(std::array{PropDesc{field.tower, {110, 0, 100}}}).front();
    field.still();
    ASSERT_EQ(field.stats.splats, 1u);

    EXPECT_EQ(answer(field, {.pixel = {100.5f, 100.5f}}).unit, unit);
    EXPECT_EQ(answer(field, {.pixel = {105.5f, 100.5f}, .radius_px = 5}).unit, unit);
    const Pick beyond = answer(field, {.pixel = {105.5f, 100.5f}, .radius_px = 4.9f});
    EXPECT_FALSE(beyond.unit);
    EXPECT_EQ(beyond.prop, tower);
}

TEST(Picking, TakesTheTopmostIconWhileIconsShow) {
    Field field;
    const UnitId scout = field.put(field.scout, {100, 0, 100}, 0), tank = field.put(field.tank, {106, 0, 100}, 1);
    field.scene.set_symbols(field.scout, {IconShape::Square, 9});
    field.scene.set_symbols(field.tank, {IconShape::Circle, 1});
    EXPECT_EQ(answer(field, {.pixel = {104.5f, 100.5f}}).unit, scout);
    EXPECT_EQ(answer(field, {.pixel = {110.5f, 100.5f}}).unit, tank);
    field.shot.settings.icons = false;
    EXPECT_EQ(answer(field, {.pixel = {104.5f, 100.5f}}).unit, tank);
    EXPECT_FALSE(answer(field, {.pixel = {110.5f, 100.5f}}).unit);
}

TEST(Picking, FollowsAnAnimatedJoint) {
    const std::array<Vec3, 3> corners{{{-10, 2, 0}, {0, 2, 30}, {10, 2, 0}}};
    const std::array<uint32_t, 3> indices{0, 1, 2};
    const JointPose rest, turned{.rotation = Rotation::from_yaw(pi / 2)};
    Field field;
    const UnitId unit = field.put(
        field.scene.add_model(Model({.meshes = {{.vertex_count = 3, .positions = corners.data(), .indices = indices}},
                                     .joints = {{"arm"}},
                                     .clips = {{{"swing", 1, false}, {rest, turned}}}})),
        {128, 0, 128}, 0);
    const ClipPlay swing{.clip = 0};
    field.scene.submit_tick(0, {.count = 1, .ids = &unit, .clips = &swing});

    const PickQuery south{.pixel = {128, 150}}, south_east{.pixel = {144, 144}};
    EXPECT_EQ(answer(field, south).unit, unit);
    EXPECT_FALSE(answer(field, south_east).unit);
    field.shot.time_s = 0.5;
    EXPECT_FALSE(answer(field, south).unit);
    EXPECT_EQ(answer(field, south_east).unit, unit);
}

TEST(Picking, MeetsTheSeaAboveTheGround) {
    Field field(make_map({64, 64}, 4, [](double, double) { return -15; }, 0));
    field.shot.settings.reflections = false;
    const Pick pick = answer(field, {.pixel = {50, 50}});
    EXPECT_NEAR(pick.surface.value_or(Position{0, 9, 0}).y, 0, 0.01);
    EXPECT_NEAR(pick.ground.value_or(Position{}).y, -15, 0.01);
}

TEST(Picking, AnswersWithOneFrameAndNamesUnitsAsOfThatFrame) {
    Field field;
    const UnitId old = field.put(field.tank, {100, 0, 100}, 0);
    View view = renderer().create_view();
    view.pick({.pixel = {100, 100}, .tag = 7});
    view.pick({.pixel = {-50, 9000}, .radius_px = 3, .tag = 8});
    EXPECT_TRUE(view.take_picks().empty());
    view.render(field.scene, field.shot);
    field.scene.remove_units({&old, 1});
    ASSERT_EQ(field.put(field.tank, {100, 0, 100}, 0).index, old.index);

    std::vector<Pick> picks;
    while (picks.empty()) picks = view.take_picks();
    ASSERT_EQ(picks.size(), 2u);
    EXPECT_EQ(picks[0].unit, old);
    EXPECT_EQ(picks[0].tag, 7u);
    EXPECT_FALSE(picks[1].unit || picks[1].surface);
    EXPECT_TRUE(view.take_picks().empty());
}

TEST(Picking, RefusesBadInput) {
    View view = renderer().create_view();
    EXPECT_THROW(view.pick({.pixel = {NAN, 0}}), Error);
    EXPECT_THROW(view.pick({.radius_px = max_pick_radius_px + 1}), Error);
    EXPECT_THROW(view.pick(PickQuery::box({0, 0}, {infinity, 1})), Error);
    EXPECT_THROW(view.pick({.lasso = std::vector<Vec2>(max_lasso_points + 1)}), Error);
    for (size_t i = 0; i < max_picks_per_frame; ++i) view.pick({});
    EXPECT_THROW(view.pick({}), Error);
}

} // namespace
} // namespace hg::test
