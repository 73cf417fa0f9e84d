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
                              .origin_m = {0, 1.6f, 0},
                              .spread = {0, 1.5f},
                              .speed_mps = {2, 13},
                              .drag_per_s = 5,
                              .acceleration_mps2 = adrift(2, 7),
                              .width_m = {6, 9},
                              .growth = swell(0.45f),
                              .color = fade(white, hot, 1, 0.02f, 0.4f),
                              .glow = {{0, 11}, {0.4f, 7}, {0.65f, 2.5f}, {1, 0}},
                              .additive = 0.25f,
                              .softness = 0.3f});
}

/// Flames that fly further than the core, and cool to soot sooner.
EmitterDesc rolling_flames() {
    return puffs("fireball", {.count = 13,
                              .life_s = {0.7f, 1.4f},
                              .birth_s = {0, 0.12f},
                              .origin_m = {0, 1, 0},
                              .spread = {0, 1.57f},
                              .speed_mps = {12, 34},
                              .drag_per_s = 4.6f,
                              .acceleration_mps2 = adrift(2, 5),
                              .width_m = {3.5f, 7},
                              .growth = swell(0.3f),
                              .color = fade(white, white, 1, 0.02f, 0.7f),
                              .glow = {{0, 4}, {0.25f, 2.4f}, {0.7f, 1.5f}, {1, 0}},
                              .softness = 0.3f});
}

/// The first puffs rise fastest, and later ones follow, so it stands as a column that leans with the wind.
EmitterDesc rising_soot() {
    return puffs("smoke", {.count = 11,
                           .life_s = {2.8f, 5},
                           .birth_s = {0.1f, 2.6f},
                           .origin_m = {0, 1.2f, 0},
                           .spread = {0, 0.35f},
                           .speed_mps = {5, 13},
                           .drag_per_s = 1.1f,
                           .acceleration_mps2 = adrift(4, 2.6f),
                           .width_m = {7, 11},
                           .growth = swell(0.3f),
                           .color = fade({0.016f, 0.02f, 0.026f}, ash, 0.7f, 0.05f, 0.16f)});
}

/// It rolls over the top of the flames.
EmitterDesc soot_cap() {
    return puffs("smoke", {.count = 7,
                           .life_s = {1.8f, 3.2f},
                           .birth_s = {0.05f, 0.25f},
                           .origin_m = {0, 4, 0},
                           .spread = {0.1f, 0.9f},
                           .speed_mps = {13, 24},
                           .drag_per_s = 3.2f,
                           .acceleration_mps2 = adrift(7, 7),
                           .width_m = {7, 10},
                           .growth = swell(0.5f),
                           .color = fade({0.011f, 0.015f, 0.021f}, soot, 0.92f, 0.06f, 0.3f)});
}

/// Spears that stand on the system and reach about `height_m`. Each grows as fast as it flies, so its foot stays put.
EmitterDesc jets(int count, Range spread, float height_m, float aspect, float life_s, Color color) {
    const float drag_per_s = 3.4f / life_s, speed_mps = 0.45f * height_m * drag_per_s;
    return {.shape = Streak,
            .flipbook = flipbook("jet"),
            .count = count,
            .life_s = {0.85f * life_s, life_s},
            .spread = spread,
            .speed_mps = {0.55f * speed_mps, speed_mps},
            .drag_per_s = drag_per_s,
            .width_m = {0.8f * height_m / aspect, height_m / aspect},
            .growth = swell(0.05f),
            .aspect = aspect,
            .color = fade(color, color, color.a, 0.01f, 0.5f),
            .softness = 0.15f};
}

EmitterDesc dust_ring() {
    return puffs("smoke", {.count = 16,
                           .life_s = {1.4f, 2.4f},
                           .origin_m = {0, -0.3f, 0},
                           .spread = {1.5f, 1.57f},
                           .speed_mps = {30, 48},
                           .drag_per_s = 3.2f,
                           .acceleration_mps2 = adrift(1.5f, 0.8f),
                           .width_m = {7, 11},
                           .growth = swell(0.3f),
                           .color = fade({0.13f, 0.125f, 0.11f}, {0.24f, 0.21f, 0.17f}, 0.3f, 0.05f, 0.12f),
                           .softness = 0.25f});
}

EmitterDesc debris() {
    return {.flipbook = flipbook("shard"),
            .count = 24,
            .life_s = {1.6f, 2.8f},
            .spread = {0.1f, 1.1f},
            .speed_mps = {16, 36},
            .drag_per_s = 0.7f,
            .acceleration_mps2 = gravity,
            .width_m = {0.3f, 0.9f},
            .random_roll = true,
            .spin_per_s = {-12, 12},
            .color = fade(soot, soot, 1, 0, 0.85f)};
}

} // namespace

EffectDesc explosion() {
    EmitterDesc brands = sparks(30, 48, 1.5f);
    brands.width_m = {0.1f, 0.32f};
    brands.streak_s = 0.11f;
    const EmitterDesc soil = jets(8, {0.55f, 1.2f}, 20, 4.5f, 1.6f, {0.014f, 0.015f, 0.016f, 0.85f});
    return {.emitters = {rising_soot(), soot_cap(), dust_ring(), rolling_flames(), hot_core(), soil, debris(), brands,
                         flash(18, 0.2f, {0, 2, 0})},
            .light = EffectLight{.color = {14, 5.8f, 1.4f}, .range_m = 29, .origin_m = {0, 7, 0}, .duration_s = 2.6f}};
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
                        .width_m = {3, 5},
                        .growth = swell(0.2f),
                        .color = fade({0.24f, 0.23f, 0.22f}, {0.3f, 0.3f, 0.3f}, 0.22f, 0.06f, 0.1f)});
    const EmitterDesc jet = shining(8, {.shape = Streak,
                                        .flipbook = flipbook("flame"),
                                        .count = 3,
                                        .life_s = {0.12f, 0.18f},
                                        .birth_s = {0, 0.3f},
                                        .direction = forward,
                                        .spread = {0, 0.1f},
                                        .distance_m = {1.2f, 1.6f},
                                        .speed_mps = {5, 12},
                                        .width_m = {2, 2.6f},
                                        .aspect = 2.2f,
                                        .color = fade(white, hot, 1, 0, 0.3f)});
    return {.emitters = {smoke, jet, flash(3.4f, 0.1f, {0, 0, 0.5f})},
            .light =
                EffectLight{.color = {5, 2.6f, 0.9f}, .range_m = 10, .origin_m = {0, 0.5f, 1.5f}, .duration_s = 0.16f}};
}

EffectDesc spout() {
    const Color soil{0.06f, 0.05f, 0.038f};
    EmitterDesc dust = impact().emitters.front();
    dust.count = 3;
    dust.width_m = {3.5f, 6};
    dust.color = fade(soil, earth, 0.25f, 0.05f, 0.15f);
    return {.emitters = {dust, jets(4, {0, 0.6f}, 8, 4, 1.3f, soil), flash(3.5f, 0.1f, {0, 0.4f, 0})}};
}

EffectDesc splash() {
    const Color spray{0.36f, 0.43f, 0.47f, 0.55f};
    const EmitterDesc drops = puffs("spray", {.count = 14,
                                              .life_s = {1.6f, 2.6f},
                                              .spread = {0.05f, 0.4f},
                                              .speed_mps = {10, 21},
                                              .drag_per_s = 0.4f,
                                              .acceleration_mps2 = gravity,
                                              .width_m = {4, 8},
                                              .growth = swell(0.2f),
                                              .color = fade(spray, spray, 0.16f, 0.3f, 0.5f),
                                              .softness = 0.2f});
    EmitterDesc rings = ripple(foam, 23, 3.2f), froth = ripple(foam, 12, 3.6f);
    froth.flipbook = flipbook("scorch");
    return {.emitters = {rings, froth, jets(6, {0.02f, 0.2f}, 19, 3.8f, 2.3f, spray),
                         jets(9, {0.35f, 0.85f}, 10, 2.8f, 2, spray), drops}};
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
    const Color vapour{0.27f, 0.27f, 0.27f};
    const EmitterDesc trail =
        puffs("smoke", {.shape = Streak,
                        .count = 48,
                        .life_s = {0.15f, 0.4f},
                        .birth_s = {0, 1},
                        .spread = {0, 3.14f},
                        .speed_mps = {0, 4},
                        .acceleration_mps2 = adrift(60, 16),
                        .path = ParticlePath::Trail,
                        .width_m = {4, 6.5f},
                        .growth = {{0, 0.14f}, {1, 1}},
                        .streak_s = 0.05f, // Each spans over two births, so the trail is whole at any length.
                        .color = fade(vapour, vapour, 0.36f, 0.03f, 0.08f)});
    const EmitterDesc billows = puffs("smoke", {.count = 100,
                                                .life_s = {0.2f, 0.55f},
                                                .birth_s = {0, 1},
                                                .spread = {0, 3.14f},
                                                .speed_mps = {2, 13},
                                                .acceleration_mps2 = adrift(60, 16),
                                                .path = ParticlePath::Trail,
                                                .width_m = {5, 10},
                                                .growth = swell(0.2f),
                                                .color = fade(vapour, vapour, 0.3f, 0.15f, 0.3f)});
    EmitterDesc exhaust = tracer().emitters.front();
    exhaust.width_m = {1.6f};
    exhaust.aspect = 3.5f;
    return {.emitters = {trail, billows, exhaust}};
}

EffectDesc beam() {
    const EmitterDesc halo = shining(1.2f,
                                     {.shape = Beam,
                                      .life_s = {0.6f},
                                      .width_m = {1.3f},
                                      .growth = {{0, 0.4f}, {0.1f, 1}, {1, 0.6f}},
                                      .color = fade(white, white, 0.8f, 0.05f, 0.6f),
                                      .team_colored = true},
                                     0.5f);
    EmitterDesc core = shining(6, halo, 1);
    core.width_m = {0.2f};
    core.team_colored = false;
    EmitterDesc pulses = halo;
    pulses.glow = {{0, 3}};
    pulses.shape = Streak;
    pulses.path = ParticlePath::Travel;
    pulses.count = 6;
    pulses.life_s = {0.3f};
    pulses.birth_s = {0, 0.3f};
    pulses.width_m = {0.8f, 1.6f};
    pulses.aspect = 4;
    EmitterDesc flare = shining(4, flash(6.5f, 0.6f, {}), 0.7f), spark = shining(6, flash(2.2f, 0.6f, {}));
    flare.color = spark.color = halo.color;
    flare.team_colored = true;
    flare.softness = spark.softness = 0.05f;
    EmitterDesc arcs = shining(4, halo, 0.6f);
    arcs.flipbook = flipbook("arc");
    arcs.width_m = {2.6f};
    EmitterDesc motes = sparks(40, 7, 0.4f);
    motes.path = ParticlePath::Trail;
    motes.shape = Billboard;
    motes.birth_s = {0, 0.15f};
    motes.spread = {0, 3.14f};
    motes.acceleration_mps2 = {};
    motes.width_m = {0.15f, 0.35f};
    motes.color = halo.color;
    motes.team_colored = true;
    return {.emitters = {halo, core, arcs, pulses, motes, flare, spark}};
}

} // namespace hg::procgen::weapons
