// The calls of Scene that add and play effects.
#include "api/convert.h"
#include "api/state.h"

namespace hg {
namespace {

using api::require_finite, api::require_positive;

constexpr float least_speed = 0.01f, most_speed = 100;

glsl::Flipbook add_flipbook(Scene::State& scene, const std::shared_ptr<const Flipbook>& flipbook) {
    if (!flipbook) return {.frames = {1, 1}};
    if (const auto found = scene.flipbooks.find(flipbook); found != scene.flipbooks.end()) return found->second;

    const content::SharedImage color = api::to_image(flipbook->color, "a flipbook's colour"),
                               normal = api::to_image(flipbook->normal, "a flipbook's normal map"),
                               motion = api::to_image(flipbook->motion, "a flipbook's motion map");
    world::Textures& textures = scene.world.textures;
    return scene.flipbooks[flipbook] = {.color = textures.add_color(color),
                                        .normal = textures.add_data(normal),
                                        .motion = textures.add_data(motion),
                                        .motion_reach = flipbook->motion_reach,
                                        .frames = to_glm(flipbook->frames),
                                        .frame_texels = color->size / to_glm(flipbook->frames)};
}

void check_system(const Scene::State& scene, const SystemDesc& system) {
    if (system.effect.generation != scene.serial || system.effect.index >= scene.world.effects.effect_count())
        fail("the effect was not added to this scene");
    const Position end = system.end.value_or(Position());
    require_finite("a system's position", {system.position.x, system.position.y, system.position.z});
    require_finite("a system's end and arc", {end.x, end.y, end.z, system.arc_m});
    require_finite("a system's time", {system.time_s.value_or(0)});
    require_finite("a system's tint", {system.tint.r, system.tint.g, system.tint.b, system.tint.a});
    require_positive("the length of a system's rotation", glm::length(to_glm(system.rotation)));
    require_positive("a system's scale", system.scale);
    api::require_within("a system's speed", system.speed, least_speed, most_speed);
    if (system.team >= max_teams) fail("there is no team {}: teams are 0 to {}", system.team, max_teams - 1);
    if (system.joint && !system.unit) fail("a system on a joint needs the joint's unit");
}

} // namespace

EffectId Scene::add_effect(const EffectDesc& effect) {
    const content::BakedEffect baked = content::bake_effect(effect);
    std::vector<glsl::Flipbook> flipbooks;
    flipbooks.reserve(effect.emitters.size());
    for (const EmitterDesc& emitter : effect.emitters) flipbooks.push_back(add_flipbook(*state_, emitter.flipbook));
    return {state_->world.effects.add(effect, baked, flipbooks), state_->serial};
}

std::vector<SystemId> Scene::start_systems(std::span<const SystemDesc> systems) {
    for (const SystemDesc& system : systems) check_system(*state_, system);
    return state_->world.effects.start(systems);
}

SystemId Scene::start_system(const SystemDesc& system) {
    return start_systems({&system, 1}).front();
}

void Scene::stop_systems(std::span<const SystemId> systems, double time_s) {
    require_finite("the time at which systems stop", {time_s});
    state_->world.effects.stop(systems, time_s);
}

void Scene::remove_systems(std::span<const SystemId> systems) {
    state_->world.effects.remove(systems);
}

size_t Scene::system_count() const {
    return state_->world.effects.system_count();
}

} // namespace hg
