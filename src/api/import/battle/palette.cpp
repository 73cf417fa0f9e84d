#include "api/import/battle/palette.h"

#include <highground/import.hpp>

#include <algorithm>

namespace hg::stages::battle {
namespace {

/// With that share of its particles.
EffectDesc thinned(std::string_view name, float share) {
    EffectDesc effect = built_in_effect(name);
    for (EmitterDesc& emitter : effect.emitters) emitter.count = std::max(int(float(emitter.count) * share), 1);
    return effect;
}

/// A burst of rounds, each a white-hot core in a halo that takes the system's tint.
EffectDesc bolt(int rounds) {
    EffectDesc effect = built_in_effect("tracer");
    EmitterDesc& streak = effect.emitters[0];
    for (CurveKey<Color>& key : streak.color) key.value = {1, 1, 1, key.value.a};
    streak.glow = {{0, 5}};
    streak.width_m = {0.9f};
    streak.aspect = 14;
    streak.count = rounds;
    streak.birth_s = {0, 0.11f * float(rounds)};
    streak.additive = 0.4f;
    return effect;
}

/// A great fire, whose smoke towers over the field.
EffectDesc plume() {
    EffectDesc effect = built_in_effect("fire");
    EmitterDesc& smoke = effect.emitters[0];
    smoke.count = 56;
    smoke.life_s = {20, 26};
    smoke.spread = {0, 0.2f};
    smoke.speed_mps = {2, 2.6f};
    smoke.drag_per_s = 0.12f;
    smoke.acceleration_mps2 = {0.22f, 0.1f, -0.165f};
    smoke.width_m = {15, 22};
    smoke.growth = {{0, 0.2f}, {0.3f, 0.5f}, {1, 1}};
    smoke.spin_per_s = {-0.1f, 0.1f};
    smoke.color[1].at = 0.02f;
    return effect;
}

/// Where a beam strikes: a glare, and a shower of molten armour.
EffectDesc flare() {
    EffectDesc effect = built_in_effect("impact");
    EmitterDesc &sparks = effect.emitters[1], &star = effect.emitters[2];
    sparks.count = 60;
    sparks.life_s = {0.5f, 1.4f};
    sparks.speed_mps = {2, 9};
    sparks.acceleration_mps2 = {0, -7, 0};
    sparks.width_m = {0.04f, 0.1f};
    sparks.glow = {{0, 4}};
    sparks.birth_s = {0, 0.5f};
    sparks.spread = {0, 2.4f};
    star.life_s = {0.7f};
    star.width_m = {3.6f};
    star.glow = {{0, 4.5f}};
    star.softness = 0.05f;
    effect.light = EffectLight{.color = {14, 6, 1.5f}, .range_m = 7, .duration_s = 0.9f};
    return effect;
}

/// The glow of a great beam on the air and the ground. It takes the system's tint.
EffectDesc spill() {
    return {.emitters = {{.life_s = {0.6f},
                          .width_m = {14},
                          .color = {{0, {1, 1, 1, 0.04f}}},
                          .glow = {{0, 1}},
                          .lit = false,
                          .additive = 1}},
            .light = EffectLight{.color = {3.4f, 3.4f, 3.4f}, .range_m = 62, .duration_s = 1.4f}};
}

/// The end of a small machine.
EffectDesc burst() {
    EffectDesc effect = thinned("explosion", 0.36f);
    effect.emitters[0].count = 8; // Fewer puffs of soot would hang apart.
    effect.light = EffectLight{.color = {11, 4.2f, 1}, .range_m = 24, .origin_m = {0, 6, 0}, .duration_s = 2.4f};
    return effect;
}

EffectDesc muzzle_flash() {
    EffectDesc effect = built_in_effect("muzzle_flash");
    effect.emitters[0].count = 2;
    return effect;
}

EffectDesc dust() {
    EffectDesc effect = thinned("dust", 0.3f);
    effect.loops = false;
    effect.emitters[0].path = ParticlePath::Trail;
    effect.emitters[0].birth_s = {0, Palette::dust_s};
    effect.emitters[0].width_m = {5, 9};
    for (CurveKey<Color>& key : effect.emitters[0].color) key.value.a *= 0.4f;
    return effect;
}

/// Dust around a giant's feet. It keeps up with them, since what is left behind depends on earlier ticks.
EffectDesc trampling() {
    EffectDesc effect = thinned("dust", 0.6f);
    effect.emitters[0].left_behind = false;
    return effect;
}

EffectDesc shield(bool loops) {
    EffectDesc effect = built_in_effect("shield");
    EmitterDesc& dome = effect.emitters[0];
    dome.glow = {{0, 1.9f}};
    dome.color = {{0, Color()}};
    effect.loops = loops;
    if (loops) {
        effect.light = EffectLight{.color = {2.2f, 2.2f, 2.2f}, .range_m = 1.2f, .origin_m = {0, 0.45f, 0}};
        return effect;
    }
    dome.life_s = {Palette::shield_span_s};
    dome.color = {{0, {1, 1, 1, 0}}, {0.02f, Color()}, {0.98f, Color()}, {1, {1, 1, 1, 0}}};
    return effect;
}

/// A jet's flame, and the vapour that it blows back.
EffectDesc contrail() {
    const Vec3 backward{0, 0, -1};
    return {.emitters = {{.shape = ParticleShape::Streak,
                          .count = 10,
                          .life_s = {0.9f},
                          .origin_m = {0, 0, -12},
                          .direction = backward,
                          .speed_mps = {50},
                          .width_m = {1.6f},
                          .growth = {{0, 0.5f}, {1, 1}},
                          .streak_s = 0.3f,
                          .color = {{0, {1, 1, 1, 0}}, {0.1f, {1, 1, 1, 0.3f}}, {1, {1, 1, 1, 0}}}},
                         {.shape = ParticleShape::Streak,
                          .origin_m = {0, 0, -5.5f},
                          .direction = backward,
                          .width_m = {1.3f},
                          .aspect = 4.5f,
                          .glow = {{0, 5}},
                          .lit = false,
                          .team_colored = true,
                          .additive = 1}},
            .loops = true};
}

} // namespace

Palette::Palette(Scene& scene) {
    const auto add = [&](const EffectDesc& effect) { return scene.add_effect(effect); };
    bolt = add(battle::bolt(3));
    great_bolt = add(battle::bolt(1));
    spill = add(battle::spill());
    shell = add(built_in_effect("tracer"));
    missile = add(built_in_effect("missile"));
    beam = add(built_in_effect("beam"));
    muzzle_flash = add(battle::muzzle_flash());
    impact = add(thinned("impact", 0.6f));
    flare = add(battle::flare());
    spout = add(built_in_effect("spout"));
    burst = add(battle::burst());
    explosion = add(built_in_effect("explosion"));
    splash = add(built_in_effect("splash"));
    fire = add(thinned("fire", 0.7f));
    plume = add(battle::plume());
    steam = add(thinned("chimney_smoke", 0.5f));
    scorch = add(built_in_effect("scorch"));
    track = add(built_in_effect("track"));
    dust = add(battle::dust());
    shield = add(battle::shield(true));
    shield_span = add(battle::shield(false));
    trampling = add(battle::trampling());
    contrail = add(battle::contrail());
}

} // namespace hg::stages::battle
