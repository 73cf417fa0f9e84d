// A seeded random walk over the API, with a wild value now and then. Each call must work or throw Error, and each
// picture must be finite. HIGHGROUND_WALK=SEED,STEPS takes another walk, and prints its steps.
#include "api/state.h"
#include "reliability/toys.h"
#include "render/terrain/patches.h"

#include <highground/camera_controller.hpp>
#include <highground/overlays.hpp>
#include <highground/picking.hpp>
#include <highground/skin.hpp>

#include <gmock/gmock.h>

#include <chrono>
#include <random>
#include <sstream>

namespace hg::test {
namespace {

class Dice {
public:
    explicit Dice(uint32_t seed) : random_(seed) {}

    bool one_in(uint32_t count) { return random_() % count == 0; }

    float real(float low, float high) {
        constexpr float wild[] = {NAN, INFINITY, -INFINITY, 0, -1, 1e-30f, 1e30f, -1e30f, 3e38f, 1e5f, -1e6f};
        if (one_in(40)) return wild[random_() % std::size(wild)];
        return low + (high - low) * float(random_() % 4096) / 4096;
    }

    int whole(int low, int high) {
        constexpr int wild[] = {-1, 0, 1 << 20, INT32_MAX, INT32_MIN};
        return one_in(30) ? wild[random_() % std::size(wild)] : low + int(random_() % uint32_t(high - low + 1));
    }

    template <typename Enum> Enum choice(Enum last) { return Enum(random_() % (uint32_t(last) + 1)); }

    MapPoint point() { return {real(60, 200), real(60, 200)}; }
    Position position() { return {real(60, 200), real(-5, 20), real(60, 200)}; }
    Vec2 pair(float low, float high) { return {real(low, high), real(low, high)}; }
    Vec3 direction() { return {real(-1, 1), real(-1, 1), real(-1, 1)}; }
    Rotation rotation() { return {real(-1, 1), real(-1, 1), real(-1, 1), real(-1, 1)}; }
    Color color() { return {real(0, 1), real(0, 1), real(0, 1), real(0, 1)}; }
    Brush brush() { return {point(), real(1, 30), real(0, 1)}; }
    UiRect rect() { return {real(-8, 64), real(-8, 48), real(0, 40), real(0, 40)}; }

    /// Lists keep what was removed, so some of these are stale; a few are made up.
    template <typename Handle> Handle any(const std::vector<Handle>& known) {
        if (known.empty() || one_in(30)) return {uint32_t(random_() % 9), uint32_t(random_() % 3)};
        return known[known.size() - 1 - random_() % std::min<size_t>(known.size(), 12)];
    }

    template <typename Make> auto some(Make make) {
        std::vector<decltype(make())> items;
        for (size_t count = random_() % 4; count > 0; --count) items.push_back(make());
        return items;
    }

    template <typename Handle> std::vector<Handle> some_of(const std::vector<Handle>& known) {
        return some([&] { return any(known); });
    }

    template <typename Make> auto maybe(Make make) { return one_in(2) ? std::optional(make()) : std::nullopt; }

private:
    std::mt19937 random_;
};

template <typename Handle> void keep(std::vector<Handle>& known, const std::vector<Handle>& added) {
    known.insert(known.end(), added.begin(), added.end());
}

struct Walk {
    using Calls = std::map<std::string, std::function<void()>>;

    Dice dice;
    Renderer& owner = renderer();
    Scene scene = owner.create_scene(make_shoals());
    View view = owner.create_view();
    Canvas canvas{1};
    Overlays overlays{1};
    CameraController controller{CameraGround::of(scene), {64, 48}};
    const Font font = plain_font();
    const Sprite sprite{Picture{{2, 2}, std::vector<uint8_t>(16, 200)}};
    double now_s = 0;

    // These come first, since each new kind of model costs new pipelines.
    std::vector<ModelId> models{scene.add_model(make_box({4, 4, 4})), scene.add_model(make_jointed_model())};
    std::vector<EffectId> effects{
        scene.add_effect({.emitters = {{.count = 8, .speed_mps = {1, 5}}}, .light = EffectLight()})};
    std::vector<UnitId> units;
    std::vector<PropId> props;
    std::vector<LampId> lamps;
    std::vector<SystemId> systems;
    std::vector<DecalKindId> kinds{{}};
    std::vector<DecalId> decals;
    std::vector<PondId> ponds;

    double time() { return now_s + dice.real(-1, 1); }
    UnitId unit_or_none() { return dice.one_in(2) ? dice.any(units) : UnitId(); }
    MapGrid grid() { return {dice.point(), dice.real(1, 9), {dice.whole(2, 2), 2}}; }

    void tick() {
        struct Row {
            UnitId id;
            Position position;
            Rotation rotation;
            uint8_t team;
            Aim aim;
            ClipPlay clip;
            float share;
            bool flag;
        };
        const std::vector<Row> rows = dice.some([&] {
            return Row{dice.any(units),
                       dice.position(),
                       dice.rotation(),
                       uint8_t(dice.whole(0, 2)),
                       {dice.real(-3, 3), dice.real(-1, 1)},
                       {dice.whole(-1, 0), time(), dice.real(-2, 2), dice.real(0, 1), dice.real(0, 1)},
                       dice.real(0, 1),
                       dice.one_in(4)};
        });
        const auto column = [&]<typename T>(T Row::* field) {
            return dice.one_in(2) ? Column<T>(rows.data(), field) : Column<T>();
        };
        scene.submit_tick(time(), {rows.size(),
                                   {rows.data(), &Row::id},
                                   {rows.data(), &Row::position},
                                   {},
                                   column(&Row::rotation),
                                   {},
                                   column(&Row::team),
                                   column(&Row::flag),
                                   column(&Row::aim),
                                   column(&Row::clip),
                                   column(&Row::share),
                                   column(&Row::share),
                                   column(&Row::share),
                                   column(&Row::flag)});
    }

    Shot shot() {
        now_s += 0.1;
        Shot shot{.camera = dice.one_in(3) ? controller.camera()
                                           : Camera::orbit(dice.position(), dice.real(1, 300), dice.real(-4, 4),
                                                           dice.real(-0.5f, 1.6f)),
                  .time_s = time(),
                  .size = {dice.whole(1, 64), dice.whole(1, 48)},
                  .canvas = &canvas,
                  .overlays = &overlays};
        if (dice.one_in(4)) shot.camera.fov_y = dice.real(0.01f, 3);
        if (dice.one_in(6)) shot.camera.orthographic_size_m = dice.pair(1, 400);
        if (dice.one_in(6)) shot.camera.near_m = dice.real(0.01f, 50);
        if (dice.one_in(6)) shot.camera.shadow_distance_m = dice.real(1, 900);
        if (dice.one_in(4)) shot.team = dice.whole(0, 2);
        if (dice.one_in(6))
            shot.minimap = {
                dice.whole(-9, 40), dice.whole(-9, 40), {dice.whole(1, 32), dice.whole(1, 32)}, dice.whole(0, 4)};
        Settings& settings = shot.settings;
        for (bool* part : {&settings.terrain, &settings.props, &settings.decals, &settings.water, &settings.effects,
                           &settings.shadows, &settings.lamps, &settings.fog, &settings.culling, &settings.occlusion})
            *part = !dice.one_in(6);
        settings.lod_error_px = dice.real(0, 4);
        settings.shore = dice.one_in(8); // It is slow to settle.
        settings.shadow_size = 256;
        settings.async_compute = dice.one_in(2);
        return shot;
    }

    Calls frame_calls() {
        return {
            {"render", [&] { view.render(scene, shot()); }},
            {"render_still",
             [&] {
                 const Picture picture = owner.render_still(scene, shot(), {.layer = Layer::Radiance});
                 EXPECT_TRUE(std::ranges::all_of(picture.values, [](float value) { return std::isfinite(value); }));
             }},
            {"pick",
             [&] { view.pick({dice.pair(-9, 70), dice.real(0, 9), dice.some([&] { return dice.pair(0, 64); })}); }},
            {"take_picks", [&] { view.take_picks(); }},
            {"read_picture", [&] { view.read_picture(); }},
            {"create_view",
             [&] {
                 if (dice.one_in(4)) view = owner.create_view();
             }},
            {"zoom", [&] { controller.zoom(dice.pair(0, 64), dice.real(0.2f, 5)); }},
            {"drag", [&] { controller.grab(dice.pair(0, 64)), controller.drag(dice.pair(0, 64)); }},
            {"turn", [&] { controller.turn(dice.real(-1, 1), dice.real(-1, 1)); }},
            {"steer", [&] { controller.steer({dice.real(-1, 1), dice.real(-1, 1), dice.real(-1, 1)}); }},
            {"update", [&] { controller.update(dice.real(0, 0.3f)); }},
            {"set_daylight",
             [&] {
                 scene.set_daylight(
                     {.hour = dice.real(0, 24), .weather = {dice.real(0, 1), dice.real(0, 9), dice.pair(-20, 20)}});
             }},
            {"set_team_color", [&] { scene.set_team_color(dice.whole(0, 2), dice.color()); }},
        };
    }

    Calls object_calls() {
        return {
            {"add_props",
             [&] {
                 keep(props, scene.add_props(dice.some([&] {
                     return PropDesc{dice.any(models), dice.position(), dice.rotation(), dice.real(0.2f, 3)};
                 })));
             }},
            {"remove_props", [&] { scene.remove_props(dice.some_of(props)); }},
            {"find_props", [&] { scene.find_props(dice.point(), dice.real(0, 90)); }},
            {"topple_props", [&] { scene.topple_props(dice.some_of(props), dice.point(), time()); }},
            {"add_units",
             [&] {
                 keep(units, scene.add_units(dice.any(models), dice.one_in(30) ? SIZE_MAX : 6, dice.real(0.2f, 3)));
             }},
            {"remove_units", [&] { scene.remove_units(dice.some_of(units)); }},
            {"submit_tick", [&] { tick(); }},
            {"set_joints",
             [&] {
                 const auto pose = [&] { return JointPose{dice.direction(), dice.rotation(), dice.direction()}; };
                 scene.set_joints(
                     dice.some([&] { return JointSetting{dice.any(units), dice.whole(0, 1), dice.maybe(pose)}; }));
             }},
            {"attach_units",
             [&] {
                 scene.attach_units(
                     dice.some([&] { return Attachment{dice.any(units), unit_or_none(), dice.whole(0, 1)}; }));
             }},
            {"joint_position", [&] { scene.joint_position(dice.any(units), dice.whole(0, 1)); }},
            {"add_lamps",
             [&] {
                 const auto cone = [&] {
                     return LampCone{dice.direction(), dice.real(0, 0.5f), dice.real(0.5f, 1.5f)};
                 };
                 keep(lamps, scene.add_lamps(dice.some([&] {
                     return LampDesc{dice.position(),  dice.color(), dice.real(1, 40),
                                     dice.maybe(cone), false,        unit_or_none()};
                 })));
             }},
            {"change_lamps",
             [&] {
                 const LampId lamp = dice.any(lamps);
                 const Position position = dice.position();
                 const Vec3 direction = dice.direction();
                 const Color color = dice.color();
                 const float range_m = dice.real(1, 40);
                 scene.change_lamps({1, &lamp, &position, &direction, &color, &range_m});
             }},
            {"remove_lamps", [&] { scene.remove_lamps(dice.some_of(lamps)); }},
            {"add_effect",
             [&] {
                 effects.push_back(scene.add_effect({.emitters = {{.shape = dice.choice(ParticleShape::Dome),
                                                                   .count = dice.whole(1, 9),
                                                                   .life_s = {dice.real(0.1f, 3)},
                                                                   .direction = dice.direction(),
                                                                   .speed_mps = {dice.real(0, 9)},
                                                                   .drag_per_s = dice.real(0, 2),
                                                                   .path = dice.choice(ParticlePath::Trail),
                                                                   .width_m = {dice.real(0.1f, 9)},
                                                                   .aspect = dice.real(0.5f, 2),
                                                                   .brightness = {dice.real(0, 2)}}},
                                                     .loops = dice.one_in(3)}));
             }},
            {"start_systems",
             [&] {
                 keep(systems, scene.start_systems(dice.some([&] {
                     return SystemDesc{dice.any(effects),  dice.position(),    time(),        dice.rotation(),
                                       dice.real(0.5f, 3), dice.real(0.1f, 3), dice.color(),  0,
                                       dice.position(),    dice.real(0, 9),    unit_or_none()};
                 })));
             }},
            {"stop_systems", [&] { scene.stop_systems(dice.some_of(systems), time()); }},
            {"remove_systems", [&] { scene.remove_systems(dice.some_of(systems)); }},
        };
    }

    Calls land_calls() {
        return {
            {"set_fog",
             [&] {
                 scene.set_fog(dice.maybe([&] {
                     return FogDesc{dice.whole(128, 128), dice.whole(1, 3), dice.whole(0, 1), dice.one_in(2),
                                    dice.real(0, 1)};
                 }));
             }},
            {"set_sight", [&] { scene.set_sight(dice.any(models), {dice.real(0, 90), dice.one_in(2)}); }},
            {"set_sight_grid",
             [&] {
                 scene.set_sight_grid(dice.whole(0, 2),
                                      std::vector(dice.one_in(3) ? 5 : 128 * 128, dice.choice(Sight::Visible)));
             }},
            {"set_allies", [&] { scene.set_allies(dice.whole(0, 2), dice.some([&] { return dice.whole(0, 2); })); }},
            {"sight_at", [&] { scene.sight_at(dice.whole(0, 2), dice.point()); }},
            {"set_symbols",
             [&] {
                 scene.set_symbols(dice.any(models),
                                   {dice.choice(IconShape::Cross), dice.whole(0, 9), dice.choice(Bars::Always)});
             }},
            {"ground_height", [&] { EXPECT_TRUE(std::isfinite(scene.ground_height(dice.point()))); }},
            {"cast_ray", [&] { scene.cast_ray({dice.position(), dice.direction()}); }},
            {"raise_ground", [&] { scene.raise_ground(dice.brush(), dice.real(-5, 5)); }},
            {"flatten_ground", [&] { scene.flatten_ground(dice.brush(), dice.real(-5, 5)); }},
            {"paint_ground", [&] { scene.paint_ground(dice.brush(), size_t(dice.whole(0, 0)), dice.real(0, 1)); }},
            {"set_ground_heights",
             [&] {
                 scene.set_ground_heights(
                     {dice.whole(0, 64), dice.whole(0, 64), {dice.whole(2, 2), 1}, std::array{dice.real(-5, 5), 0.0f}});
             }},
            {"add_decal_kind", [&] { kinds.push_back(scene.add_decal_kind({.glow = dice.real(0, 1)})); }},
            {"add_decals",
             [&] {
                 keep(decals, scene.add_decals(dice.some([&] {
                     return DecalDesc{dice.any(kinds), dice.point(), dice.pair(1, 30), dice.real(-4, 4), dice.color()};
                 })));
             }},
            {"add_road",
             [&] { decals.push_back(scene.add_road({dice.some([&] { return dice.point(); }), dice.real(1, 9)})); }},
            {"add_pad",
             [&] {
                 decals.push_back(scene.add_pad(
                     {dice.point(), dice.pair(1, 30), dice.real(-4, 4), dice.maybe([&] { return dice.real(-5, 5); })}));
             }},
            {"remove_decals", [&] { scene.remove_decals(dice.some_of(decals)); }},
            {"set_sea_wind", [&] { scene.set_sea_wind({dice.real(0, 35), dice.real(-4, 4)}); }},
            {"water_heights", [&] { scene.water_heights(time(), dice.some([&] { return dice.point(); })); }},
            {"sail",
             [&] {
                 scene.sail(time(), dice.some([&] {
                     return Ship{dice.any(units), dice.point(), dice.real(-4, 4), dice.real(2, 30), dice.real(1, 9)};
                 }));
             }},
            {"add_pond",
             [&] {
                 ponds.push_back(scene.add_pond({dice.point(), dice.pair(1, 30), dice.real(-4, 4), dice.real(-5, 9),
                                                 dice.one_in(2), dice.real(0, 1), dice.color()}));
             }},
            {"remove_pond", [&] { scene.remove_pond(dice.any(ponds)); }},
        };
    }

    Calls interface_calls() {
        return {
            {"clear", [&] { canvas.clear(dice.real(0.5f, 2)); }},
            {"rectangle", [&] { canvas.rectangle(dice.rect(), dice.color()); }},
            {"frame", [&] { canvas.frame(dice.rect(), dice.real(0, 4)); }},
            {"line", [&] { canvas.line(dice.pair(0, 64), dice.pair(0, 64), dice.real(0, 4)); }},
            {"sprite",
             [&] {
                 canvas.sprite(dice.one_in(3) ? view.sprite() : sprite, dice.rect(), {dice.color(), dice.real(-4, 4)});
             }},
            {"panel",
             [&] {
                 canvas.panel({sprite, dice.whole(0, 1), 0, 0, dice.whole(0, 1), dice.real(0.5f, 2), dice.one_in(2)},
                              dice.rect());
             }},
            {"text",
             [&] {
                 canvas.text(
                     font, "Tower \xff 12", dice.pair(0, 48),
                     {.size = dice.real(4, 30), .wrap_width = dice.real(0, 60), .outline_width = dice.real(0, 1)});
             }},
            {"triangles",
             [&] {
                 const auto index = [&] { return uint16_t(dice.whole(0, 2)); };
                 canvas.triangles(dice.some([&] { return UiVertex{dice.pair(0, 64), dice.pair(0, 1)}; }),
                                  std::array{index(), index(), index()});
             }},
            {"push_clip", [&] { canvas.push_clip(dice.rect()); }},
            {"pop_clip", [&] { canvas.pop_clip(); }},
            {"push_anchor", [&] { canvas.push_anchor(dice.position()); }},
            {"pop_anchor", [&] { canvas.pop_anchor(); }},
            {"set_selection", [&] { overlays.set_selection(dice.some_of(units), dice.color()); }},
            {"set_outlines",
             [&] { overlays.set_outlines(dice.some([&] { return Outline{unit_or_none(), dice.any(props)}; })); }},
            {"set_silhouettes", [&] { overlays.set_silhouettes(dice.some_of(models)); }},
            {"set_rings",
             [&] {
                 overlays.set_rings(dice.whole(0, 2),
                                    dice.some([&] { return Ring{dice.point(), dice.real(1, 90), unit_or_none()}; }),
                                    {dice.color(), dice.real(1, 4)});
             }},
            {"set_paths",
             [&] {
                 overlays.set_paths(dice.some([&] {
                     return Path{unit_or_none(),
                                 dice.some([&] { return dice.point(); }),
                                 unit_or_none(),
                                 {},
                                 dice.real(1, 4),
                                 true,
                                 true};
                 }));
             }},
            {"set_ghosts",
             [&] {
                 overlays.set_ghosts(dice.some(
                     [&] { return Ghost{dice.any(models), dice.position(), dice.rotation(), dice.real(0.5f, 2)}; }));
             }},
            {"set_placement_grid",
             [&] { overlays.set_placement_grid(PlacementGrid{grid(), std::array<uint8_t, 4>{0, 1}}); }},
            {"set_territories",
             [&] {
                 overlays.set_territories(
                     Territories{grid(), std::array<uint8_t, 4>{0, 1, uint8_t(dice.whole(0, 2))}, dice.real(1, 4)});
             }},
            {"set_values",
             [&] {
                 overlays.set_values(
                     ValueLayer{grid(), std::array<float, 4>{dice.real(0, 1)}, dice.real(-1, 0), dice.real(1, 2)});
             }},
        };
    }
};

TEST(Walk, EveryCallWorksOrThrows) {
    uint32_t seed = 1, steps = 1500;
    const char* wish = std::getenv("HIGHGROUND_WALK");
    char comma = 0;
    ASSERT_TRUE(!wish || std::istringstream(wish) >> seed >> comma >> steps);
    Walk walk{Dice(seed)};
    std::vector<std::pair<std::string, std::function<void()>>> calls;
    for (const Walk::Calls& group :
         {walk.frame_calls(), walk.object_calls(), walk.land_calls(), walk.interface_calls()})
        calls.insert(calls.end(), group.begin(), group.end());

    std::mt19937 random(seed);
    std::map<std::string, int> worked;
    uint32_t refused = 0;
    const auto start = std::chrono::steady_clock::now();
    for (uint32_t step = 0; step < steps && !testing::Test::HasFailure(); ++step) {
        const auto& [name, call] = calls[random() % calls.size()];
        SCOPED_TRACE(testing::Message() << "step " << step << ", " << name);
        if (wish) {
            const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
            std::fprintf(stderr, "%.3f s: step %u, %s\n", elapsed.count(), step, name.c_str());
        }
        try {
            call();
            ++worked[name];
        } catch (const DeviceError& error) {
            FAIL() << error.what();
        } catch (const Error& error) {
            EXPECT_THAT(error.what(), testing::MatchesRegex("[^\n]{10,}"));
            ++refused;
        }
        EXPECT_THAT(take_validation_messages(), testing::IsEmpty());
    }
    if (testing::Test::HasFailure()) return;
    EXPECT_GT(worked.size(), calls.size() * 9 / 10);
    EXPECT_GT(refused, steps / 20);
}

TEST(BadCalls, ARoadTooLongForAFloatIsRefused) {
    Scene scene = renderer().create_scene(flat_map());
    scene.set_fog(FogDesc{.cells = 128});
    EXPECT_THROW(scene.add_road({{{3e38, 0}, {0, 0}}, 3e38f}), Error);
    EXPECT_THROW(scene.add_decals(std::array{DecalDesc{.size_m = {3e38f, 3e38f}, .yaw = 1}}), Error);
}

TEST(BadCalls, AnotherScenesLampIdDoesNotStrandASystem) {
    Scene scene = renderer().create_scene(flat_map()), other = renderer().create_scene(flat_map());
    const SystemId system = scene.start_system({scene.add_effect({.emitters = {{}}, .light = EffectLight()})});
    scene.remove_lamps(other.add_lamps(std::array{LampDesc()}));
    scene.stop_systems({&system, 1}, 0);
    scene.remove_systems({&system, 1});
    EXPECT_EQ(scene.system_count(), 0);
}

TEST(BadCalls, TheLongestLensGetsBoundedDetail) {
    const Scene scene = renderer().create_scene(flat_map(80'000));
    const render::Viewpoint viewpoint({.eye = {0, 9, 0}, .target = {9, 0, 9}, .fov_y = 1e-30f}, {64, 64});
    const world::Heights& heights = scene.state().world.heights;
    const render::PatchSelection selection = render::select_patches(
        heights, {heights, viewpoint.view({{0, 0}, {64, 64}}, 1)}, {.finest_texel_m = 0.01f, .tests_frustum = false});
    EXPECT_LT(selection.patches.size(), 1'000'000);
}

} // namespace
} // namespace hg::test
