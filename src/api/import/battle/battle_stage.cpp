// The showcase of a great battle. Each picture follows from its time alone.
#include "api/import/battle/cameras.h"
#include "api/import/battle/fireworks.h"
#include "api/import/battle/hud.h"
#include "api/import/battle/puppets.h"
#include "api/import/showcase.h"
#include "api/import/stages.h"
#include "core/color.h"
#include "core/error.h"
#include "core/jobs.h"
#include "procgen/field.h"
#include "procgen/war/battlefield.h"
#include "procgen/war/plating.h"

#include <highground/briefing.hpp>

namespace hg::stages {
namespace battle {
namespace {

using procgen::ramp;

constexpr uint32_t seed = 1;
constexpr double most_time_s = 1e6;

Models make_models() {
    std::vector<std::optional<Model>> made(procgen::faction_count * procgen::unit_kind_count);
    procgen::plating_material(); // It uses all cores itself, so no job may wait for it.
    parallel_for(made.size(), [&](size_t i) {
        made[i].emplace(
            procgen::make_unit(UnitKind(i % procgen::unit_kind_count), procgen::Faction(i / procgen::unit_kind_count)));
    });
    Models models;
    for (const std::optional<Model>& model : made) models.push_back(model.value());
    return models;
}

/// A little more contrast than the tone map gives. Earth in a low sun is muted, so that only fire is orange.
std::shared_ptr<const ColorLut> make_grade() {
    return tabulate_grade([](vec3 given) {
        const vec3 curved = glm::mix(given, glm::smoothstep(vec3(0), vec3(1), glm::pow(given, vec3(0.86f))), 0.42f);
        const float warmth = curved.r - curved.b, yellowness = (curved.g - curved.b) / std::max(warmth, 0.01f);
        const float earthy = ramp(0.16f, 0.36f, warmth) * ramp(0.7f, 0.42f, warmth) * ramp(0.15f, 0.4f, yellowness) *
                             ramp(0.85f, 0.6f, yellowness) * ramp(1, 0.85f, curved.r);
        return glm::mix(curved, luminance(curved) * vec3(1.02f, 1.02f, 0.86f), 0.33f * earthy);
    });
}

/// The Slabs' radar reaches well beyond the front. They have scouted the enemy's bases, but not the far south of the
/// sea, which none of their forces will ever see.
Sight briefed_sight(vec2 xz_m) {
    const vec2 point = procgen::theatre::on_plan(xz_m);
    const float ragged_m = 90 * std::sin(point.y / 170) + 45 * std::sin(point.y / 71 + point.x / 130);
    if (point.y + 90 * std::sin(point.x / 150) > 3350) return Sight::Unexplored;
    const bool is_watched = point.x + ragged_m + 0.3f * std::max(point.y, -1200.0f) > -1050 && point.y < 2900;
    return is_watched ? Sight::Visible : Sight::Explored;
}

void set_fog(Scene& scene) {
    constexpr int side = 128;
    scene.set_fog(FogDesc{.cells = side, .team_count = procgen::faction_count, .fade_s = 0});
    constexpr float cell_m = 2 * procgen::theatre::half_side_m / side;
    std::vector<Sight> cells;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) cells.push_back(briefed_sight((vec2(x, y) + 0.5f) * cell_m));
    scene.set_sight_grid(0, cells);
    brief_team(scene, 0);
}

class BattleStage : public Stage {
public:
    BattleStage()
        : Stage(Map(std::make_shared<const content::Map>(procgen::make_battlefield(seed)))),
          forces_(map.content()->terrain, seed) {
        for (NamedCamera& camera : make_cameras(forces_)) set_camera(std::move(camera));
        tour_s = battle::tour_s;
        settings.icon_px = 6;
        daylight.weather = {.cloud_cover = 0.32f, .haze = 0.95f};
        daylight.grade = make_grade();
    }

    void advance(Scene& scene, double time_s) override {
        if (!(std::abs(time_s) <= most_time_s))
            fail("the battle lasts from -{0} to {0} s, not to {1}", most_time_s, time_s);
        puppets_->advance(scene, time_s);
        fireworks_->show(scene, int64_t(std::floor(time_s)));
    }

private:
    void populate(Scene& scene) override {
        for (size_t team = 0; team < team_colors.size(); ++team)
            scene.set_team_color(int(team), Color::from_hex(team_colors[team]));
        scene.set_sea_wind({.speed_mps = 6});
        puppets_.emplace(scene, forces_, gunnery_, models_);
        fireworks_.emplace(scene, forces_, gunnery_, puppets_->ids());
        set_fog(scene);
    }

    void decorate(Scene& /*scene*/, Shot& shot) override { hud_.draw(shot, puppets_->standing()); }

    Forces forces_;
    Models models_ = make_models();
    Gunnery gunnery_{forces_, models_};
    Hud hud_{models_};
    std::optional<Puppets> puppets_;
    std::optional<Fireworks> fireworks_;
};

} // namespace
} // namespace battle

std::unique_ptr<Stage> make_battle() {
    return std::make_unique<battle::BattleStage>();
}

} // namespace hg::stages
