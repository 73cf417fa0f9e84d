// What only shows in a long game: growth, drift, judder and races.
#include "reliability/toys.h"
#include "support/probes.h"

#include <highground/overlays.hpp>
#include <highground/picking.hpp>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <tbb/global_control.h>

#include <deque>
#include <malloc.h>
#include <random>
#include <thread>

namespace hg::test {
namespace {

constexpr double frame_s = 1.0 / 60;

const EffectDesc smoke{.emitters = {{.count = 16,
                                     .speed_mps = {2, 4},
                                     .left_behind = true,
                                     .width_m = {2},
                                     .color = {{0, {1, 1, 1, 0}}, {0.5f, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}}}},
                       .loops = true};
const EffectDesc blast{.emitters = {{.count = 16, .spread = {0, 1.5f}, .speed_mps = {2, 9}}}, .light = EffectLight()};

/// The latest things of one kind, with what a fresh scene needs to have them too.
template <typename Desc, typename Handle> struct Latest {
    size_t most;
    std::deque<std::pair<Desc, Handle>> all;

    void add(const Desc& desc, Handle handle, const std::function<void(std::span<const Handle>)>& remove) {
        all.emplace_back(desc, handle);
        if (all.size() <= most) return;
        remove({&all.front().second, 1});
        all.pop_front();
    }
};

/// A scene with the content that every match starts from.
struct Field {
    static constexpr int samples = 65;

    Field(Renderer& owner, std::span<const float> heights_m, std::span<const uint8_t> weights)
        : scene(owner.create_scene(Map(MapDesc{
              {samples, samples},
              heights_m,
              4,
              {{.tint = {0.2f, 0.4f, 0.1f}}, {.tint = {0.6f, 0.4f, 0.2f}, .weight_size = {64, 64}, .weights = weights}},
              -2}))) {}

    Scene scene;
    ModelId tank = scene.add_model(make_jointed_model()), rock = scene.add_model(make_box({2, 3, 2}));
};

/// A game in which all things come and go at a steady rate, so that it needs no more memory late than early.
class Match {
public:
    Match(Renderer& owner, size_t crowd) : owner_(owner), crowd_(crowd) {
        scene_.set_sight(field_.tank, {.radius_m = 30});
        scene_.set_symbols(field_.tank, {.bars = Bars::Always});
        scene_.set_fog(FogDesc{.cells = 128, .team_count = 2});
    }

    void play_frame(View& view, Size size) {
        now_s_ += frame_s;
        spawn();
        edit();
        if (++frame_ % 3 == 0) tick();

        canvas_.clear(1);
        canvas_.text(font_, fmt::format("Frame {}", frame_), {2, 2}, {.size = float(8 + frame_ % 40)});
        overlays_.set_selection(std::array{units_.all.back().second}, {0, 1, 0});
        view.pick({.pixel = {20, 20}, .radius_px = 4});
        const Position target{128 + 100 * std::sin(now_s_ / 3), 0, 128 + 100 * std::sin(now_s_ / 5)};
        const auto swing = [&](double period_s) { return float(std::sin(now_s_ / period_s)); };
        view.render(scene_, {.camera = Camera::orbit(target, 70 * std::exp2(2 * swing(2)), 4 * swing(9),
                                                     0.8f + 0.6f * swing(4)),
                             .time_s = now_s_,
                             .size = size,
                             .settings = {.shadow_size = 512},
                             .canvas = &canvas_,
                             .minimap = Minimap{.size = {32, 32}},
                             .overlays = &overlays_});
        view.take_picks();
    }

    /// Lifts the fog and lets what moves die away. Gives the picture of the played view, and that of a new scene.
    std::pair<Picture, Picture> finish(View& view, Size size) {
        scene_.set_fog({});
        scene_.set_symbols(field_.tank, {});
        for (const auto& [desc, system] : trails_.all) scene_.remove_systems({&system, 1});
        tick();
        const Shot shot{.camera = Camera::orbit({128, 0, 128}, 220, 0.3f, 0.9f),
                        .time_s = now_s_ + 60,
                        .size = size,
                        .settings = {.shore = false, .shadow_size = 512}};
        Field fresh = rebuild();
        View fresh_view = owner_.create_view();
        return {settled_picture(view, scene_, shot), settled_picture(fresh_view, fresh.scene, shot)};
    }

private:
    struct Tank {
        MapPoint home;
        uint8_t team;
    };

    static std::vector<float> sample(const std::function<double(double, double)>& height_m) {
        std::vector<float> heights_m;
        for (int z = 0; z < Field::samples; ++z)
            for (int x = 0; x < Field::samples; ++x) heights_m.push_back(float(height_m(4 * x, 4 * z)));
        return heights_m;
    }

    float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }
    MapPoint anywhere() { return {between(8, 248), between(8, 248)}; }
    Position on_ground(MapPoint point) const { return {point.x, scene_.ground_height(point), point.z}; }

    void spawn() {
        const UnitId unit = scene_.add_units(field_.tank, 1)[0];
        units_.add({anywhere(), uint8_t(frame_ % 2)}, unit, [&](auto old) { scene_.remove_units(old); });
        const PropDesc prop{field_.rock, on_ground(anywhere()), Rotation::from_yaw(between(0, 6))};
        props_.add(prop, scene_.add_props({&prop, 1})[0], [&](auto old) { scene_.remove_props(old); });
        const LampDesc lamp{.position = on_ground(anywhere()), .color = {0.3f, 0.2f, 0.1f}};
        lamps_.add(lamp, scene_.add_lamps({&lamp, 1})[0], [&](auto old) { scene_.remove_lamps(old); });

        scene_.start_system({.effect = blast_, .position = on_ground(anywhere()), .time_s = now_s_});
        trails_.add(0, scene_.start_system({.effect = smoke_, .time_s = now_s_, .unit = unit}),
                    [&](auto old) { scene_.stop_systems(old, now_s_); });
    }

    void edit() {
        const DecalDesc decal{.centre = anywhere(), .size_m = {6, 4}, .yaw = between(0, 6)};
        decals_.add(decal, scene_.add_decals({&decal, 1})[0], [&](auto old) { scene_.remove_decals(old); });
        scene_.raise_ground({anywhere(), between(6, 40)}, between(-0.1f, 0.1f));
        if (frame_ % 16 != 0) return;

        const RoadDesc road{{anywhere(), anywhere(), anywhere()}, 3};
        scene_.remove_decals(std::array{scene_.add_road(road)});
        const auto first = size_t(between(0, 63)) * 64;
        std::fill_n(&weights_[first], 64, uint8_t(between(0, 255)));
        scene_.set_ground_weights(1, {0, int(first / 64), {64, 1}, std::span(weights_).subspan(first, 64)});
    }

    void move(Scene& scene, std::span<const UnitId> ids) const {
        std::vector<Position> positions;
        std::vector<uint8_t> teams;
        for (const auto& [tank, unit] : units_.all) {
            positions.push_back(on_ground({tank.home.x + 7 * std::sin(now_s_), tank.home.z + 7 * std::cos(now_s_)}));
            teams.push_back(tank.team);
        }
        const ClipPlay nod{.clip = 0};
        scene.submit_tick(now_s_, {.count = ids.size(),
                                   .ids = ids.data(),
                                   .positions = positions.data(),
                                   .teams = teams.data(),
                                   .clips = {&nod, 0}});
    }

    void tick() {
        std::vector<UnitId> ids;
        ids.reserve(units_.all.size());
        for (const auto& [tank, unit] : units_.all) ids.push_back(unit);
        move(scene_, ids);
        scene_.sail(now_s_, std::array{Ship{ship_, {140 + 9 * std::sin(now_s_), 125 + 9 * std::cos(now_s_)}}});
    }

    Field rebuild() {
        scene_.remove_units({&ship_, 1});
        Field fresh(owner_, sample([&](double x, double z) { return scene_.ground_height({x, z}); }), weights_);
        move(fresh.scene, fresh.scene.add_units(fresh.tank, units_.all.size()));
        for (auto [prop, id] : props_.all) {
            prop.model = fresh.rock;
            prop.position = on_ground({prop.position.x, prop.position.z});
            fresh.scene.add_props({&prop, 1});
        }
        for (const auto& [lamp, id] : lamps_.all) fresh.scene.add_lamps({&lamp, 1});
        for (const auto& [decal, id] : decals_.all) fresh.scene.add_decals({&decal, 1});
        return fresh;
    }

    Renderer& owner_;
    size_t crowd_;
    std::vector<uint8_t> weights_ = std::vector<uint8_t>(size_t(64) * 64);
    Field field_{owner_, sample(shoal_height_m), weights_};
    Scene& scene_ = field_.scene;
    EffectId blast_ = scene_.add_effect(blast), smoke_ = scene_.add_effect(smoke);
    UnitId ship_ = scene_.add_units(field_.rock, 1)[0];
    Latest<Tank, UnitId> units_{crowd_};
    Latest<PropDesc, PropId> props_{crowd_};
    Latest<LampDesc, LampId> lamps_{crowd_ / 8};
    Latest<DecalDesc, DecalId> decals_{crowd_};
    Latest<int, SystemId> trails_{crowd_ / 8};
    Canvas canvas_{1};
    Overlays overlays_{1};
    Font font_ = plain_font();
    std::mt19937 random_{1};
    int frame_ = 0;
    double now_s_ = 0;
};

struct Memory {
    double host_mib = 0, device_mib = 0;
};

/// The least of each over the frames, since scratch memory comes and goes.
Memory play(Match& match, View& view, Size size, int frames) {
    Memory least{INFINITY, INFINITY};
    for (int frame = 0; frame < frames; ++frame) {
        match.play_frame(view, size);
        if (frame % 16 != 0) continue;
        const struct mallinfo2 heap = mallinfo2();
        least = {std::min(least.host_mib, double(heap.uordblks + heap.hblkhd) / (1 << 20)),
                 std::min(least.device_mib, double(view.stats().device_bytes) / (1 << 20))};
    }
    return least;
}

void expect_a_fresh_picture(Match& match, View& view, Size size) {
    const auto [played, fresh] = match.finish(view, size);
    const double share = differing_share(played, fresh, 8);
    fmt::print("{:.3f}% of the pixels differ from a fresh scene's\n", 100 * share);
    EXPECT_LT(share, 0.002) << "props are placed to 4 mm, which may move a sample over an edge";
}

TEST(Play, EndsWithThePictureOfAFreshScene) {
    Match match(renderer(), 16);
    View view = renderer().create_view();
    play(match, view, {48, 32}, 24);
    expect_a_fresh_picture(match, view, {96, 64});
}

TEST(Play, AHundredThousandFramesKeepMemoryFlatAndThePictureRight) {
    const char* wish = std::getenv("HIGHGROUND_PLAY_FRAMES");
    if (renderer().is_software() && !wish) GTEST_SKIP() << "it needs a GPU, or HIGHGROUND_PLAY_FRAMES";
    const int frames = wish ? std::stoi(wish) : 100'000;
    const Size size = renderer().is_software() ? Size{48, 32} : Size{640, 360};

    // The validation layers would take ten times as long, and keep records of their own.
    Renderer own({.device = renderer_desc().device});
    Match match(own, 400);
    View view = own.create_view();
    std::vector<Memory> tenths;
    for (int tenth = 1; tenth <= 10; ++tenth) {
        const Memory& now = tenths.emplace_back(play(match, view, size, frames / 10));
        fmt::print("frame {}: {:.2f} MiB on the host, {:.2f} on the device\n", frames / 10 * tenth, now.host_mib,
                   now.device_mib);
    }
    EXPECT_LT(tenths[9].host_mib, tenths[2].host_mib + 1);
    EXPECT_LT(tenths[9].device_mib, tenths[2].device_mib + 1);
    expect_a_fresh_picture(match, view, {640, 360});
}

TEST(Play, PropsStayOnGroundThatRisesByLessThanTheyAreStoredTo) {
    Scene scene = renderer().create_scene(flat_map());
    scene.add_props(std::array{PropDesc{scene.add_model(make_box({4, 4, 4})), {128, 0, 128}}});
    for (int dab = 0; dab < 1000; ++dab) scene.raise_ground({{128, 128}, 30}, 0.001f);
    View view = renderer().create_view();
    view.pick({.pixel = {16, 16}});
    view.render(scene, {.camera = Camera::orbit({128, 0, 128}, 40, 0, 1.55f), .size = {32, 32}});
    view.wait();
    EXPECT_NEAR(view.take_picks().at(0).surface->y, 5, 0.02);
}

/// A float holds that time to a sixteenth of a second, so what used one would stand still for frames and then jump.
class AfterAWeek : public testing::Test {
protected:
    static constexpr double week_s = 7 * 24 * 3600;

    void expect_even_motion(const Camera& camera, Settings settings = {}) {
        settings.shadows = false;
        settings.dither = false;
        Picture before;
        std::vector<double> changes;
        for (int frame = 0; frame < 6; ++frame) {
            Picture now =
                render_layer(scene, {camera, week_s + 0.2 + frame * frame_s, {48, 48}, settings}, Layer::Radiance);
            if (frame > 0) changes.push_back(0);
            for (size_t i = 0; i < before.values.size(); ++i)
                changes.back() += std::abs(now.values[i] - before.values[i]);
            before = std::move(now);
        }
        EXPECT_GT(std::ranges::min(changes), std::ranges::max(changes) / 2) << testing::PrintToString(changes);
    }

    /// So many that their edges cross samples at an even rate.
    static std::vector<Position> crowd() {
        std::vector<Position> places(36);
        for (int i = 0; i < 36; ++i) places[size_t(i)] = {116 + 4.37 * (i % 6), 0, 116 + 0.73 * i};
        return places;
    }

    const Camera near = Camera::orbit({128, 2, 128}, 30, 0.4f, 0.5f);
    Scene scene = lit_scene(flat_map());
};

TEST_F(AfterAWeek, WavesDoNotJudder) {
    scene = lit_scene(make_map({64, 64}, 4, [](double, double) { return -30; }, 0));
    expect_even_motion(near, {.shore = false});
}

TEST_F(AfterAWeek, CloudsDoNotJudder) {
    scene.set_daylight({.weather = {.cloud_cover = 0.5f, .wind_mps = {30, 20}}});
    expect_even_motion({.eye = {128, 9, 128}, .target = {128, 99, 0}});
}

TEST_F(AfterAWeek, TreesInTheWindDoNotJudder) {
    scene.set_daylight({.weather = {.cloud_cover = 0, .wind_mps = {30, 20}}});
    const ModelId tree = scene.add_model(make_box({1, 12, 1}, {.foliage = true}));
    for (const Position place : crowd()) scene.add_props(std::array{PropDesc{tree, place}});
    expect_even_motion(near);
}

TEST_F(AfterAWeek, ParticlesDoNotJudder) {
    const EffectId effect = scene.add_effect(smoke);
    for (const Position place : crowd()) scene.start_system({.effect = effect, .position = place, .time_s = 0});
    expect_even_motion(near);
}

TEST_F(AfterAWeek, ClipsAndMarchingDoNotJudder) {
    std::vector<Position> places = crowd();
    const std::vector<UnitId> units = scene.add_units(scene.add_model(make_jointed_model()), places.size());
    const auto tick = [&](double time_s, ClipPlay clip) {
        scene.submit_tick(
            time_s, {.count = units.size(), .ids = units.data(), .positions = places.data(), .clips = {&clip, 0}});
    };
    tick(week_s - 1, {.clip = 0});
    expect_even_motion(near);

    tick(week_s, {});
    for (Position& place : places) place.x += 3;
    tick(week_s + 1, {});
    expect_even_motion(near);
}

/// Every call under "Units", on a thread of its own.
void simulate(const std::stop_token& stop, Scene& scene, ModelId tank, std::span<const UnitId> lasting) {
    std::vector<UnitId> passing;
    for (int tick = 1; !stop.stop_requested(); ++tick) {
        scene.remove_units(std::exchange(passing, scene.add_units(tank, 2 + size_t(tick) * 37 % 600)));
        const Position place{120.0 + tick % 16, 5, 128};
        const ClipPlay nod{.clip = 0, .start_s = double(tick)};
        const float share = float(tick % 8) / 8;
        for (const std::span<const UnitId> units : {lasting, std::span<const UnitId>(passing)}) {
            scene.submit_tick(tick * 0.3, {.count = units.size(),
                                           .ids = units.data(),
                                           .positions = {&place, 0},
                                           .clips = {&nod, 0},
                                           .tread_speeds = {&share, 0},
                                           .damage = {&share, 0}});
        }
        scene.set_joints(std::array{JointSetting{passing[0], 1, JointPose()}});
        scene.attach_units(std::array{Attachment{passing[1], lasting[0], 1}});
        EXPECT_NEAR(scene.joint_position(passing[1], 0).x, place.x, 0.01);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

TEST(Threads, TheSimulationRunsBesideEveryCallThatReadsUnits) {
    // The thread sanitiser cannot see how TBB hands over work.
    const tbb::global_control no_workers(tbb::global_control::max_allowed_parallelism, 1);
    Scene scene = renderer().create_scene(make_shoals());
    View view = renderer().create_view();
    const Model model = make_jointed_model();
    const ModelId tank = scene.add_model(model);
    const std::vector<UnitId> units = scene.add_units(tank, 4);
    const EffectId effect = scene.add_effect(smoke);
    Overlays overlays(1);
    const Shot shot{.camera = Camera::orbit({128, 0, 128}, 60, 0, 0.8f),
                    .size = {48, 32},
                    .settings = {.shore = false, .shadow_size = 256},
                    .minimap = Minimap{.size = {16, 16}},
                    .overlays = &overlays};

    const std::jthread game(simulate, std::ref(scene), tank, std::span(units));
    for (int frame = 0; frame < 8; ++frame) {
        if (frame == 2) scene.set_fog(FogDesc{.cells = 128});
        scene.set_sight(tank, {.radius_m = 20, .is_remembered = frame > 5});
        scene.set_symbols(scene.add_model(model), {.bars = Bars::Always});
        scene.add_lamps(std::array{LampDesc{.unit = units[0], .joint = 1}});
        const SystemId system = scene.start_system({.effect = effect, .unit = units[1]});
        scene.sail(frame, std::array{Ship{units[2], {140, 125}}});
        overlays.set_selection(units, {0, 1, 0});
        view.pick(PickQuery::box({0, 0}, {48, 32}));
        view.render(scene, shot);
        if (frame % 4 == 3) renderer().render_still(scene, shot);
        if (frame % 2 == 0) scene.remove_systems({&system, 1});
        scene.limits();
    }
    view.wait();
    EXPECT_EQ(view.take_picks().size(), 8);
}

} // namespace
} // namespace hg::test
