// A frame with a hidden enemy must equal the frame without it. Each test then looks as a spectator, or sends a scout,
// to show that there was something to hide.
#include "battle/field.h"

#include <highground/overlays.hpp>
#include <highground/picking.hpp>

#include <gtest/gtest.h>

namespace hg::test {
namespace {

/// The scout sees as far east as x = 128, and all beyond is explored, so that a leak would not be lost in black.
const Position lookout{78, 0, 128}, hideout{145, 0, 128};

struct Ambush : Field {
    explicit Ambush(const Map& map = flat_map()) : Field(map), watcher(put(scout, lookout, 0)) {}

    void start_fog() { scene.set_fog(FogDesc{.cells = 128, .starts_explored = true}); }

    Picture as_spectator() {
        shot.settings.fog = false;
        Picture picture = still();
        shot.settings.fog = true;
        return picture;
    }

    /// What `give_away` adds must show to a spectator, on top of what `prepare` added.
    void expect_hidden(const std::function<void()>& prepare, const std::function<void()>& give_away) {
        start_fog();
        const Picture empty = still();
        prepare();
        const Picture prepared = as_spectator();
        give_away();
        EXPECT_EQ(differing_pixels(still(), empty), 0);
        EXPECT_GT(differing_pixels(as_spectator(), prepared), 3);
    }

    void expect_hidden(const std::function<void()>& give_away) {
        expect_hidden([] {}, give_away);
    }

    /// In stills, and in a live view with its cached shadows and minimap.
    void expect_waits(const std::function<void()>& edit) {
        shot.minimap = Minimap{.size = {64, 64}};
        shot.time_s = 10;
        start_fog();
        View view = renderer().create_view();
        const auto live = [&] {
            for (int frame = 0; frame < 2; ++frame) view.render(scene, shot);
            return view.read_picture();
        };
        const Picture before = still(), live_before = live(), plain_before = as_spectator();
        edit();
        EXPECT_EQ(differing_pixels(still(), before), 0);
        EXPECT_EQ(differing_pixels(live(), live_before), 0);
        EXPECT_GT(stats.waiting_edits, 0u);

        move(watcher, hideout);
        still();
        EXPECT_EQ(stats.waiting_edits, 0u);
        move(watcher, lookout);
        EXPECT_GT(differing_pixels(as_spectator(), plain_before), 20);
    }

    /// At the hideout, with a radius, and in a box around it.
    std::vector<Pick> pick_hideout() {
        View view = renderer().create_view();
        view.pick({.pixel = {145, 128}, .radius_px = 20});
        view.pick(PickQuery::box({130, 0}, {256, 256}));
        view.render(scene, shot);
        view.wait();
        return view.take_picks();
    }

    SystemDesc effect(ParticleShape shape) {
        const EmitterDesc emitter{.shape = shape, .width_m = {40}, .color = {{0, {1, 0.2f, 0}}}, .glow = {{0, 1}}};
        return {.effect = scene.add_effect({.emitters = {emitter}}), .position = hideout, .time_s = -0.5};
    }

    UnitId watcher;
};

Map sea_map() {
    return make_map({64, 64}, 4, [](double, double) { return -15; }, 0);
}

TEST(Leaks, NoUnitOrShadow) {
    Ambush field;
    field.expect_hidden([&] { field.put(field.tower, hideout, 1); });
    const Picture seen = field.as_spectator();
    EXPECT_LT(color_at(seen, 110, 128)[0], color_at(seen, 110, 100)[0] - 20) << "its shadow falls into sight";
}

TEST(Leaks, NoReflection) {
    Ambush field(sea_map());
    field.shot.camera = {.eye = {40, 25, 128}, .target = hideout};
    field.expect_hidden([&] { field.put(field.tower, hideout, 1); });
    const Picture mirrored = field.as_spectator();
    field.shot.settings.reflections = false;
    EXPECT_GT(differing_pixels(field.as_spectator(), mirrored), 100);
}

TEST(Leaks, NoWake) {
    Ambush field(sea_map());
    field.shot.time_s = 6;
    field.expect_hidden([&] {
        const UnitId ship = field.put(field.scene.add_model(make_box({0.01f, 0.01f, 0.01f})), hideout, 1);
        for (int tick = 0; tick <= 6; ++tick) field.scene.sail(tick, std::array{Ship{ship, {136, 80.0 + 10 * tick}}});
    });
}

TEST(Leaks, NoLamp) {
    for (const bool is_carried : {false, true}) {
        Ambush field;
        UnitId enemy;
        field.expect_hidden([&] { enemy = field.put(field.tank, hideout, 1); },
                            [&] {
                                const LampDesc carried{.position = {-30, 6, 0}, .range_m = 60, .unit = enemy};
                                const LampDesc standing{.position = {145, 6, 128}, .range_m = 60};
                                field.scene.add_lamps({is_carried ? &carried : &standing, 1});
                            });
    }
}

TEST(Leaks, NoParticle) {
    Ambush field;
    field.expect_hidden([&] {
        SystemDesc smoke = field.effect(ParticleShape::Billboard);
        smoke.position.y = 30;
        field.scene.start_system(smoke);
    });
}

TEST(Leaks, NoParticleOnAUnit) {
    Ambush field;
    SystemDesc smoke = field.effect(ParticleShape::Billboard);
    smoke.position = {-30, 30, 0};
    field.expect_hidden([&] { smoke.unit = field.put(field.tank, hideout, 1); },
                        [&] { field.scene.start_system(smoke); });
}

TEST(Leaks, NoTrailOfTheWayThatAnEnemyCame) {
    Ambush field;
    field.start_fog();
    const UnitId enemy = field.put(field.tank, {200, 0, 128}, 1);
    field.shot.time_s = 4;
    const Picture before = field.still();

    EmitterDesc smoke{.count = 64, .width_m = {12}, .color = {{0, {1, 0.2f, 0}}}, .glow = {{0, 1}}};
    smoke.life_s = {4};
    smoke.left_behind = true;
    const EffectId trail = field.scene.add_effect({.emitters = {smoke}, .loops = true});
    field.scene.start_system({.effect = trail, .position = {0, 8, 0}, .unit = enemy});
    for (int second = 1; second <= 4; ++second) {
        const Position place{200 - 23.0 * second, 0, 128};
        field.scene.submit_tick(second, {.count = 1, .ids = &enemy, .positions = &place});
        field.still();
    }
    const Picture after = field.still();
    EXPECT_NE(color_at(after, 118, 128), color_at(before, 118, 128));
    EXPECT_EQ(color_at(after, 160, 128), color_at(before, 160, 128));
    EXPECT_GT(color_at(field.as_spectator(), 160, 128)[0], color_at(field.as_spectator(), 160, 90)[0] + 20);
}

TEST(Leaks, NoBeam) {
    Ambush field;
    SystemDesc beam = field.effect(ParticleShape::Beam);
    beam.position.y = 20;
    beam.end = Position{90, 20, 128};
    field.expect_hidden([&] { field.scene.start_system(beam); });
}

TEST(Leaks, NoTrack) {
    Ambush field;
    SystemDesc track = field.effect(ParticleShape::Track);
    track.end = Position{145, 0, 190};
    field.expect_hidden([&] { field.scene.start_system(track); });
}

TEST(Leaks, NoIcon) {
    Ambush field;
    field.expect_hidden([&] { field.put(field.tank, hideout, 1); },
                        [&] { field.scene.set_symbols(field.tank, {.icon = IconShape::Square}); });
}

TEST(Leaks, NoBar) {
    Ambush field;
    field.expect_hidden([&] { field.put(field.tower, hideout, 1); },
                        [&] { field.scene.set_symbols(field.tower, {.bars = Bars::Always}); });
}

TEST(Leaks, NoMinimapDot) {
    Ambush field;
    field.shot.minimap = Minimap{.size = {256, 256}};
    field.expect_hidden([&] { field.put(field.tank, hideout, 1); });
}

TEST(Leaks, NoPick) {
    Ambush field;
    field.start_fog();
    field.scene.set_symbols(field.tank, {.icon = IconShape::Square});
    const UnitId enemy = field.put(field.tank, hideout, 1);
    const std::vector<Pick> hidden = field.pick_hideout();
    EXPECT_FALSE(hidden.at(0).unit);
    EXPECT_NEAR(hidden.at(0).surface.value_or(Position{0, 9, 0}).y, 0, 0.01);
    EXPECT_TRUE(hidden.at(1).units.empty());

    field.shot.settings.fog = false;
    const std::vector<Pick> seen = field.pick_hideout();
    EXPECT_EQ(seen.at(0).unit, enemy);
    EXPECT_EQ(seen.at(1).units, std::vector{enemy});
}

TEST(Leaks, NoPickOfAPropOnUnexploredGround) {
    Ambush field;
    field.scene.add_props(std::array{PropDesc{field.tower, hideout}});
    field.scene.set_fog(FogDesc{.cells = 128});
    field.still();
    EXPECT_FALSE(field.pick_hideout().at(0).prop);

    field.move(field.watcher, {110, 0, 128});
    field.still();
    EXPECT_TRUE(field.pick_hideout().at(0).prop);
}

TEST(Leaks, NoPickOrOverlayTellsThatARememberedBuildingIsGone) {
    Ambush field;
    field.start_fog();
    field.scene.set_sight(field.tower, {.is_remembered = true});
    const UnitId building = field.put(field.tower, hideout, 1);
    Overlays overlays;
    overlays.set_outlines(std::array{Outline{building}});
    overlays.set_rings(0, std::array{Ring{.radius_m = 40, .unit = building}});
    field.shot.overlays = &overlays;
    field.move(field.watcher, {125, 0, 128});
    field.still();
    field.move(field.watcher, lookout);
    const Picture before = field.still();

    field.scene.remove_units({&building, 1});
    EXPECT_EQ(differing_pixels(field.still(), before), 0);
    EXPECT_EQ(field.pick_hideout().at(0).unit, building);
}

TEST(Leaks, NoOverlayOnAUnit) {
    using Show = std::function<void(Overlays&, const Ambush&, UnitId)>;
    const std::vector<Show> shows{
        [](Overlays& overlays, const Ambush&, UnitId enemy) { overlays.set_selection({&enemy, 1}); },
        [](Overlays& overlays, const Ambush&, UnitId enemy) { overlays.set_outlines(std::array{Outline{enemy}}); },
        [](Overlays& overlays, const Ambush& field, UnitId) { overlays.set_silhouettes({&field.tank, 1}); },
        [](Overlays& overlays, const Ambush&, UnitId enemy) { overlays.set_rings(0, std::array{Ring{{}, 40, enemy}}); },
        [](Overlays& overlays, const Ambush& field, UnitId enemy) {
            overlays.set_paths(std::array{Path{.from = field.watcher, .to = enemy, .waypoints = true}});
        },
    };
    for (const Show& show : shows) {
        Ambush field;
        Overlays overlays;
        field.shot.overlays = &overlays;
        field.shot.settings.icon_px = 6;
        field.scene.add_props(std::array{PropDesc{field.tower, {151, 0, 128}}});
        UnitId enemy;
        field.expect_hidden([&] { enemy = field.put(field.tank, hideout, 1); }, [&] { show(overlays, field, enemy); });
    }
}

TEST(EditsUnderFog, AnAddedPropWaits) {
    Ambush field;
    field.expect_waits([&] { field.scene.add_props(std::array{PropDesc{field.tower, hideout}}); });
}

TEST(EditsUnderFog, AFelledOrRemovedPropStands) {
    for (const bool topples : {false, true}) {
        Ambush field;
        const std::vector<PropId> tree = field.scene.add_props(std::array{PropDesc{field.tower, hideout}});
        field.expect_waits(
            [&] { topples ? field.scene.topple_props(tree, {200, 128}, 0) : field.scene.remove_props(tree); });
    }
}

TEST(EditsUnderFog, ACraterWaits) {
    Ambush field;
    field.expect_waits([&] { field.scene.raise_ground({{150, 128}, 15}, -6); });
}

TEST(EditsUnderFog, PaintWaits) {
    const std::vector<float> heights(size_t(65) * 65);
    Ambush field(Map(MapDesc{.samples = {65, 65},
                             .heights_m = heights,
                             .cell_m = 4,
                             .layers = {{.name = "red", .tint = {0.6f, 0.1f, 0.1f}}, {.name = "white"}}}));
    field.scene.paint_ground({{128, 128}, 500, 0.9f}, 1);
    field.expect_waits([&] { field.scene.paint_ground({{150, 128}, 15}, 0); });
}

TEST(EditsUnderFog, RoadsPadsAndDecalsWait) {
    Ambush field;
    const std::vector<DecalId> old =
        field.scene.add_decals(std::array{DecalDesc{.centre = {170, 110}, .size_m = {9, 9}}});
    field.expect_waits([&] {
        field.scene.add_road({.points = {{155, 100}, {155, 160}}});
        field.scene.add_pad({.centre = {175, 140}, .height_m = 2});
        field.scene.add_decals(std::array{DecalDesc{.centre = {140, 128}, .size_m = {9, 9}}});
        field.scene.remove_decals(old);
    });
}

TEST(EditsUnderFog, ARoadShowsOnlyAsFarAsItIsSeen) {
    Ambush field;
    field.start_fog();
    const Picture before = field.still();
    field.scene.add_road({.points = {{40, 128}, {250, 128}}});
    const Picture after = field.still();
    EXPECT_NE(color_at(after, 110, 128), color_at(before, 110, 128));
    EXPECT_EQ(color_at(after, 190, 128), color_at(before, 190, 128));
}

TEST(EditsUnderFog, TheGroundEndsUpAsWithoutFog) {
    Ambush fogged, plain;
    fogged.start_fog();
    fogged.still();
    for (Ambush* field : {&fogged, &plain}) {
        field->scene.raise_ground({{150, 128}, 15}, -6);
        field->scene.flatten_ground({{135, 128}, 20}, 3);
        field->scene.raise_ground({{200, 128}, 15}, 4);
    }
    EXPECT_EQ(fogged.scene.ground_height({200, 128}), 0);
    fogged.scene.set_fog({});
    for (int x = 110; x < 220; x += 4)
        EXPECT_EQ(fogged.scene.ground_height({double(x), 128}), plain.scene.ground_height({double(x), 128})) << x;
}

} // namespace
} // namespace hg::test
