#include "render/game/game_look.h"

#include "content/game_look.h"
#include "render/common/game_light.layout.h"
#include "render/game/game_water.layout.h"
#include "render/game/shaders.h"
#include "world/fixed_point.h"

namespace hg::render {
namespace {

using content::GameLook;

static_assert(uint32_t(GameLook::Shader::SupCom) == glsl::game_supcom &&
              uint32_t(GameLook::Shader::SupComXp) == glsl::game_supcom_xp &&
              uint32_t(GameLook::Shader::Spring) == glsl::game_spring);

const vec3 background(0.02f, 0.024f, 0.03f);

// A lower sun's shadows would have no end.
constexpr float lowest_sun_height = 0.1f;

glsl::GameLamp lamp_of(const GameLook::Light& light) {
    return {light.sun, light.ambient, light.fill, light.multiplier, light.shadow_density};
}

} // namespace

const GameLook* game_look(const world::World& world, const Settings& settings) {
    return settings.look == MapLook::Game ? world.map->game_look.get() : nullptr;
}

bool shows_game_water(const world::World& world, const Settings& settings) {
    return game_look(world, settings) && settings.water && world.map->water;
}

Lighting light_as_game(Graph& graph, world::World& world, const glsl::View& view, const Settings& settings) {
    const auto& [shader, ground, objects, specular, depths, surface] = *world.map->game_look;
    const content::MapLight light = world.map->light.value_or(content::MapLight());
    const dvec3 origin = world::from_fixed(view.origin);
    const dvec2 size_m = world.heights.field().size_m();
    const glsl::GameLight values{
        .shader = uint32_t(shader),
        .toward_sun = light.toward_sun,
        .ground = lamp_of(ground),
        .objects = lamp_of(objects),
        .specular = specular,
        .specular_map = world.layers.map_wide().specular,
        .emission_map = world.layers.map_wide().emission,
        .map_scale = 1.0 / size_m,
        .map_offset = dvec2(origin.x, origin.z) / size_m,
        .water_level_m = shows_game_water(world, settings) ? float(world.map->water->level_m - origin.y) : -1e30f,
        .ramp = world.textures.add_data(depths.ramp),
        .abyss_m = depths.abyss_m,
        .base = depths.base,
        .absorbed_per_m = depths.absorbed_per_m,
        .least = depths.least,
        .water_color = surface.color,
        .water_color_share = surface.color_share,
        .sky = surface.sky,
        .sky_reflection = surface.sky_reflection,
        .fresnel = surface.fresnel,
        .toward_water_sun = surface.toward_sun,
        .water_sun = surface.sun,
        .shininess = surface.shininess,
    };
    const vec3 raised(light.toward_sun.x, std::max(light.toward_sun.y, lowest_sun_height), light.toward_sun.z);
    return {.values = {.game = graph.stage(std::vector{values}),
                       .sky = {.toward_sun = glm::normalize(raised),
                               .sun = light.sun,
                               .above = light.ambient,
                               .below = light.ambient,
                               .horizon = background}}};
}

ImageId add_game_water(Graph& graph, const glsl::View& view, const Lighting& lighting, const SceneImages& scene) {
    const ImageId target = graph.create_image("color with water", graph.desc(scene.color));
    Pass& pass = graph.pass("water.as in the game");
    pass.dispatch(shaders::game_water, view.size,
                  glsl::GameWaterParams{lighting.bind(pass), view, pass.sample(scene.color),
                                        pass.sample(scene.submerged), pass.sample(scene.bed_depth),
                                        pass.write(target)});
    return target;
}

} // namespace hg::render
