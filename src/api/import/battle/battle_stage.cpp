// The showcase of a great battle. Each picture follows from its time alone.
#include "api/import/battle/cameras.h"
#include "api/import/battle/fireworks.h"
#include "api/import/battle/hud.h"
#include "api/import/battle/puppets.h"
#include "api/import/stages.h"
#include "core/error.h"
#include "core/jobs.h"
#include "procgen/war/battlefield.h"
#include "procgen/war/plating.h"

namespace hg::stages {
namespace battle {
namespace {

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

/// The Slabs have mapped the whole island, so nothing is ever newly explored. They watch the sea and their own half,
/// and a spy overlooks one enemy base. Of the rest they see what their forces see.
void set_fog(Scene& scene) {
    namespace theatre = procgen::theatre;
    scene.set_fog(FogDesc{.cells = 256, .team_count = procgen::faction_count, .starts_explored = true, .fade_s = 0});
    const int side = scene.fog_cells().width;
    std::vector<Sight> cells;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) {
            const vec2 xz_m = (vec2(x, y) + 0.5f) * (2 * theatre::half_side_m / float(side)),
                       point = theatre::on_plan(xz_m);
            const auto is_near = [&](size_t corridor, float x_m, float radius_m) {
                return glm::distance(point, theatre::corridors[corridor].point(x_m, 0)) < radius_m;
            };
            const bool is_watched = scene.ground_height({xz_m.x, xz_m.y}) < -16 || is_near(2, 900, 1900) ||
                                    is_near(0, -600, 620) || is_near(1, -1400, 420) || is_near(4, -350, 600);
            cells.push_back(is_watched || point.x > 0 ? Sight::Visible : Sight::Explored);
        }
    scene.set_sight_grid(0, cells);
}

class BattleStage : public Stage {
public:
    BattleStage()
        : Stage(Map(std::make_shared<const content::Map>(procgen::make_battlefield(seed)))),
          forces_(map.content()->terrain, seed) {
        for (NamedCamera& camera : make_cameras(forces_)) set_camera(std::move(camera));
        tour_s = battle::tour_s;
        settings.icon_px = 9;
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
