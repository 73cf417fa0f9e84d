#include "procgen/effects/weapons.h"

#include "procgen/effects/emitters.h"

namespace hg::procgen::weapons {

using namespace emitters;
using enum ParticleShape;

EffectDesc muzzle_flash() {
    const EmitterDesc smoke =
        puffs("smoke", {.count = 3,
                        .life_s = {0.9f, 1.7f},
                        .direction = forward,
                        .spread = {0, 0.4f},
                        .speed_mps = {4, 20},
                        .drag_per_s = 5,
                        .acceleration_mps2 = adrift(3, 2.5f),
                        .left_behind = true,
                        .width_m = {3, 5},
                        .growth = swell(0.2f),
                        .color = fade({0.24f, 0.23f, 0.22f}, {0.3f, 0.3f, 0.3f}, 0.35f, 0.06f, 0.15f)});
    const EmitterDesc jet = shining(12,
                                    {.shape = Streak,
                                     .flipbook = flipbook("muzzle"),
                                     .life_s = {0.42f},
                                     .direction = forward,
                                     .distance_m = {2.4f},
                                     .speed_mps = {1},
                                     .width_m = {1.9f},
                                     .growth = swell(0.85f),
                                     .aspect = 2.9f,
                                     .color = fade(white, white, 1, 0, 0.55f),
                                     .softness = 0.05f},
                                    0.4f);
    const EmitterDesc needles = shining(8,
                                        {.shape = Streak,
                                         .count = 9,
                                         .life_s = {0.3f, 0.45f},
                                         .direction = forward,
                                         .spread = {0.08f, 0.6f},
                                         .distance_m = {0.9f, 2.2f},
                                         .speed_mps = {1, 7},
                                         .width_m = {0.05f, 0.11f},
                                         .aspect = 20,
                                         .color = fade({1, 0.4f, 0.1f}, ember, 1, 0, 0.5f),
                                         .softness = 0.05f},
                                        0.3f);
    return {.emitters = {smoke, jet, needles, flash(3.4f, 0.1f, {0, 0, 0.5f})},
            .light =
                EffectLight{.color = {3.6f, 1.8f, 0.55f}, .range_m = 9, .origin_m = {0, 1, 2}, .duration_s = 0.65f}};
}

EffectDesc tracer() {
    return {.emitters = {round({1, 0.45f, 0.12f}, 0.35f, 20)}};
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
    return {.emitters = {trail, billows, round(hot, 1, 4)}};
}

EffectDesc beam() {
    const EmitterDesc halo = shining(1.5f,
                                     {.shape = Beam,
                                      .life_s = {0.6f},
                                      .width_m = {1.3f},
                                      .growth = {{0, 0.4f}, {0.1f, 1}, {1, 0.6f}},
                                      .color = fade(white, white, 0.95f, 0.05f, 0.6f),
                                      .team_colored = true},
                                     0.1f);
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
    EmitterDesc arcs = shining(3, halo, 0.2f);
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
