// A small game that uses most features at once.
#pragma once

#include "reliability/toys.h"
#include "support/probes.h"

#include <highground/overlays.hpp>
#include <highground/picking.hpp>

#include <fmt/format.h>

#include <deque>
#include <random>

namespace hg::test {

inline constexpr double frame_s = 1.0 / 60;

inline const EffectDesc smoke{.emitters = {{.count = 16,
                                            .speed_mps = {2, 4},
                                            .left_behind = true,
                                            .width_m = {2},
                                            .color = {{0, {1, 1, 1, 0}}, {0.5f, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}}}},
                              .loops = true};
inline const EffectDesc blast{.emitters = {{.count = 16, .spread = {0, 1.5f}, .speed_mps = {2, 9}}},
                              .light = EffectLight()};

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

} // namespace hg::test
