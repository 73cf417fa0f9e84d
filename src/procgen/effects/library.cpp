#include "procgen/effects/library.h"

#include "core/error.h"
#include "procgen/effects/emitters.h"
#include "procgen/effects/weapons.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace hg::procgen {
namespace {

using namespace emitters;
using namespace weapons;
using enum ParticleShape;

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
                                              .acceleration_mps2 = adrift(1.3f, 1.1f),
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
            .light = EffectLight{.color = {10, 3.4f, 0.7f}, .range_m = 20, .origin_m = {0, 3.5f, 0}, .flicker = 0.35f}};
}

EffectDesc scorch() {
    return {.emitters = {{.shape = Mark,
                          .flipbook = flipbook("scorch"),
                          .life_s = {40},
                          .width_m = {13},
                          .random_roll = true,
                          .color = fade({0.008f, 0.007f, 0.006f}, {0.02f, 0.016f, 0.012f}, 0.92f, 0.016f, 0.6f)}}};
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
                                         .color = fade({0.44f, 0.37f, 0.28f}, earth, 0.42f, 0.1f, 0.15f)})},
            .loops = true};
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
    Entry{"spout", spout},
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
