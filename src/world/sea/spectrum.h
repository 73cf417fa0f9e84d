#pragma once

#include "core/math.h"

#include <complex>
#include <vector>

namespace hg::world {

inline constexpr float gravity_mps2 = 9.81f;

/// How far water moves towards a crest, against a wave whose drops move in circles.
inline constexpr float choppiness = 1.25f;

/// The waves of a square of sea that repeats in space and time, at life size (Tessendorf, "Simulating Ocean Water").
/// The height is the real part of the sum of amplitude · exp(2πi (n · position / side − cycles · time / period)).
struct Spectrum {
    struct Wave {
        vec2 amplitude_m{0};
        float cycles = 0; ///< A whole number.
    };

    /// Flat, with each wave at its speed in deep water.
    Spectrum(float side, float period, int most_waves);

    Wave& at(ivec2 n) { return waves[index(n)]; }
    const Wave& at(ivec2 n) const { return waves[index(n)]; }

    float side_m;
    float period_s;
    int reach; ///< Both components of n run from −reach to reach.
    std::vector<Wave> waves;

private:
    size_t index(ivec2 n) const { return size_t(n.y + reach) * size_t(2 * reach + 1) + size_t(n.x + reach); }
};

/// The mean height of the highest third of the waves, from trough to crest.
float significant_height_m(float wind_mps);

/// Waves longer than six metres.
Spectrum make_swell(float wind_mps, float wind_yaw);

/// The shorter ones, in a short loop. Their slope's root mean square is `chop_slope`.
Spectrum make_chop();
inline constexpr float chop_slope = 0.2f;

/// A spectrum at one time, summed on the CPU.
class FrozenWaves {
public:
    /// Leaves out the waves that are shorter than `shortest_m`.
    FrozenWaves(const Spectrum& spectrum, double time_s, float shortest_m);

    float height_m(dvec2 point_m) const;

private:
    vec3 displacement_m(dvec2 point_m) const;

    double side_m_;
    int reach_;
    std::vector<vec4> terms_; ///< For half of the plane of n: an amplitude, and the wave's direction.
};

} // namespace hg::world
