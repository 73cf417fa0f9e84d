#include "procgen/effects/library.h"

#include "core/error.h"
#include "procgen/effects/blasts.h"
#include "procgen/effects/emitters.h"
#include "procgen/effects/weapons.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace hg::procgen {
namespace {

using namespace blasts;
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
    return {.emitters = {pall(24), rolls(10), flames(16), embers()},
            .loops = true,
            .light =
                EffectLight{.color = {3.4f, 1.35f, 0.3f}, .range_m = 15, .origin_m = {0, 3.5f, 0}, .flicker = 0.35f}};
}

EffectDesc scorch() {
    return {.emitters = {{.shape = Mark,
                          .flipbook = flipbook("scorch"),
                          .life_s = {40},
                          .width_m = {13},
                          .random_roll = true,
                          .color = fade({0.018f, 0.016f, 0.014f}, {0.03f, 0.024f, 0.018f}, 0.85f, 0.016f, 0.6f)}}};
}

EffectDesc dust() {
    EmitterDesc cloud = kicked_dust(14, 0.42f);
    cloud.left_behind = true;
    return {.emitters = {cloud}, .loops = true};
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
    return {.emitters = {dome({0.16f, 0.55f, 1}, 2.4f)}, .loops = true};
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
    Entry{"burst", burst},
    Entry{"eruption", eruption},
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
