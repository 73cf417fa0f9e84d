#include "content/effect.h"

#include <algorithm>
#include <array>

namespace hg::content {
namespace {

vec3 numbers(Vec3 v) {
    return {v.x, v.y, v.z};
}
vec4 numbers(Color c) {
    return {c.r, c.g, c.b, c.a};
}
float numbers(float value) {
    return value;
}

template <typename T> auto value_at(const Curve<T>& curve, float at) {
    const auto next = std::ranges::upper_bound(curve, at, {}, &CurveKey<T>::at);
    if (next == curve.begin()) return numbers(next->value);
    const CurveKey<T>& last = *std::prev(next);
    if (next == curve.end()) return numbers(last.value);
    return glm::mix(numbers(last.value), numbers(next->value), (at - last.at) / (next->at - last.at));
}

/// Draws one particle's values. Each is a Kronecker sequence over the rows, so that even a few particles cover a range.
class Draws {
public:
    explicit Draws(int row) : row_(row) {}

    float unit() {
        constexpr std::array<double, 8> primes{2, 3, 5, 7, 11, 13, 19, 29};
        return float(glm::fract(0.5 + row_ * std::sqrt(primes.at(next_++))));
    }
    float from(Range range) { return glm::mix(range.low, range.high, unit()); }

private:
    int row_;
    size_t next_ = 0;
};

/// Evenly over the band of the sphere that the spread allows.
vec3 draw_heading(const EmitterDesc& emitter, Draws& draws) {
    const float cosine = draws.from({std::cos(emitter.spread.low), std::cos(emitter.spread.high)});
    const float sine = std::sqrt(std::max(1 - cosine * cosine, 0.0f)), around = 2 * pi * draws.unit();
    const vec3 axis = glm::normalize(numbers(emitter.direction));
    const vec3 side = glm::normalize(glm::cross(axis, std::abs(axis.x) < 0.5f ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    return axis * cosine + (side * std::cos(around) + glm::cross(axis, side) * std::sin(around)) * sine;
}

/// How far a unit of first speed, and a unit of acceleration, carry a particle against linear drag.
vec2 travel(double drag_per_s, double age_s) {
    if (drag_per_s * age_s < 1e-5) return {age_s, age_s * age_s / 2};
    const double coasted = -std::expm1(-drag_per_s * age_s) / drag_per_s;
    return {coasted, (age_s - coasted) / drag_per_s};
}

/// `order` runs from 0 to 1 over the emitter's particles.
void bake_life(const EmitterDesc& emitter, int row, float order, BakedEffect& baked) {
    Draws draws(row);
    const vec3 heading = draw_heading(emitter, draws), acceleration = numbers(emitter.acceleration_mps2);
    const float life_s = draws.from(emitter.life_s), distance_m = draws.from(emitter.distance_m);
    const float speed = draws.from(emitter.speed_mps), width_m = draws.from(emitter.width_m);
    const float spin = draws.from(emitter.spin_per_s), brightness = draws.from(emitter.brightness);
    baked.birth.at(0, row).y = life_s;
    baked.longest_life_s = std::max(baked.longest_life_s, life_s);

    for (int column = 0; column < effect_ages; ++column) {
        const float share = float(column) / (effect_ages - 1), age_s = share * life_s;
        const vec2 carried = travel(emitter.drag_per_s, age_s);
        const vec3 position = heading * (distance_m + speed * carried.x);
        const float half_width_m = width_m * value_at(emitter.growth, share) / 2;
        const float along = emitter.path == ParticlePath::Travel  ? share
                            : emitter.path == ParticlePath::Trail ? order
                                                                  : 0;
        baked.color.at(column, row) = value_at(emitter.color, share) * vec4(vec3(brightness), 1);
        baked.position.at(column, row) = {position, carried.y};
        baked.rotation.at(column, row) = {spin * age_s, along, 0, 0};
        baked.scale.at(column, row) = {half_width_m, value_at(emitter.glow, share), 0, 0};

        const float streak_m = emitter.streak_s * (std::abs(speed) + glm::length(acceleration) * carried.x);
        const float away_m = glm::length(numbers(emitter.origin_m)) + glm::length(position);
        baked.reach_m = std::max(baked.reach_m, away_m + glm::length(acceleration) * carried.y + streak_m +
                                                    half_width_m * std::hypot(1.0f, emitter.aspect));
    }
}

} // namespace

BakedEffect bake_effect(const EffectDesc& effect) {
    check_effect(effect);
    int rows = 0;
    for (const EmitterDesc& emitter : effect.emitters) rows += emitter.count;
    const Grid<vec4> by_age({effect_ages, rows});
    BakedEffect baked{Grid<vec4>({1, rows}), by_age, by_age, by_age, by_age};

    int row = 0;
    for (size_t index = 0; index < effect.emitters.size(); ++index) {
        const EmitterDesc& emitter = effect.emitters[index];
        for (int i = 0; i < emitter.count; ++i, ++row) {
            const float order = float(i) / float(std::max(emitter.count - 1, 1));
            const float born_s = effect.loops ? emitter.life_s.high * float(i) / float(emitter.count)
                                              : glm::mix(emitter.birth_s.low, emitter.birth_s.high, order);
            baked.birth.at(0, row) = {born_s, 0, index, 0};
            bake_life(emitter, row, order, baked);
            baked.duration_s = std::max(baked.duration_s, born_s + baked.birth.at(0, row).y);
        }
    }
    return baked;
}

} // namespace hg::content
