#include "procgen/effects/blasts.h"

#include "procgen/effects/emitters.h"

namespace hg::procgen::blasts {
namespace {

using namespace emitters;

constexpr Color dry_mould{0.18f, 0.15f, 0.11f};

/// Balls of fire, which are soot by two thirds of their life.
EmitterDesc fireballs(int count, Range life_s, Range speed_mps, Range width_m, float glow = 5) {
    return puffs("fireball", {.count = count,
                              .life_s = life_s,
                              .origin_m = {0, 1.8f, 0},
                              .spread = {0, 1.5f},
                              .speed_mps = speed_mps,
                              .drag_per_s = 5.5f,
                              .acceleration_mps2 = adrift(3, 9),
                              .width_m = width_m,
                              .growth = {{0, 0.3f}, {0.06f, 0.62f}, {0.25f, 0.84f}, {1, 1.1f}},
                              .color = fade(white, white, 1, 0.01f, 0.68f),
                              .glow = {{0, 2 * glow}, {0.08f, glow}},
                              .softness = 0.12f});
}

/// Flames that are thrown above the core, and cool first.
EmitterDesc crown(int count) {
    EmitterDesc crown = fireballs(count, {1.1f, 2.2f}, {22, 36}, {6.5f, 9});
    crown.spread = {0.1f, 0.6f};
    crown.color = fade(white, white, 1, 0.01f, 0.75f);
    return crown;
}

/// The first puffs rise fastest, and later ones follow, so it stands as a column that leans with the wind.
EmitterDesc rising_soot(int count) {
    return puffs("billow", {.count = count,
                            .life_s = {3.2f, 5},
                            .birth_s = {0.7f, 3},
                            .origin_m = {0, 2, 0},
                            .spread = {0, 0.4f},
                            .speed_mps = {3, 13},
                            .drag_per_s = 1.1f,
                            .acceleration_mps2 = adrift(3.4f, 2.6f),
                            .width_m = {7, 12},
                            .growth = swell(0.5f),
                            .color = fade(soot, ash, 0.85f, 0.12f, 0.25f),
                            .softness = 0.25f});
}

EmitterDesc dust_ring(int count) {
    return puffs("smoke", {.count = count,
                           .life_s = {1.3f, 2.2f},
                           .spread = {1.52f, 1.57f},
                           .speed_mps = {30, 40},
                           .drag_per_s = 3.2f,
                           .acceleration_mps2 = adrift(1.5f, 0.8f),
                           .width_m = {7, 10},
                           .growth = swell(0.4f),
                           .color = fade({0.19f, 0.145f, 0.09f}, {0.26f, 0.2f, 0.13f}, 0.55f, 0.05f, 0.15f),
                           .softness = 0.3f});
}

EmitterDesc debris(int count) {
    return {.flipbook = flipbook("shard"),
            .count = count,
            .life_s = {1.6f, 2.8f},
            .spread = {0.1f, 1.1f},
            .speed_mps = {16, 36},
            .drag_per_s = 0.7f,
            .acceleration_mps2 = gravity,
            .width_m = {0.2f, 0.7f},
            .random_roll = true,
            .spin_per_s = {-12, 12},
            .color = fade(soot, soot, 1, 0, 0.85f)};
}

/// Burning fragments, on trails of smoke.
EmitterDesc brands(int count) {
    EmitterDesc brands = jets("tendril", count, {0.35f, 1.25f}, 22, 9, 1.7f, white);
    brands.glow = {{0, 9}};
    return brands;
}

/// The body of a fan of earth, which hangs in the air once the rest has fallen.
EmitterDesc thrown_cloud(int count, float height_m, Color color) {
    return puffs("billow", {.count = count,
                            .life_s = {1.8f, 2.8f},
                            .spread = {0, 0.45f},
                            .speed_mps = {0.4f * height_m, 2.4f * height_m},
                            .drag_per_s = 2.4f,
                            .acceleration_mps2 = adrift(0.2f * height_m, -0.12f * height_m),
                            .width_m = {0.38f * height_m, 0.6f * height_m},
                            .growth = swell(0.25f),
                            .color = fade(color, dry_mould, 0.9f, 0.03f, 0.2f),
                            .softness = 0.2f});
}

EffectLight firelight(float strength, float duration_s) {
    return {{5.8f * strength, 2.4f * strength, 0.55f * strength}, 26, {0, 5, 0}, duration_s};
}

} // namespace

EffectDesc explosion() {
    return {.emitters = {rising_soot(11), dust_ring(20), fireballs(3, {3.2f, 4}, {6, 16}, {13, 15}, 15),
                         fireballs(6, {2, 3.4f}, {18, 29}, {5, 8}, 7), crown(6),
                         jets("soil", 4, {0.3f, 0.8f}, 30, 2.6f, 1.7f, mould), brands(7), debris(22),
                         sparks(26, 46, 1.5f), flash(18, 0.16f, {0, 2, 0})},
            .light = firelight(1, 3)};
}

EffectDesc burst() {
    return {.emitters = {rising_soot(6), fireballs(2, {2.4f, 3}, {5, 12}, {9, 11}, 13),
                         fireballs(3, {1.4f, 2.6f}, {15, 24}, {5, 7}), crown(3), brands(3), debris(8),
                         sparks(10, 36, 1.2f), flash(15, 0.14f, {0, 2, 0})},
            .light = firelight(0.8f, 2.4f)};
}

EffectDesc eruption() {
    EmitterDesc cloud = thrown_cloud(10, 11, mould);
    cloud.spread = {0.2f, 1.2f};
    return {.emitters = {dust_ring(12), cloud, jets("soil", 5, {0.15f, 0.95f}, 22, 2.4f, 1.5f, mould),
                         fireballs(4, {1.6f, 2.4f}, {10, 24}, {5, 7}, 10), debris(24), flash(12, 0.14f, {0, 1, 0})},
            .light = firelight(0.6f, 1.8f)};
}

EffectDesc impact() {
    return {.emitters = {wisps(3), sparks(8, 16, 0.6f), flash(4.5f, 0.14f, {0, 0.4f, 0})}};
}

EffectDesc spout() {
    EmitterDesc dust = thrown_cloud(4, 3.5f, dry_mould), clods = debris(9);
    dust.life_s = {0.7f, 1.3f};
    dust.spread = {0.3f, 1.3f};
    clods.life_s = {0.6f, 1.1f};
    clods.speed_mps = {5, 12};
    clods.width_m = {0.12f, 0.35f};
    return {.emitters = {dust, clods, flash(3.5f, 0.16f, {0, 0.4f, 0})}};
}

EffectDesc splash() {
    const Color spray{0.36f, 0.43f, 0.47f, 0.55f};
    const EmitterDesc drops = puffs("spray", {.count = 7,
                                              .life_s = {1.6f, 2.6f},
                                              .spread = {0.05f, 0.4f},
                                              .speed_mps = {10, 21},
                                              .drag_per_s = 0.4f,
                                              .acceleration_mps2 = gravity,
                                              .width_m = {4, 8},
                                              .growth = swell(0.2f),
                                              .color = fade(spray, spray, 0.16f, 0.3f, 0.5f),
                                              .softness = 0.2f});
    EmitterDesc rings = ripple(foam, 19, 2.6f), froth = ripple(foam, 12, 3.6f);
    froth.flipbook = flipbook("scorch");
    rings.color = fade(foam, foam, 0.9f, 0.03f, 0.35f);
    EmitterDesc droplets = debris(48);
    droplets.spread = {0.05f, 0.6f};
    droplets.speed_mps = {12, 26};
    droplets.width_m = {0.15f, 0.4f};
    droplets.color = fade(foam, foam, 1, 0, 0.6f);
    return {.emitters = {rings, froth, droplets, jets("soil", 2, {0, 0.2f}, 18, 2.8f, 2.2f, {0.62f, 0.7f, 0.74f}),
                         jets("soil", 5, {0.5f, 0.9f}, 9, 1.8f, 1.9f, spray),
                         jets("jet", 2, {0.02f, 0.2f}, 15, 3.8f, 2.3f, spray), drops}};
}

} // namespace hg::procgen::blasts
