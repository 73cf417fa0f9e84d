#include "procgen/effects/emitters.h"

namespace hg::procgen::emitters {

using enum ParticleShape;

Vec3 adrift(float breeze, float lift) {
    return {0.8f * breeze, lift, -0.6f * breeze};
}

Curve<Color> fade(Color first, Color last, float opacity, float in, float out) {
    const auto key = [&](float at, Color color, float share) {
        return CurveKey<Color>{at, {color.r, color.g, color.b, share * opacity}};
    };
    return {key(0, first, in > 0 ? 0 : 1), key(in, first, 1), key(out, first, 1), key((1 + out) / 2, last, 0.36f),
            key(1, last, 0)};
}

Curve<float> swell(float first) {
    const auto key = [&](float at, float share) { return CurveKey<float>{at, first + (1 - first) * share}; };
    return {key(0, 0), key(0.08f, 0.28f), key(0.25f, 0.55f), key(0.55f, 0.8f), key(1, 1)};
}

EmitterDesc puffs(std::string_view picture, EmitterDesc emitter) {
    emitter.flipbook = flipbook(picture);
    emitter.random_roll = true;
    emitter.spin_per_s = {-0.3f, 0.3f};
    emitter.brightness = {0.8f, 1.1f};
    return emitter;
}

EmitterDesc shining(float glow, EmitterDesc emitter, float additive) {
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
    return shining(6, {.shape = Streak,
                       .count = count,
                       .life_s = {0.4f * life_s, life_s},
                       .origin_m = {0, 0.3f, 0},
                       .spread = {0, 1.3f},
                       .speed_mps = {0.35f * speed_mps, speed_mps},
                       .drag_per_s = 1.2f,
                       .acceleration_mps2 = gravity,
                       .width_m = {0.05f, 0.13f},
                       .streak_s = 0.05f,
                       .color = fade({1, 0.48f, 0.14f}, ember, 1, 0, 0.3f)});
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

EmitterDesc jets(std::string_view picture, int count, Range spread, float height_m, float aspect, float life_s,
                 Color color) {
    const float drag_per_s = 4.4f / life_s, speed_mps = 0.45f * height_m * drag_per_s;
    return {.shape = Streak,
            .flipbook = flipbook(picture),
            .count = count,
            .life_s = {0.85f * life_s, life_s},
            .spread = spread,
            .speed_mps = {0.55f * speed_mps, speed_mps},
            .drag_per_s = drag_per_s,
            .width_m = {0.8f * height_m / aspect, height_m / aspect},
            .growth = {{0, 0.05f}, {0.08f, 0.33f}, {0.25f, 0.68f}, {0.55f, 0.92f}, {1, 1}},
            .aspect = aspect,
            .color = fade(color, color, color.a, 0.01f, 0.5f),
            .softness = 0.15f};
}

EmitterDesc round(Color color, float width_m, float aspect) {
    return shining(10,
                   {.shape = Streak,
                    .flipbook = flipbook("comet"),
                    .path = ParticlePath::Travel,
                    .width_m = {width_m},
                    .aspect = aspect,
                    .color = fade(color, color, 1, 0.04f, 0.94f)},
                   0.3f);
}

EmitterDesc flames(int count) {
    return shining(5,
                   {.flipbook = flipbook("flame"),
                    .count = count,
                    .life_s = {0.7f, 1.1f},
                    .origin_m = {0, 0.3f, 0},
                    .spread = {1.3f, 1.6f},
                    .distance_m = {0.3f, 1.6f},
                    .speed_mps = {-0.9f, -0.2f},
                    .acceleration_mps2 = adrift(1.2f, 4.5f),
                    .width_m = {1.5f, 2.8f},
                    .growth = {{0, 0.7f}, {0.35f, 1}, {1, 0.6f}},
                    .aspect = 1.3f,
                    .spin_per_s = {-0.3f, 0.3f},
                    .color = fade(white, {1, 0.6f, 0.3f}, 1, 0.15f, 0.55f),
                    .softness = 0.4f},
                   0.25f);
}

EmitterDesc rolls(int count) {
    return puffs("fireball", {.count = count,
                              .life_s = {2, 2.5f},
                              .origin_m = {0, 0.6f, 0},
                              .spread = {0, 0.45f},
                              .speed_mps = {1.8f, 2.8f},
                              .acceleration_mps2 = adrift(0.6f, 0.3f),
                              .width_m = {3, 4.2f},
                              .growth = swell(0.5f),
                              .color = fade(white, white, 1, 0.1f, 0.7f),
                              .glow = {{0, 10}},
                              .softness = 0.15f});
}

EmitterDesc embers() {
    EmitterDesc embers = sparks(10, 3, 2.4f);
    embers.acceleration_mps2 = adrift(1.5f, 4.5f);
    return embers;
}

EmitterDesc pall(int count) {
    return puffs("billow", {.count = count,
                            .life_s = {5, 7},
                            .origin_m = {0, 3.2f, 0},
                            .spread = {0, 0.35f},
                            .speed_mps = {2.2f, 3.2f},
                            .drag_per_s = 0.5f,
                            .acceleration_mps2 = adrift(1.3f, 1.1f),
                            .left_behind = true,
                            .width_m = {6.5f, 10},
                            .growth = {{0, 0.26f}, {0.35f, 0.56f}, {1, 1}},
                            .color = fade(soot, ash, 0.9f, 0.07f, 0.25f),
                            .softness = 0.3f});
}

EmitterDesc kicked_dust(int count, float opacity) {
    return puffs("smoke", {.count = count,
                           .life_s = {1.8f, 2.8f},
                           .origin_m = {0, 0.5f, 0},
                           .spread = {0.9f, 1.5f},
                           .distance_m = {0.4f, 1.4f},
                           .speed_mps = {0.6f, 1.8f},
                           .drag_per_s = 1.2f,
                           .acceleration_mps2 = adrift(0.8f, 0.6f),
                           .width_m = {4, 6},
                           .growth = swell(0.25f),
                           .color = fade({0.44f, 0.37f, 0.28f}, earth, opacity, 0.1f, 0.15f)});
}

EmitterDesc wisps(int count) {
    return puffs("smoke", {.count = count,
                           .life_s = {0.8f, 1.5f},
                           .spread = {0, 0.9f},
                           .speed_mps = {1, 10},
                           .drag_per_s = 3,
                           .acceleration_mps2 = adrift(2, 2),
                           .width_m = {2.2f, 3.4f},
                           .growth = swell(0.25f),
                           .color = fade(ash, ash, 0.36f, 0.05f, 0.1f)});
}

EmitterDesc dome(Color color, float glow) {
    return shining(glow, {.shape = Dome, .width_m = {2}, .color = {{0, color}}}, 0.2f);
}

} // namespace hg::procgen::emitters
