#include "api/import/harbour/fittings.h"

#include "core/convert.h"

#include <highground/import.hpp>

namespace hg::stages::harbour {
namespace {

namespace town = procgen::town;

constexpr float smoking_share = 0.03f, lit_door_share = 0.8f, beam_dip = 0.06f;

/// The built-in chimney's smoke, thinned to that many puffs.
EffectDesc smoke(int puffs, float life_s, float width_m, float opacity, Color young) {
    EffectDesc effect = built_in_effect("chimney_smoke");
    EmitterDesc& emitter = effect.emitters.front();
    const auto tone = [&](float age, float alpha) {
        return CurveKey<Color>{
            age, {glm::mix(young.r, 0.36f, age), glm::mix(young.g, 0.38f, age), glm::mix(young.b, 0.42f, age), alpha}};
    };
    emitter.count = puffs;
    emitter.life_s = {0.7f * life_s, life_s};
    emitter.width_m = {0.55f * width_m, width_m};
    emitter.color = {tone(0, 0), tone(0.01f, opacity), tone(0.25f, 0.7f * opacity), tone(0.6f, 0.28f * opacity),
                     tone(1, 0)};
    return effect;
}

/// Gusts tear a plume into strands of billows, which climb and drift each in its own way.
EffectDesc stack_smoke(float life_s, float width_m, float opacity, Color young) {
    EffectDesc effect{.loops = true};
    for (const vec4 gust : {vec4(1.6f, 1.2f, 0.5f, 1), vec4(1.8f, 0.9f, 0.9f, 0.75f), vec4(1.2f, 1.4f, 0.7f, 0.5f)}) {
        EmitterDesc strand = smoke(20, gust.w * life_s, gust.w * width_m, opacity, young).emitters.front();
        strand.width_m.low = 0.45f * strand.width_m.high;
        strand.speed_mps = {2.6f, 5};
        strand.growth = {{0, 0.1f / gust.w}, {0.1f, 0.36f}, {0.35f, 0.62f}, {1, 1}};
        strand.acceleration_mps2 = {gust.x, gust.y, gust.z};
        strand.spread = {0, 0.45f};
        strand.brightness = {0.45f, 1.4f};
        effect.emitters.push_back(strand);
    }
    return effect;
}

/// A thin blue wisp, which the wind lays over the roofs.
EffectDesc hearth_smoke() {
    EffectDesc effect = smoke(18, 15, 8, 0.55f, {0.33f, 0.36f, 0.42f});
    effect.emitters.front().acceleration_mps2 = {1.1f, 0.5f, 0.45f};
    return effect;
}

EffectDesc funnel_smoke() {
    EffectDesc effect = smoke(36, 8, 12, 0.7f, {0.08f, 0.085f, 0.09f});
    effect.emitters.front().left_behind = true;
    return effect;
}

EffectDesc fountain_spray() {
    return {.emitters = {{.shape = ParticleShape::Streak,
                          .count = 110,
                          .life_s = {1.3f, 1.6f},
                          .spread = {0.3f, 0.5f},
                          .speed_mps = {4, 4.8f},
                          .acceleration_mps2 = {0, -9, 0},
                          .width_m = {0.04f, 0.08f},
                          .streak_s = 0.14f,
                          .color = {{0, {0.85f, 0.92f, 0.95f, 0.45f}}, {1, {0.85f, 0.92f, 0.95f, 0.15f}}}}},
            .loops = true};
}

/// Too faint to show by day, it shines where the lighthouse's own lamps light it: round the lens and along the beam.
EffectDesc beacon_mist() {
    constexpr int puffs = 26;
    EffectDesc effect{.loops = true};
    for (int puff = 0; puff < puffs; ++puff) {
        const float along_m = 0.2f * float(puff * puff) + 1.2f * float(puff), fade = 1 - float(puff) / puffs;
        effect.emitters.push_back({.origin_m = {0, -beam_dip * along_m, along_m + 2},
                                   .width_m = {puff == 0 ? 16 : 4 + 0.2f * along_m},
                                   .color = {{0, {0.004f, 0.004f, 0.004f, fade}}},
                                   .additive = 1});
    }
    return effect;
}

} // namespace

Fittings::Fittings(Scene& scene)
    : scene_(scene), hearth_(scene.add_effect(hearth_smoke())),
      stacks_{scene.add_effect(stack_smoke(30, 50, 1, {0.035f, 0.035f, 0.04f})),
              scene.add_effect(stack_smoke(14, 30, 1, {0.5f, 0.5f, 0.52f})),
              scene.add_effect(stack_smoke(22, 36, 0.8f, {0.12f, 0.095f, 0.075f}))},
      funnel_(scene.add_effect(funnel_smoke())), spray_(scene.add_effect(fountain_spray())) {}

void Fittings::add(const town::Catalogue& catalogue, const town::Placement& placement, UnitId unit) {
    if (catalogue.kind_of(placement.design) == town::Kind::Fountain) add_fountain(placement);
    std::vector<LampDesc> lamps;
    for (const town::Fitting& fitting : catalogue[placement.design].fittings) {
        const Position position = to_position(placement.to_world(fitting.position));
        const float strength = random_.around(1, 0.25f);
        const float soot = random_.between(0.7f, 1.15f);
        const Color gaslight{11 * strength, 5.6f * strength, 1.1f * strength};
        switch (fitting.spot) {
        case town::Spot::Hearth:
            if (random_.chance(smoking_share))
                scene_.start_system({.effect = hearth_, .position = position, .scale = strength});
            break;
        case town::Spot::Stack:
            scene_.start_system({.effect = unit ? funnel_ : stacks_[stacks_lit_++ % stacks_.size()],
                                 .position = position,
                                 .scale = unit ? 1 : strength,
                                 .tint = {soot, soot, soot, 1},
                                 .unit = unit,
                                 .seed = random_.bits()});
            break;
        case town::Spot::Floodlight:
            lamps.push_back({.position = position,
                             .color = {5.5f * placement.scale, 3.2f * placement.scale, 1.2f * placement.scale},
                             .range_m = 46 * placement.scale,
                             .cone = LampCone{{0, 1, 0}, 0.9f, 1.3f},
                             .only_at_night = true});
            break;
        case town::Spot::Lamp:
            lamps.push_back({.position = position,
                             .color = gaslight,
                             .range_m = unit ? 6.5f : 10,
                             .only_at_night = true,
                             .unit = unit});
            break;
        case town::Spot::DoorLamp:
            if (random_.chance(lit_door_share))
                lamps.push_back({.position = position,
                                 .color = gaslight,
                                 .range_m = 4.8f,
                                 .cone = LampCone{{0, -1, 0}, 0.7f, 1.4f},
                                 .only_at_night = true});
        }
    }
    if (!lamps.empty()) scene_.add_lamps(lamps);
}

void Fittings::add_beacon(UnitId lens) {
    const std::array<LampDesc, 2> lamps{
        {{.color = {200, 160, 90},
          .range_m = 260,
          .cone = LampCone{{0, -beam_dip, 1}, 0.03f, 0.06f},
          .only_at_night = true,
          .unit = lens},
         {.position = {0, 0, 1}, .color = {60, 40, 16}, .range_m = 6, .only_at_night = true, .unit = lens}}};
    scene_.add_lamps(lamps);
    scene_.start_system({.effect = scene_.add_effect(beacon_mist()), .unit = lens});
}

void Fittings::add_fountain(const town::Placement& placement) {
    const vec3 foot = placement.position_m;
    scene_.add_pond({.centre = {foot.x, foot.z},
                     .size_m = {2 * town::fountain_radius_m, 2 * town::fountain_radius_m},
                     .level_m = foot.y + town::fountain_level_m,
                     .fountain = 0.8f,
                     .color = {0.025f, 0.05f, 0.045f}});
    scene_.start_system({.effect = spray_, .position = to_position(foot + vec3(0, 4.7f, 0))});
}

} // namespace hg::stages::harbour
