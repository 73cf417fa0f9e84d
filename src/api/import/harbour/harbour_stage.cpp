// The showcase: a port and its island, as a city builder would show them.
#include "api/import/harbour/cameras.h"
#include "api/import/harbour/fleet.h"
#include "api/import/harbour/hud.h"
#include "api/import/harbour/roadworks.h"
#include "api/import/harbour/traffic.h"
#include "api/import/showcase.h"
#include "api/import/stages.h"
#include "core/color.h"
#include "core/jobs.h"

namespace hg::stages {
namespace {

namespace town = procgen::town;
using town::Kind;

constexpr uint32_t harbour_seed = 1;
constexpr double beacon_period_s = 14, tick_s = 0.25;

/// In ticks. A longer step of time is a jump.
constexpr double longest_stride = 4;

/// Warm lights, and deeper, cooler shades. The darks are left alone, for the night.
std::shared_ptr<const ColorLut> make_grade() {
    return tabulate_grade([](vec3 color) {
        const float level = luminance(color), middle = 4 * level * (1 - level);
        color = glm::mix(vec3(level), color, 0.98f) + middle * (level - 0.25f) * vec3(0.05f, 0.025f, -0.03f);
        const float shade = glm::smoothstep(0.08f, 0.35f, level) * (1 - glm::smoothstep(0.35f, 0.8f, level));
        return color * (1.0f - shade * vec3(0.04f, 0.045f, 0.04f));
    });
}

std::vector<ModelId> add_models(Scene& scene, const town::Catalogue& catalogue) {
    std::vector<std::optional<Model>> cooked(catalogue.designs().size());
    parallel_for(cooked.size(), [&](size_t i) { cooked[i].emplace(catalogue.designs()[i].model); });
    std::vector<ModelId> models;
    for (uint32_t i = 0; i < cooked.size(); ++i) {
        const Kind kind = catalogue.kind_of(i);
        models.push_back(scene.add_model(*cooked[i], {is_building(kind) ? SurfaceClass::Building
                                                      : is_vessel(kind) ? SurfaceClass::Boat
                                                                        : SurfaceClass::Default}));
    }
    return models;
}

class HarbourStage : public Stage {
public:
    /// The stage's map shares the town's life.
    explicit HarbourStage(const std::shared_ptr<const town::Town>& port)
        : Stage(Map({port, &port->map})), town_(*port) {
        harbour::set_cameras(*this);
        daylight.weather = {.cloud_cover = 0.26f, .haze = 1.15f, .wind_mps = {5, 2}};
        daylight.hour = 12;
        daylight.grade = make_grade();
    }

    void advance(Scene& scene, double time_s) override {
        // As in a game, the world ticks slowly and the device blends the two ticks around each frame.
        const double next = std::floor(time_s / tick_s) + 1, ahead = next - last_tick_;
        if (ahead < 0 || ahead > longest_stride) fleet_->lay_wakes(scene, (next - 1) * tick_s);
        if (ahead != 0 && ahead != 1) tick(scene, (next - 1) * tick_s);
        if (ahead != 0) tick(scene, next * tick_s);
        last_tick_ = next;
        roadworks_->advance(scene, time_s);
    }

private:
    void populate(Scene& scene) override {
        scene.set_sea_wind({.speed_mps = 3.7f});
        const std::vector<ModelId> models = add_models(scene, town_.catalogue);
        harbour::Fittings fittings(scene);
        std::vector<PropDesc> props;
        mills_ = {};
        last_tick_ = infinity;
        for (const town::Placement& placement : town_.placements) {
            const Kind kind = town_.catalogue.kind_of(placement.design);
            if (is_vessel(kind)) continue;
            const vec3 at = placement.position_m;
            props.push_back(
                {models[placement.design], {at.x, at.y, at.z}, Rotation::from_yaw(placement.yaw), placement.scale});
            fittings.add(town_.catalogue, placement);
            if (kind == Kind::Windmill) add_sails(scene, models[town_.catalogue.find(Kind::MillSails)], placement);
            if (kind != Kind::Lighthouse) continue;
            lens_ = scene.add_units(models[town_.catalogue.find(Kind::Lens)], 1).front();
            lens_m_ = {at.x, at.y + town::lighthouse_lamp_m, at.z};
            fittings.add_beacon(lens_);
        }
        scene.add_props(props);
        fleet_.emplace(scene, town_, models, fittings);
        traffic_.emplace(scene, town_, models);
        roadworks_.emplace(scene, town_, models);
        hud_.emplace(town_);
    }

    void tick(Scene& scene, double time_s) {
        fleet_->tick(scene, time_s);
        traffic_->tick(scene, time_s);
        roadworks_->tick(scene, time_s);
        mills_.submit(scene, time_s);
        const float sweep = 2 * pi * float(glm::fract(time_s / beacon_period_s + 0.8));
        scene.submit_tick(time_s, {.count = 1, .ids = &lens_, .float_positions = &lens_m_, .yaws = &sweep});
    }

    void add_sails(Scene& scene, ModelId model, const town::Placement& mill) {
        const vec3 hub = mill.to_world(town::mill_hub_m);
        mills_.add(scene, model, 1, 0);
        mills_.positions.back() = {hub.x, hub.y, hub.z};
        mills_.yaws.back() = mill.yaw;
        mills_.clips.push_back({.clip = 0, .offset_s = hub.x});
    }

    void decorate(Scene& /*scene*/, Shot& shot) override { hud_->draw(shot, harbour::Fleet::flagship(shot.time_s)); }

    const town::Town& town_;
    std::optional<harbour::Fleet> fleet_;
    std::optional<harbour::Traffic> traffic_;
    std::optional<harbour::Roadworks> roadworks_;
    std::optional<harbour::Hud> hud_;
    Troops mills_;
    UnitId lens_;
    Vec3 lens_m_;
    double last_tick_ = infinity;
};

} // namespace

std::unique_ptr<Stage> make_harbour() {
    return std::make_unique<HarbourStage>(std::make_shared<const town::Town>(town::make_town(harbour_seed)));
}

} // namespace hg::stages
