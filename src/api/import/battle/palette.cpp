#include "api/import/battle/palette.h"

#include "procgen/effects/emitters.h"

#include <highground/import.hpp>

namespace hg::stages::battle {
namespace {

using namespace procgen::emitters;

/// A burst of rounds, each a white-hot core in a halo that takes the system's tint.
EffectDesc bolt() {
    constexpr int rounds = 3;
    EmitterDesc streak = round(white, 0.34f, 15);
    streak.count = rounds;
    streak.birth_s = {0, 0.11f * float(rounds)};
    return {.emitters = {streak}};
}

/// A great fire, whose smoke towers over the field.
EffectDesc plume() {
    EmitterDesc smoke = pall(60);
    smoke.life_s = {20, 26};
    smoke.spread = {0, 0.3f};
    smoke.speed_mps = {1.8f, 2.6f};
    smoke.drag_per_s = 0.12f;
    smoke.acceleration_mps2 = adrift(0.28f, 0.1f);
    smoke.width_m = {12, 21};
    smoke.growth = {{0, 0.2f}, {0.3f, 0.5f}, {1, 1}};
    smoke.spin_per_s = {-0.1f, 0.1f};
    smoke.color = fade({0.022f, 0.022f, 0.023f}, {0.055f, 0.06f, 0.068f}, 0.95f, 0.025f, 0.35f);
    EmitterDesc blaze = rolls(8);
    blaze.life_s = {3.2f, 4.2f};
    blaze.width_m = {4, 5.5f};
    blaze.acceleration_mps2 = smoke.acceleration_mps2;
    return {.emitters = {smoke, blaze, flames(8), embers()}, .loops = true, .light = built_in_effect("fire").light};
}

/// A wreck that burns quietly.
EffectDesc smoulder() {
    EmitterDesc smoke = pall(9);
    smoke.life_s = {2.6f, 3.4f};
    smoke.width_m = {4, 6};
    smoke.color = fade(soot, ash, 0.6f, 0.12f, 0.2f);
    return {.emitters = {smoke, flames(6)}, .loops = true, .light = built_in_effect("fire").light};
}

/// A flare that hangs from a parachute. Its light is a lamp, which only the night has.
EffectDesc star_shell() {
    EmitterDesc star = shining(9, flash(3.5f, 1, {}), 1), smoke = pall(8);
    star.growth = {{0, 1}};
    star.color = {{0, {1, 0.9f, 0.75f}}};
    smoke.origin_m = {0, 0.5f, 0};
    smoke.spread = {0, 0.08f};
    smoke.life_s = {3};
    smoke.width_m = {3, 4};
    smoke.color = fade(earth, earth, 0.25f, 0.1f, 0.2f);
    return {.emitters = {smoke, star}, .loops = true};
}

/// Where a beam strikes: a glare, and a shower of molten armour.
EffectDesc flare() {
    EmitterDesc shower = sparks(60, 9, 1.4f), star = shining(4.5f, flash(3.6f, 0.7f, {0, 0.4f, 0}), 1);
    shower.acceleration_mps2 = {0, -7, 0};
    shower.width_m = {0.03f, 0.07f};
    shower.birth_s = {0, 0.5f};
    shower.spread = {0, 2.4f};
    star.softness = 0.05f;
    return {.emitters = {wisps(4), shower, star},
            .light = EffectLight{.color = {3, 1.3f, 0.35f}, .range_m = 4.5f, .duration_s = 0.9f}};
}

/// The glow of a great beam on the air and the ground. It takes the system's tint.
EffectDesc spill() {
    return {.emitters = {{.life_s = {0.6f},
                          .width_m = {14},
                          .color = {{0, {1, 1, 1, 0.04f}}},
                          .glow = {{0, 1}},
                          .lit = false,
                          .additive = 1}},
            .light = EffectLight{.color = {0.8f, 0.8f, 0.8f}, .range_m = 44, .duration_s = 1.4f}};
}

EffectDesc dust() {
    EmitterDesc cloud = kicked_dust(4, 0.17f);
    cloud.path = ParticlePath::Trail;
    cloud.birth_s = {0, Palette::dust_s};
    cloud.width_m = {5, 9};
    return {.emitters = {cloud}};
}

EffectDesc shield(bool loops) {
    EmitterDesc shell = dome(white, 1.9f);
    if (loops)
        return {.emitters = {shell},
                .loops = true,
                .light = EffectLight{.color = {0.7f, 0.7f, 0.7f}, .range_m = 0.9f, .origin_m = {0, 0.45f, 0}}};
    shell.life_s = {Palette::shield_span_s};
    shell.color = fade(white, white, 1, 0.02f, 0.98f);
    return {.emitters = {shell}};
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
                          .width_m = {1.1f},
                          .growth = {{0, 0.5f}, {1, 1}},
                          .streak_s = 0.3f,
                          .color = {{0, {1, 1, 1, 0}}, {0.1f, {1, 1, 1, 0.13f}}, {1, {1, 1, 1, 0}}}},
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
    bolt = add(battle::bolt());
    great_bolt = add({.emitters = {round(white, 0.45f, 24)}});
    spill = add(battle::spill());
    shell = add(built_in_effect("tracer"));
    missile = add(built_in_effect("missile"));
    beam = add(built_in_effect("beam"));
    muzzle_flash = add(built_in_effect("muzzle_flash"));
    impact = add(built_in_effect("impact"));
    flare = add(battle::flare());
    spout = add(built_in_effect("spout"));
    burst = add(built_in_effect("burst"));
    eruption = add(built_in_effect("eruption"));
    explosion = add(built_in_effect("explosion"));
    splash = add(built_in_effect("splash"));
    fire = add(built_in_effect("fire"));
    smoulder = add(battle::smoulder());
    star_shell = add(battle::star_shell());
    plume = add(battle::plume());
    steam = add(built_in_effect("chimney_smoke"));
    scorch = add(built_in_effect("scorch"));
    track = add(built_in_effect("track"));
    dust = add(battle::dust());
    shield = add(battle::shield(true));
    shield_span = add(battle::shield(false));
    trampling = add({.emitters = {kicked_dust(8, 0.42f)}, .loops = true});
    contrail = add(battle::contrail());
}

} // namespace hg::stages::battle
