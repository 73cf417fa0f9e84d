#include "procgen/effects/library.h"

#include "core/error.h"
#include "procgen/effects/flipbooks.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace hg::procgen {
namespace {

using enum ParticleShape;

constexpr Vec3 gravity{0, -14, 0}; // More than the Earth's, which looks slow from far above.
constexpr Vec3 forward{0, 0, 1};
constexpr Color white{1, 1, 1}, earth{0.42f, 0.33f, 0.22f}, soot{0.045f, 0.04f, 0.037f}, ash{0.13f, 0.125f, 0.118f};
constexpr Color hot{1, 0.62f, 0.25f}, ember{1, 0.24f, 0.03f}, foam{0.85f, 0.92f, 0.95f};

/// The acceleration of warm air in a breeze.
Vec3 adrift(float breeze, float lift) {
    return {0.8f * breeze, lift, -0.6f * breeze};
}

Color faded(Color color, float opacity) {
    return {color.r, color.g, color.b, opacity};
}

/// Reaches its opacity at `in`, and from `out` fades away, fast at first.
Curve<Color> fade(Color first, Color last, float opacity, float in, float out) {
    return {{0, faded(first, in > 0 ? 0 : opacity)},
            {in, faded(first, opacity)},
            {out, faded(first, opacity)},
            {(1 + out) / 2, faded(last, 0.36f * opacity)},
            {1, faded(last, 0)}};
}

/// Grows fast at first, from that share of its last width.
Curve<float> swell(float first) {
    const auto key = [&](float at, float share) { return CurveKey<float>{at, first + (1 - first) * share}; };
    return {key(0, 0), key(0.08f, 0.28f), key(0.25f, 0.55f), key(0.55f, 0.8f), key(1, 1)};
}

/// Makes them tumbling puffs.
EmitterDesc puffs(std::string_view picture, EmitterDesc emitter) {
    emitter.flipbook = flipbook(picture);
    emitter.random_roll = true;
    emitter.spin_per_s = {-0.3f, 0.3f};
    emitter.brightness = {0.8f, 1.1f};
    return emitter;
}

/// Makes them pure light, this many times as bright as their colour.
EmitterDesc shining(float glow, EmitterDesc emitter, float additive = 0.8f) {
    emitter.glow = {{0, glow}};
    emitter.lit = false;
    emitter.additive = additive;
    return emitter;
}

EmitterDesc flash(float width_m, float life_s, Vec3 origin_m) {
    return shining(14,
                   {.flipbook = flipbook("flash"),
                    .life_s = {life_s},
                    .origin_m = origin_m,
                    .width_m = {width_m},
                    .growth = swell(0.5f),
                    .random_roll = true,
                    .color = fade(hot, ember, 1, 0, 0.15f)},
                   1);
}

EmitterDesc sparks(int count, float speed_mps, float life_s) {
    return shining(7, {.shape = Streak,
                       .count = count,
                       .life_s = {0.4f * life_s, life_s},
                       .origin_m = {0, 0.3f, 0},
                       .spread = {0, 1.3f},
                       .speed_mps = {0.35f * speed_mps, speed_mps},
                       .drag_per_s = 1.2f,
                       .acceleration_mps2 = gravity,
                       .width_m = {0.07f, 0.16f},
                       .streak_s = 0.06f,
                       .color = fade(hot, ember, 1, 0, 0.3f)});
}

EmitterDesc scorch_mark() {
    return {.shape = Mark,
            .flipbook = flipbook("scorch"),
            .life_s = {40},
            .width_m = {13},
            .random_roll = true,
            .color = fade({0.008f, 0.007f, 0.006f}, {0.02f, 0.016f, 0.012f}, 0.92f, 0.016f, 0.6f)};
}

EmitterDesc ripple(Color color, float width_m, float life_s) {
    return {.shape = Mark,
            .flipbook = flipbook("ring"),
            .life_s = {life_s},
            .width_m = {width_m},
            .growth = swell(0.1f),
            .random_roll = true,
            .color = fade(color, color, 0.45f, 0.03f, 0.1f)};
}

EffectDesc chimney_smoke() {
    return {
        .emitters = {puffs("smoke", {.count = 36,
                                     .life_s = {6, 8},
                                     .spread = {0, 0.16f},
                                     .speed_mps = {1.6f, 2.1f},
                                     .drag_per_s = 0.55f,
                                     .acceleration_mps2 = adrift(0.65f, 0.5f),
                                     .width_m = {4.2f, 6},
                                     .growth = {{0, 0.13f}, {0.3f, 0.46f}, {1, 1}},
                                     .color = fade({0.66f, 0.65f, 0.64f}, {0.75f, 0.75f, 0.76f}, 0.62f, 0.03f, 0.1f)})},
        .loops = true};
}

EffectDesc fire() {
    const EmitterDesc smoke = puffs("smoke", {.count = 32,
                                              .life_s = {5, 7},
                                              .origin_m = {0, 1.7f, 0},
                                              .spread = {0, 0.25f},
                                              .speed_mps = {2.2f, 3.2f},
                                              .drag_per_s = 0.5f,
                                              .acceleration_mps2 = adrift(0.9f, 1.1f),
                                              .left_behind = true,
                                              .width_m = {7, 10},
                                              .growth = {{0, 0.24f}, {0.35f, 0.55f}, {1, 1}},
                                              .color = fade(soot, ash, 0.8f, 0.06f, 0.2f)});
    const EmitterDesc flames = shining(2.1f,
                                       {.shape = Billboard,
                                        .flipbook = flipbook("flame"),
                                        .count = 16,
                                        .life_s = {0.7f, 1.1f},
                                        .origin_m = {0, 0.8f, 0},
                                        .spread = {1.3f, 1.6f},
                                        .distance_m = {0.2f, 1.7f},
                                        .speed_mps = {-0.7f, -0.2f},
                                        .acceleration_mps2 = adrift(1.2f, 6.5f),
                                        .width_m = {2.2f, 3.4f},
                                        .growth = {{0, 0.7f}, {0.35f, 1}, {1, 0.6f}},
                                        .aspect = 1.45f,
                                        .spin_per_s = {-0.3f, 0.3f},
                                        .color = fade(white, {1, 0.55f, 0.3f}, 0.9f, 0.2f, 0.5f),
                                        .softness = 0.3f},
                                       0.35f);
    EmitterDesc embers = sparks(12, 3, 2.4f);
    embers.acceleration_mps2 = adrift(1.5f, 4.5f);
    embers.width_m = {0.08f, 0.15f};
    return {.emitters = {smoke, flames, embers},
            .loops = true,
            .light = EffectLight{.color = {5, 1.9f, 0.45f}, .range_m = 16, .origin_m = {0, 2, 0}, .flicker = 0.35f}};
}

EffectDesc explosion() {
    const EmitterDesc smoke = puffs("smoke", {.count = 14,
                                              .life_s = {3, 6.5f},
                                              .birth_s = {0.15f, 1.3f},
                                              .origin_m = {0, 1.6f, 0},
                                              .spread = {0, 0.7f},
                                              .distance_m = {0.5f, 2.5f},
                                              .speed_mps = {2, 11},
                                              .drag_per_s = 1.3f,
                                              .acceleration_mps2 = adrift(1.6f, 5),
                                              .width_m = {5.5f, 10},
                                              .growth = swell(0.35f),
                                              .color = fade(soot, ash, 0.85f, 0.06f, 0.2f)});
    const EmitterDesc skirt = puffs("smoke", {.count = 22,
                                              .life_s = {1.8f, 3.2f},
                                              .origin_m = {0, 0.7f, 0},
                                              .spread = {1.42f, 1.55f},
                                              .speed_mps = {15, 27},
                                              .drag_per_s = 3,
                                              .acceleration_mps2 = adrift(1.5f, 0.8f),
                                              .width_m = {5.5f, 8},
                                              .growth = swell(0.3f),
                                              .color = fade({0.28f, 0.24f, 0.18f}, earth, 0.26f, 0.06f, 0.1f)});
    const EmitterDesc fireball = puffs("fireball", {.count = 18,
                                                    .life_s = {0.9f, 1.5f},
                                                    .birth_s = {0, 0.2f},
                                                    .origin_m = {0, 1.3f, 0},
                                                    .spread = {0, 1.4f},
                                                    .speed_mps = {4, 26},
                                                    .drag_per_s = 5,
                                                    .acceleration_mps2 = adrift(2, 11),
                                                    .width_m = {4.5f, 9},
                                                    .growth = swell(0.35f),
                                                    .color = fade(white, white, 1, 0.02f, 0.62f),
                                                    .glow = {{0, 4.5f}, {0.25f, 3.2f}, {0.7f, 2}, {1, 0}},
                                                    .softness = 0.3f});
    const Color soil{0.07f, 0.052f, 0.035f};
    const EmitterDesc jets = puffs("spray", {.shape = Streak,
                                             .count = 14,
                                             .life_s = {0.9f, 1.6f},
                                             .spread = {0.1f, 1},
                                             .speed_mps = {18, 38},
                                             .drag_per_s = 2.6f,
                                             .acceleration_mps2 = {0, -7, 0},
                                             .width_m = {2.2f, 4},
                                             .growth = swell(0.2f),
                                             .aspect = 1.8f,
                                             .streak_s = 0.22f,
                                             .color = fade(soil, ash, 0.8f, 0.04f, 0.3f)});
    const EmitterDesc debris{.flipbook = flipbook("shard"),
                             .count = 20,
                             .life_s = {1.3f, 2.2f},
                             .spread = {0.1f, 0.95f},
                             .speed_mps = {9, 21},
                             .drag_per_s = 0.4f,
                             .acceleration_mps2 = gravity,
                             .width_m = {0.25f, 0.75f},
                             .random_roll = true,
                             .spin_per_s = {-12, 12},
                             .color = fade(soot, soot, 1, 0, 0.85f)};
    return {.emitters = {smoke, skirt, fireball, jets, debris, sparks(36, 36, 1.3f), flash(16, 0.14f, {0, 2, 0})},
            .light = EffectLight{.color = {9, 4, 1.1f}, .range_m = 32, .origin_m = {0, 7, 0}, .duration_s = 1.6f}};
}

EffectDesc scorch() {
    return {.emitters = {scorch_mark()}};
}

EffectDesc impact() {
    const EmitterDesc smoke = puffs("smoke", {.count = 4,
                                              .life_s = {0.8f, 1.5f},
                                              .spread = {0, 0.9f},
                                              .speed_mps = {2, 6},
                                              .drag_per_s = 3,
                                              .acceleration_mps2 = adrift(2, 2),
                                              .width_m = {2.2f, 3.4f},
                                              .growth = swell(0.25f),
                                              .color = fade(ash, ash, 0.7f, 0.05f, 0.15f)});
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
                        .color = fade({0.5f, 0.48f, 0.45f}, {0.5f, 0.5f, 0.5f}, 0.5f, 0.06f, 0.1f)});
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

EffectDesc dust() {
    return {.emitters = {puffs("smoke", {.count = 14,
                                         .life_s = {1.8f, 2.8f},
                                         .origin_m = {0, 0.5f, 0},
                                         .spread = {0.9f, 1.5f},
                                         .distance_m = {0.4f, 1.4f},
                                         .speed_mps = {0.6f, 1.8f},
                                         .drag_per_s = 1.2f,
                                         .acceleration_mps2 = adrift(0.8f, 0.6f),
                                         .left_behind = true,
                                         .width_m = {4, 6},
                                         .growth = swell(0.25f),
                                         .color = fade(earth, earth, 0.42f, 0.1f, 0.15f)})},
            .loops = true};
}

EffectDesc splash() {
    const EmitterDesc column = puffs("spray", {.shape = Streak,
                                               .count = 34,
                                               .life_s = {1.5f, 2.3f},
                                               .birth_s = {0, 0.12f},
                                               .spread = {0, 0.14f},
                                               .speed_mps = {5, 18},
                                               .drag_per_s = 0.4f,
                                               .acceleration_mps2 = gravity,
                                               .width_m = {2.4f, 4.4f},
                                               .growth = swell(0.12f),
                                               .streak_s = 0.35f,
                                               .color = fade(foam, foam, 0.5f, 0.02f, 0.5f),
                                               .softness = 0.2f});
    EmitterDesc crown = column;
    crown.count = 24;
    crown.life_s = {0.9f, 1.4f};
    crown.spread = {0.5f, 0.85f};
    crown.speed_mps = {7, 12};
    crown.width_m = {1.6f, 2.6f};
    EmitterDesc rings = ripple(foam, 17, 3.2f);
    rings.count = 2;
    rings.birth_s = {0, 1.1f};
    return {.emitters = {rings, column, crown}};
}

EffectDesc rain() {
    return {.emitters = {{.shape = Streak,
                          .count = 256,
                          .life_s = {2},
                          .direction = {0.16f, -1, -0.12f},
                          .spread = {0, 0.03f},
                          .speed_mps = {14, 19},
                          .width_m = {0.018f, 0.03f},
                          .streak_s = 0.06f,
                          .color = fade({0.75f, 0.82f, 0.9f}, {0.75f, 0.82f, 0.9f}, 0.34f, 0.05f, 0.9f)}},
            .loops = true,
            .weather = Precipitation{.cube_m = 40, .copies = 64}};
}

EffectDesc snow() {
    return {.emitters = {{.count = 256,
                          .life_s = {6},
                          .direction = {0.3f, -1, -0.22f},
                          .spread = {0, 0.5f},
                          .speed_mps = {1.2f, 2.2f},
                          .width_m = {0.04f, 0.1f},
                          .color = fade(white, white, 1, 0.1f, 0.85f)}},
            .loops = true,
            .weather = Precipitation{.cube_m = 40, .copies = 56}};
}

EffectDesc tracer() {
    return {.emitters = {shining(10, {.shape = Streak,
                                      .path = ParticlePath::Travel,
                                      .width_m = {0.45f},
                                      .aspect = 12,
                                      .color = fade(hot, hot, 1, 0.04f, 0.94f)})}};
}

EffectDesc missile() {
    const EmitterDesc trail =
        puffs("smoke", {.shape = Streak,
                        .count = 64,
                        .life_s = {0.6f, 0.9f},
                        .birth_s = {0, 1},
                        .spread = {0, 3.14f},
                        .speed_mps = {0, 1.6f},
                        .acceleration_mps2 = adrift(1.5f, 1),
                        .path = ParticlePath::Trail,
                        .width_m = {2.6f, 5},
                        .growth = {{0, 0.16f}, {1, 1}},
                        .streak_s = 0.04f, // Each spans over two births, so the trail is whole at any length.
                        .color = fade({0.7f, 0.7f, 0.7f}, {0.7f, 0.7f, 0.7f}, 0.5f, 0.04f, 0.06f)});
    EmitterDesc exhaust = tracer().emitters.front();
    exhaust.width_m = {1};
    exhaust.aspect = 3.5f;
    return {.emitters = {trail, exhaust}};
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
    return {.emitters = {halo, core}};
}

EffectDesc shield() {
    return {.emitters = {shining(3, {.shape = Dome, .width_m = {2}, .color = {{0, {0.16f, 0.55f, 1}}}}, 0.4f)},
            .loops = true};
}

EffectDesc track() {
    const Color mud{0.03f, 0.022f, 0.014f};
    return {.emitters = {{.shape = Track,
                          .flipbook = flipbook("treads"),
                          .life_s = {20},
                          .width_m = {3.4f},
                          .color = fade(mud, mud, 0.55f, 0.016f, 0.4f)}}};
}

struct Entry {
    std::string_view name;
    EffectDesc (*make)();
};

constexpr std::array entries{
    Entry{"chimney_smoke", chimney_smoke},
    Entry{"fire", fire},
    Entry{"explosion", explosion},
    Entry{"scorch", scorch},
    Entry{"impact", impact},
    Entry{"muzzle_flash", muzzle_flash},
    Entry{"dust", dust},
    Entry{"splash", splash},
    Entry{"rain", rain},
    Entry{"snow", snow},
    Entry{"tracer", tracer},
    Entry{"missile", missile},
    Entry{"beam", beam},
    Entry{"shield", shield},
    Entry{"track", track},
};

} // namespace

std::vector<std::string> effect_names() {
    std::vector<std::string> names(entries.size());
    std::ranges::transform(entries, names.begin(), &Entry::name);
    return names;
}

EffectDesc effect(std::string_view name) {
    const auto entry = std::ranges::find(entries, name, &Entry::name);
    if (entry == entries.end())
        fail("there is no built-in effect '{}': choose from {}", name, fmt::join(effect_names(), ", "));
    return entry->make();
}

} // namespace hg::procgen
