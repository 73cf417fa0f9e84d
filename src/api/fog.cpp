// The calls of Scene under "Fog of war".
#include "api/convert.h"
#include "api/draw.h"
#include "world/fog/briefing.h"

#include <highground/briefing.hpp>

namespace hg {
namespace {

constexpr int least_cells = 128, most_cells = 2048;

world::Fog& fog_of(Scene::State& scene) {
    if (!scene.world.fog) fail("the scene has no fog of war: call set_fog first");
    return *scene.world.fog;
}

void require_team(const FogDesc& fog, int team) {
    if (team < 0 || team >= fog.team_count) fail("the fog has teams 0 to {}, not {}", fog.team_count - 1, team);
}

} // namespace

void api::check_fog_team(const Scene& scene, const Shot& shot) {
    const std::optional<world::Fog>& fog = scene.state().world.fog;
    if (fog && shot.team) require_team(fog->desc(), *shot.team);
}

void Scene::set_fog(const std::optional<FogDesc>& fog) {
    if (fog) {
        if (fog->cells < least_cells || fog->cells > most_cells)
            fail("the fog must have from {} to {} cells a side, not {}", least_cells, most_cells, fog->cells);
        if (fog->team_count < 1 || fog->team_count > max_teams)
            fail("the fog must have from 1 to {} teams, not {}", max_teams, fog->team_count);
        api::require_within("the fog's fade", fog->fade_s, 0, 10, " s");
        require_team(*fog, fog->player);
    }
    world::World& world = state_->world;
    if (world.fog) world.fog->edits().apply_all();
    world.fog.reset();
    if (fog) world.fog.emplace(world.device, world.heights.field().size_m(), *fog);
}

Size Scene::fog_cells() const {
    const ivec2 size = fog_of(*state_).grid().size;
    return {size.x, size.y};
}

void Scene::set_sight(ModelId model, const ModelSight& sight) {
    const uint32_t index = state_->model_index(model);
    api::require_within("a sight's radius", sight.radius_m, 0, 1e6f, " m");
    state_->world.roles.set_sight(index, sight);
    if (sight.is_remembered) state_->world.units.keep_slots_of(index);
}

void Scene::set_sight_grid(int team, std::span<const Sight> cells) {
    world::Fog& fog = fog_of(*state_);
    require_team(fog.desc(), team);
    const ivec2 size = fog.grid().size;
    if (!cells.empty() && cells.size() != size_t(size.x) * size_t(size.y))
        fail("the fog has {}x{} cells, but the grid has {}", size.x, size.y, cells.size());
    fog.set_given(team, cells);
}

void Scene::set_allies(int team, std::span<const int> allies) {
    world::Fog& fog = fog_of(*state_);
    require_team(fog.desc(), team);
    uint32_t bits = 0;
    for (const int ally : allies) {
        require_team(fog.desc(), ally);
        bits |= 1u << ally;
    }
    fog.set_allies(team, bits);
}

void brief_team(Scene& scene, int team) {
    world::Fog& fog = fog_of(scene.state());
    require_team(fog.desc(), team);
    fog.knowledge(team).unit_count = world::briefed_unit_count;
}

Sight Scene::sight_at(int team, MapPoint point) const {
    api::require_finite("a point of the map", {point.x, point.z});
    const std::optional<world::Fog>& fog = state_->world.fog;
    if (!fog) return Sight::Visible;
    require_team(fog->desc(), team);
    return fog->sight_at(team, to_glm(point));
}

} // namespace hg
