// Colours, curves and emitters that several generated effects share.
#pragma once

#include "procgen/effects/flipbooks.h"

namespace hg::procgen::emitters {

inline constexpr Vec3 gravity{0, -14, 0}; // More than the Earth's, which looks slow from far above.
inline constexpr Vec3 forward{0, 0, 1};
inline constexpr Color white{1, 1, 1}, earth{0.42f, 0.33f, 0.22f}, soot{0.045f, 0.04f, 0.037f},
    ash{0.13f, 0.125f, 0.118f};
inline constexpr Color hot{1, 0.62f, 0.25f}, ember{1, 0.24f, 0.03f}, foam{0.85f, 0.92f, 0.95f};

/// The acceleration of warm air in a breeze.
inline Vec3 adrift(float breeze, float lift) {
    return {0.8f * breeze, lift, -0.6f * breeze};
}

inline Color faded(Color color, float opacity) {
    return {color.r, color.g, color.b, opacity};
}

/// Reaches its opacity at `in`, and from `out` fades away, fast at first.
inline Curve<Color> fade(Color first, Color last, float opacity, float in, float out) {
    return {{0, faded(first, in > 0 ? 0 : opacity)},
            {in, faded(first, opacity)},
            {out, faded(first, opacity)},
            {(1 + out) / 2, faded(last, 0.36f * opacity)},
            {1, faded(last, 0)}};
}

/// Grows fast at first, from that share of its last width.
inline Curve<float> swell(float first) {
    const auto key = [&](float at, float share) { return CurveKey<float>{at, first + (1 - first) * share}; };
    return {key(0, 0), key(0.08f, 0.28f), key(0.25f, 0.55f), key(0.55f, 0.8f), key(1, 1)};
}

/// Makes them tumbling puffs.
inline EmitterDesc puffs(std::string_view picture, EmitterDesc emitter) {
    emitter.flipbook = flipbook(picture);
    emitter.random_roll = true;
    emitter.spin_per_s = {-0.3f, 0.3f};
    emitter.brightness = {0.8f, 1.1f};
    return emitter;
}

/// Makes them pure light, this many times as bright as their colour.
inline EmitterDesc shining(float glow, EmitterDesc emitter, float additive = 0.8f) {
    emitter.glow = {{0, glow}};
    emitter.lit = false;
    emitter.additive = additive;
    return emitter;
}

inline EmitterDesc flash(float width_m, float life_s, Vec3 origin_m) {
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

inline EmitterDesc sparks(int count, float speed_mps, float life_s) {
    return shining(7, {.shape = ParticleShape::Streak,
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

inline EmitterDesc ripple(Color color, float width_m, float life_s) {
    return {.shape = ParticleShape::Mark,
            .flipbook = flipbook("ring"),
            .life_s = {life_s},
            .width_m = {width_m},
            .growth = swell(0.1f),
            .random_roll = true,
            .color = fade(color, color, 0.45f, 0.03f, 0.1f)};
}

} // namespace hg::procgen::emitters
