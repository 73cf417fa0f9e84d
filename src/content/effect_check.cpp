#include "content/effect.h"
#include "core/error.h"

namespace hg::content {
namespace {

constexpr float most = 1e4f;
constexpr float shortest_life_s = 1e-3f;

struct Checker {
    std::string owner;

    void within(std::string_view name, double value, float low, float high) const {
        if (!(value >= low && value <= high))
            fail("{}: {} must be from {:g} to {:g}, not {:g}", owner, name, low, high, value);
    }
    void within(std::string_view name, Range range, float low, float high) const {
        for (const float value : {range.low, range.high}) within(name, value, low, high);
        if (range.low > range.high) fail("{}: {} must give its lower end first", owner, name);
    }
    void within(std::string_view name, Vec3 vector, float low, float high) const {
        for (const float value : {vector.x, vector.y, vector.z}) within(name, value, low, high);
    }
    void within(std::string_view name, Color color, float low, float high) const {
        within(name, Vec3{color.r, color.g, color.b}, low, high);
        within(fmt::format("the opacity of {}", name), color.a, 0, 1);
    }
    template <typename T> void within(std::string_view name, const Curve<T>& curve, float low, float high) const {
        if (curve.empty()) fail("{}: {} needs at least one key", owner, name);
        float earlier = 0;
        for (const auto& [at, value] : curve) {
            if (!(at >= earlier && at <= 1)) fail("{}: the keys of {} must be in order, from 0 to 1", owner, name);
            within(name, value, low, high);
            earlier = at;
        }
    }
};

void check_flipbook(const Checker& check, const Flipbook& flipbook) {
    const auto [columns, rows] = flipbook.frames;
    check.within("a flipbook's columns", columns, 1, 64);
    check.within("a flipbook's rows", rows, 1, 64);
    check.within("motion_reach", flipbook.motion_reach, 0, 1);
    if (flipbook.color.rgba.empty()) fail("{}: a flipbook needs an eight-bit colour picture", check.owner);
    for (const Picture* picture : {&flipbook.color, &flipbook.normal, &flipbook.motion}) {
        const auto [width, height] = picture->size;
        if (width % columns != 0 || height % rows != 0) {
            fail("{}: a picture of {}x{} does not divide into {}x{} frames", check.owner, width, height, columns, rows);
        }
    }
}

void check_emitter(const Checker& check, const EmitterDesc& emitter) {
    check.within("count", emitter.count, 1, max_effect_particles);
    check.within("life_s", emitter.life_s, shortest_life_s, most);
    check.within("birth_s", emitter.birth_s, 0, most);
    check.within("origin_m", emitter.origin_m, -most, most);
    check.within("direction", emitter.direction, -most, most);
    const auto [x, y, z] = emitter.direction;
    if (std::hypot(x, y, z) < 1e-6f) fail("{}: direction must not be zero", check.owner);
    check.within("spread, in radians,", emitter.spread, 0, 3.15f);
    check.within("distance_m", emitter.distance_m, 0, most);
    check.within("speed_mps", emitter.speed_mps, -most, most);
    check.within("drag_per_s", emitter.drag_per_s, 0, most);
    check.within("acceleration_mps2", emitter.acceleration_mps2, -most, most);
    check.within("width_m", emitter.width_m, 0, most);
    check.within("growth", emitter.growth, 0, most);
    check.within("aspect", emitter.aspect, 1e-3f, 1e3f);
    check.within("streak_s", emitter.streak_s, 0, most);
    check.within("spin_per_s", emitter.spin_per_s, -most, most);
    check.within("color", emitter.color, 0, most);
    check.within("brightness", emitter.brightness, 0, most);
    check.within("glow", emitter.glow, 0, most);
    check.within("additive", emitter.additive, 0, 1);
    check.within("softness", emitter.softness, 0, most);
    if (emitter.flipbook) check_flipbook(check, *emitter.flipbook);
}

} // namespace

void check_effect(const EffectDesc& effect) {
    if (effect.emitters.empty()) fail("an effect needs at least one emitter");
    int particles = 0, number = 0;
    for (const EmitterDesc& emitter : effect.emitters) {
        check_emitter({fmt::format("emitter {}", ++number)}, emitter);
        particles += emitter.count;
        if (particles > max_effect_particles) fail("an effect can have at most {} particles", max_effect_particles);
    }
    if (effect.light) {
        const Checker check{"the light"};
        check.within("color", effect.light->color, 0, most);
        check.within("range_m", effect.light->range_m, 1e-3f, most);
        check.within("origin_m", effect.light->origin_m, -most, most);
        check.within("duration_s", effect.light->duration_s, shortest_life_s, most);
        check.within("flicker", effect.light->flicker, 0, 1);
    }
    if (effect.weather) {
        const Checker check{"the weather"};
        check.within("cube_m", effect.weather->cube_m, 1, most);
        check.within("copies", effect.weather->copies, 1, 256);
    }
}

} // namespace hg::content
