// Random numbers that are the same on every platform, which the standard distributions are not.
#pragma once

#include "core/math.h"

namespace hg::procgen {

/// Mixes all bits of a number: the output permutation of O'Neill's PCG generator.
constexpr uint32_t hash(uint32_t value) {
    const uint32_t state = value * 747796405u + 2891336453u;
    const uint32_t word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
    return (word >> 22) ^ word;
}

constexpr uint32_t hash(uint32_t first, uint32_t second) {
    return hash(hash(first) + second);
}

/// The unit vector at an angle from +x towards +y.
inline vec2 direction(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

/// Compilers evaluate arguments and operands in different orders, so draw once in an expression, or within braces.
class Random {
public:
    explicit Random(uint32_t seed) : counter_(hash(seed)) {}

    uint32_t bits() { return hash(counter_++); }
    uint32_t below(size_t count) { return uint32_t((uint64_t(bits()) * count) >> 32); }
    float unit() { return float(bits() >> 8) * 0x1p-24f; }
    float between(float low, float high) { return low + (high - low) * unit(); }
    float around(float centre, float reach) { return between(centre - reach, centre + reach); }
    bool chance(float probability) { return unit() < probability; }
    float angle() { return 2 * pi * unit(); }
    vec2 in_square() { return {unit(), unit()}; }
    vec3 in_cube() { return {around(0, 1), around(0, 1), around(0, 1)}; }

    vec3 on_sphere() {
        const float y = around(0, 1);
        const vec2 ring = direction(angle()) * std::sqrt(1 - y * y);
        return {ring.x, y, ring.y};
    }

    /// A colour made lighter or darker, and warmer or cooler, by up to the given shares.
    vec3 vary(vec3 color, float brightness, float hue) {
        const float warmth = around(0, hue);
        return color * vec3(1 + warmth, 1, 1 - warmth) * around(1, brightness);
    }

private:
    uint32_t counter_;
};

} // namespace hg::procgen
