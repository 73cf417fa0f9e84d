#include "procgen/effects/weapons.h"

#include "procgen/effects/emitters.h"

namespace hg::procgen::weapons {
namespace {

using namespace emitters;
using enum ParticleShape;

/// The heart of a blast, whose puffs add up to white.
EmitterDesc hot_core() {
    return puffs("fireball", {.count = 7,
                              .life_s = {1.5f, 1.9f},
                              .origin_m = {0, 2, 0},
                              .spread = {0, 1.3f},
                              .speed_mps = {2, 11},
                              .drag_per_s = 5,
                              .acceleration_mps2 = adrift(2, 9),
                              .width_m = {6, 9},
                              .growth = swell(0.45f),
                              .color = fade(white, hot, 1, 0.02f, 0.4f),
                              .glow = {{0, 11}, {0.3f, 5.5f}, {0.6f, 2}, {1, 0}},
                              .additive = 0.25f,
                              .softness = 0.3f});
}

/// Flames that fly further than the core, and cool to soot sooner.
EmitterDesc rolling_flames() {
    return puffs("fireball", {.count = 15,
                              .life_s = {0.7f, 1.4f},
                              .birth_s = {0, 0.12f},
                              .origin_m = {0, 1.3f, 0},
                              .spread = {0, 1.35f},
                              .speed_mps = {12, 28},
                              .drag_per_s = 4.6f,
                              .acceleration_mps2 = adrift(2, 14),
                              .width_m = {4, 8},
                              .growth = swell(0.3f),
                              .color = fade(white, white, 1, 0.02f, 0.7f),
                              .glow = {{0, 4}, {0.25f, 2.4f}, {0.7f, 1.5f}, {1, 0}},
                              .softness = 0.3f});
}

EmitterDesc rising_soot() {
    return puffs("smoke", {.count = 16,
                           .life_s = {3, 6.5f},
                           .birth_s = {0, 0.45f},
                           .origin_m = {0, 2.5f, 0},
                           .spread = {0, 0.6f},
                           .distance_m = {0, 4},
                           .speed_mps = {1, 15},
                           .drag_per_s = 1.7f,
                           .acceleration_mps2 = adrift(1.6f, 5),
                           .width_m = {6.5f, 11},
                           .growth = swell(0.62f),
                           .color = fade({0.016f, 0.015f, 0.015f}, ash, 0.72f, 0.06f, 0.16f)});
}

EmitterDesc dust_ring() {
    return puffs("smoke", {.count = 24,
                           .life_s = {1.8f, 3},
                           .origin_m = {0, 0.9f, 0},
                           .spread = {1.5f, 1.57f},
                           .speed_mps = {42, 52},
                           .drag_per_s = 3.2f,
                           .acceleration_mps2 = adrift(1.5f, 0.8f),
                           .width_m = {5, 8},
                           .growth = swell(0.3f),
                           .color = fade({0.17f, 0.14f, 0.1f}, {0.3f, 0.25f, 0.18f}, 0.45f, 0.05f, 0.12f),
                           .softness = 0.25f});
}

EmitterDesc thrown_soil() {
    return puffs("spray", {.count = 20,
                           .life_s = {1.1f, 2},
                           .spread = {0.05f, 0.85f},
                           .speed_mps = {12, 42},
                           .drag_per_s = 2.4f,
                           .acceleration_mps2 = {0, -9, 0},
                           .width_m = {3, 6.5f},
                           .growth = swell(0.25f),
                           .color = fade({0.02f, 0.016f, 0.012f}, soot, 0.5f, 0.04f, 0.2f)});
}

EmitterDesc debris() {
    return {.flipbook = flipbook("shard"),
            .count = 24,
            .life_s = {1.6f, 2.8f},
            .spread = {0.1f, 1.1f},
            .speed_mps = {16, 36},
            .drag_per_s = 0.7f,
            .acceleration_mps2 = gravity,
            .width_m = {0.3f, 1},
            .random_roll = true,
            .spin_per_s = {-12, 12},
            .color = fade(soot, soot, 1, 0, 0.85f)};
}

} // namespace

EffectDesc explosion() {
    EmitterDesc brands = sparks(30, 48, 1.5f);
    brands.width_m = {0.1f, 0.32f};
    brands.streak_s = 0.11f;
    return {.emitters = {rising_soot(), dust_ring(), rolling_flames(), hot_core(), thrown_soil(), debris(), brands,
                         flash(24, 0.2f, {0, 2, 0})},
            .light = EffectLight{.color = {15, 5, 1}, .range_m = 38, .origin_m = {0, 8, 0}, .duration_s = 1.9f}};
}

EffectDesc impact() {
    const EmitterDesc smoke = puffs("smoke", {.count = 6,
                                              .life_s = {0.8f, 1.5f},
                                              .spread = {0, 0.9f},
                                              .speed_mps = {1, 10},
                                              .drag_per_s = 3,
                                              .acceleration_mps2 = adrift(2, 2),
                                              .width_m = {2.2f, 3.4f},
                                              .growth = swell(0.25f),
                                              .color = fade(ash, ash, 0.36f, 0.05f, 0.1f)});
    return {.emitters = {smoke, sparks(10, 16, 0.6f), flash(4.5f, 0.14f, {0, 0.4f, 0})}};
}

EffectDesc muzzle_flash() {
    const EmitterDesc smoke =
        puffs("smoke", {.count = 6,
                        .life_s = {0.9f, 1.7f},
                        .direction = forward,
                        .spread = {0, 0.4f},
                        .speed_mps = {4, 20},
                        .drag_per_s = 5,
                        .acceleration_mps2 = adrift(3, 2.5f),
                        .left_behind = true,
                        .width_m = {2.4f, 3.6f},
                        .growth = swell(0.2f),
                        .color = fade({0.36f, 0.34f, 0.31f}, {0.4f, 0.4f, 0.4f}, 0.3f, 0.06f, 0.1f)});
    const EmitterDesc jet = shining(8, {.shape = Streak,
                                        .flipbook = flipbook("flame"),
                                        .count = 3,
                                        .life_s = {0.09f, 0.14f},
                                        .direction = forward,
                                        .spread = {0, 0.1f},
                                        .distance_m = {1.2f, 1.6f},
                                        .speed_mps = {5, 12},
                                        .width_m = {1.5f, 2},
                                        .aspect = 2.2f,
                                        .color = fade(white, hot, 1, 0, 0.3f)});
    return {.emitters = {smoke, jet, flash(3.4f, 0.1f, {0, 0, 0.5f})},
            .light =
                EffectLight{.color = {5, 2.6f, 0.9f}, .range_m = 10, .origin_m = {0, 0.5f, 1.5f}, .duration_s = 0.16f}};
}

EffectDesc splash() {
    const Color spray{0.42f, 0.5f, 0.56f};
    const EmitterDesc column = puffs("spray", {.count = 44,
                                               .life_s = {1.7f, 2.8f},
                                               .birth_s = {0, 0.25f},
                                               .spread = {0, 0.12f},
                                               .speed_mps = {5, 23},
                                               .drag_per_s = 0.4f,
                                               .acceleration_mps2 = gravity,
                                               .width_m = {2.4f, 5},
                                               .growth = swell(0.2f),
                                               .aspect = 1.3f,
                                               .color = fade(spray, spray, 0.7f, 0.02f, 0.45f),
                                               .softness = 0.2f});
    EmitterDesc crown = column;
    crown.count = 20;
    crown.life_s = {0.9f, 1.5f};
    crown.spread = {0.45f, 0.9f};
    crown.speed_mps = {6, 12};
    crown.color = fade(spray, spray, 0.45f, 0.02f, 0.3f);
    EmitterDesc rings = ripple(foam, 17, 3.2f);
    const EmitterDesc mist = puffs("smoke", {.count = 8,
                                             .life_s = {1.8f, 3},
                                             .spread = {0, 0.3f},
                                             .speed_mps = {2, 16},
                                             .drag_per_s = 1.5f,
                                             .acceleration_mps2 = adrift(1, -3),
                                             .width_m = {5, 9},
                                             .growth = swell(0.3f),
                                             .color = fade(spray, spray, 0.3f, 0.04f, 0.2f),
                                             .softness = 0.15f});
    rings.count = 2;
    rings.birth_s = {0, 1.1f};
    return {.emitters = {rings, column, crown, mist}};
}

EffectDesc tracer() {
    return {.emitters = {shining(10, {.shape = Streak,
                                      .flipbook = flipbook("comet"),
                                      .path = ParticlePath::Travel,
                                      .width_m = {0.7f},
                                      .aspect = 12,
                                      .color = fade(hot, hot, 1, 0.04f, 0.94f)})}};
}

EffectDesc missile() {
    const Color vapour{0.45f, 0.44f, 0.43f};
    const EmitterDesc trail =
        puffs("smoke", {.shape = Streak,
                        .count = 48,
                        .life_s = {0.3f, 0.5f},
                        .birth_s = {0, 1},
                        .path = ParticlePath::Trail,
                        .width_m = {2.4f, 4.5f},
                        .growth = {{0, 0.25f}, {1, 1}},
                        .streak_s = 0.05f, // Each spans over two births, so the trail is whole at any length.
                        .color = fade(vapour, vapour, 0.5f, 0.06f, 0.2f)});
    const EmitterDesc billows = puffs("smoke", {.count = 64,
                                                .life_s = {0.45f, 0.95f},
                                                .birth_s = {0, 1},
                                                .spread = {0, 3.14f},
                                                .speed_mps = {0, 4},
                                                .acceleration_mps2 = adrift(7, 4),
                                                .path = ParticlePath::Trail,
                                                .width_m = {5, 10},
                                                .growth = swell(0.15f),
                                                .color = fade(vapour, vapour, 0.3f, 0.25f, 0.3f)});
    EmitterDesc exhaust = tracer().emitters.front();
    exhaust.width_m = {1.6f};
    exhaust.aspect = 3.5f;
    return {.emitters = {trail, billows, exhaust}};
}

EffectDesc beam() {
    const EmitterDesc halo = shining(2.5f,
                                     {.shape = Beam,
                                      .life_s = {0.6f},
                                      .width_m = {1.3f},
                                      .growth = {{0, 0.4f}, {0.1f, 1}, {1, 0.6f}},
                                      .color = fade(white, white, 0.8f, 0.05f, 0.6f),
                                      .team_colored = true},
                                     0.5f);
    EmitterDesc core = shining(6, halo, 1);
    core.width_m = {0.32f};
    core.team_colored = false;
    EmitterDesc pulses = halo;
    pulses.shape = Streak;
    pulses.path = ParticlePath::Travel;
    pulses.count = 6;
    pulses.life_s = {0.3f};
    pulses.birth_s = {0, 0.3f};
    pulses.width_m = {1.2f, 2.4f};
    pulses.aspect = 4;
    EmitterDesc flare = shining(9, flash(7, 0.6f, {}), 1), spark = flash(3.2f, 0.6f, {});
    flare.color = spark.color = halo.color;
    flare.team_colored = true;
    flare.softness = spark.softness = 0.05f;
    return {.emitters = {halo, core, pulses, flare, spark}};
}

} // namespace hg::procgen::weapons
