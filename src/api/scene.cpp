#include "api/convert.h"
#include "api/draw.h"
#include "core/profile.h"
#include "world/fog/edits.h"

#include <atomic>

namespace hg {
namespace {

using api::require_finite, api::require_positive, api::require_scale;

// Scales are stored as halves.
constexpr float least_scale = 1e-4f;
constexpr float most_scale = 6e4f;

uint32_t next_serial() {
    static std::atomic<uint32_t> serial = 0;
    return ++serial;
}

/// Of the texture budget: a quarter, or up to half if the map's own props need it. Terrain pages get the rest.
size_t models_share(const world::World& world, size_t budget_bytes) {
    return std::clamp(world.models.textures().size_bytes() + budget_bytes / 8, budget_bytes / 4, budget_bytes / 2);
}

} // namespace

void api::require_scale(float scale) {
    api::require_within("a scale", scale, least_scale, most_scale);
}

Scene::State::State(std::shared_ptr<Renderer::State> owner, const Map& source)
    : renderer(std::move(owner)), serial(next_serial()), map(source),
      world(renderer->device, source.content(), renderer->texture_budget_bytes / 2),
      caches(world, renderer->texture_budget_bytes - models_share(world, renderer->texture_budget_bytes)) {
    world.models.textures().set_budget(models_share(world, renderer->texture_budget_bytes));
}

uint32_t Scene::State::model_index(ModelId model) const {
    if (model.generation != serial || model.index >= cluster_counts.size())
        fail("the model was not added to this scene");
    return model.index;
}

Scene::Scene(std::unique_ptr<State> state) : state_(std::move(state)) {}
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

const Map& Scene::map() const {
    return state_->map;
}

Bounds Scene::bounds() const {
    return to_bounds(state_->world.heights.bounds());
}

void Scene::set_team_color(int team, Color color) {
    if (team < 0 || team >= max_teams) fail("there is no team {}: teams are 0 to {}", team, max_teams - 1);
    require_finite("a team's colour", {color.r, color.g, color.b});
    state_->world.team_colors.edit(size_t(team)) = to_glm(color);
}

ModelId Scene::add_model(const Model& model, const ModelOptions& options) {
    HG_ZONE("add a model");
    world::Models& models = state_->world.models;
    const uint32_t index = models.add(*model.content(), *model.cooked(), uint8_t(options.surface_class),
                                      api::to_surface_function(options.surface_function));
    state_->world.units.note_model(index, model.content(), models.extent(index));
    const std::lock_guard lock(state_->models_mutex);
    state_->cluster_counts.resize(models.size());
    state_->cluster_counts[index] = models.cluster_count(index);
    return {index, state_->serial};
}

std::vector<PropId> Scene::add_props(std::span<const PropDesc> props) {
    std::vector<world::Prop> placed;
    placed.reserve(props.size());
    for (const auto& [model, position, rotation, scale] : props) {
        require_finite("a prop's position", {position.x, position.y, position.z});
        require_positive("the length of a prop's rotation", glm::length(to_glm(rotation)));
        require_scale(scale);
        placed.push_back({state_->model_index(model), to_glm(position), glm::normalize(to_glm(rotation)), scale});
    }
    return world::add_props(state_->world, placed);
}

void Scene::remove_props(std::span<const PropId> props) {
    world::remove_props(state_->world, props);
}

std::vector<PropId> Scene::find_props(MapPoint centre, float radius_m) const {
    require_finite("a circle", {centre.x, centre.z, radius_m});
    const world::Props& props = state_->world.props;
    const vec3 middle(centre.x, 0, centre.z);
    std::vector<PropId> found = props.find({middle - radius_m, middle + radius_m});
    std::erase_if(found, [&](PropId prop) {
        const dvec3 foot = props.position(prop);
        return std::hypot(foot.x - centre.x, foot.z - centre.z) > radius_m;
    });
    return found;
}

std::vector<UnitId> Scene::add_units(ModelId model, size_t count, float scale) {
    require_scale(scale);
    const std::lock_guard lock(state_->models_mutex);
    const uint32_t index = state_->model_index(model);
    return state_->world.units.add(index, state_->cluster_counts[index], count, scale);
}

void Scene::remove_units(std::span<const UnitId> units) {
    state_->world.units.remove(units);
}

void Scene::submit_tick(double time_s, const UnitStates& states) {
    HG_ZONE("submit a tick");
    state_->world.units.submit(time_s, states);
}

} // namespace hg
