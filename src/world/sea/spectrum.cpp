#include "world/sea/spectrum.h"

#include <bit>
#include <random>

namespace hg::world {
namespace {

constexpr double turn = 2 * std::numbers::pi;
constexpr float shortest_swell_m = 6;

vec2 phasor(double turns) {
    const auto angle = float(turn * glm::fract(turns));
    return {std::cos(angle), std::sin(angle)};
}

vec2 multiply(vec2 a, vec2 b) {
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

/// Gives each wave a Gaussian amplitude whose variance is `energy(wavelength, direction)`. The dice are the same for
/// any energy, so a change of wind reshapes the waves that are there.
template <typename Energy> void roll_amplitudes(Spectrum& spectrum, Energy energy) {
    std::mt19937 dice(uint32_t(spectrum.reach));
    const auto uniform = [&] { return (double(dice()) + 0.5) / 4294967296.0; };
    for (ivec2 n(-spectrum.reach); n.y <= spectrum.reach; ++n.y) {
        for (n.x = -spectrum.reach; n.x <= spectrum.reach; ++n.x) {
            const float size = std::sqrt(-std::log(float(uniform()))), count = glm::length(vec2(n));
            const vec2 phase = phasor(uniform());
            if (count == 0 || count > float(spectrum.reach)) continue;
            spectrum.at(n).amplitude_m = phase * size * std::sqrt(energy(spectrum.side_m / count, vec2(n) / count));
        }
    }
}

/// Scales the waves so that the root mean square of the height, or of its slope, is `wanted`.
void normalize(Spectrum& spectrum, float wanted, bool of_slope) {
    double variance = 0;
    for (ivec2 n(-spectrum.reach); n.y <= spectrum.reach; ++n.y) {
        for (n.x = -spectrum.reach; n.x <= spectrum.reach; ++n.x) {
            const double weight = of_slope ? turn * glm::length(dvec2(n)) / spectrum.side_m : 1;
            variance += std::pow(weight * glm::length(spectrum.at(n).amplitude_m), 2) / 2;
        }
    }
    for (Spectrum::Wave& wave : spectrum.waves) wave.amplitude_m *= wanted / float(std::sqrt(variance));
}

/// Phillips's spectrum, up to the longest waves that the wind has raised.
float saturated_energy(float wavelength_m, float longest_m) {
    const float squared = wavelength_m * wavelength_m / (longest_m * longest_m);
    return squared * squared * std::exp(-1.25f * squared);
}

} // namespace

Spectrum::Spectrum(float side, float period, int most_waves)
    : side_m(side), period_s(period), reach(most_waves), waves(size_t(2 * reach + 1) * size_t(2 * reach + 1)) {
    for (ivec2 n(-reach); n.y <= reach; ++n.y) {
        for (n.x = -reach; n.x <= reach; ++n.x) {
            const double wavenumber = turn * glm::length(dvec2(n)) / side_m;
            at(n).cycles = float(std::round(std::sqrt(gravity_mps2 * wavenumber) * period_s / turn));
        }
    }
}

float significant_height_m(float wind_mps) {
    return 0.045f * std::pow(wind_mps, 1.45f);
}

Spectrum make_swell(float wind_mps, float wind_yaw) {
    constexpr int reach = 64;
    Spectrum swell(reach * shortest_swell_m, 512, reach);
    const vec2 downwind(std::sin(wind_yaw), std::cos(wind_yaw));
    const float peak_m = 10 + 2.6f * wind_mps;
    roll_amplitudes(swell, [&](float wavelength_m, vec2 direction) {
        // The longest waves keep closest to the wind.
        const float focus = glm::clamp(11 * wavelength_m / peak_m, 3.5f, 14.0f);
        const float spread = std::pow(std::max(0.5f + 0.5f * glm::dot(direction, downwind), 0.0f), focus);
        return saturated_energy(wavelength_m, peak_m) * (spread * std::sqrt(focus) + 0.01f);
    });
    normalize(swell, significant_height_m(wind_mps) / 4, false);
    return swell;
}

Spectrum make_chop() {
    Spectrum chop(16, 4.4f, 22);
    roll_amplitudes(chop, [](float wavelength_m, vec2 direction) {
        return saturated_energy(wavelength_m, 0.8f * shortest_swell_m) *
               (0.04f + std::pow(0.5f + 0.5f * direction.x, 4.0f));
    });
    normalize(chop, chop_slope, true);
    return chop;
}

FrozenWaves::FrozenWaves(const Spectrum& spectrum, double time_s, float shortest_m)
    : side_m_(spectrum.side_m), reach_(int(std::min(spectrum.side_m / shortest_m, float(spectrum.reach)))) {
    const double loops = glm::fract(time_s / spectrum.period_s);
    // The terms of each four neighbours in a row are transposed, so that one vector holds one part of all four.
    const int fours = divide_up(2 * reach_ + 1, 4);
    terms_.resize(4 * size_t(fours) * size_t(reach_ + 1));
    for (ivec2 n(0); n.y <= reach_; ++n.y) {
        for (n.x = -reach_; n.x <= reach_; ++n.x) {
            const vec2 phase = phasor(-loops * spectrum.at(n).cycles);
            vec2 amplitude_m = multiply(spectrum.at(n).amplitude_m, phase);
            if (n.y > 0) amplitude_m += multiply(spectrum.at(-n).amplitude_m, phase) * vec2(1, -1);
            const vec4 term(amplitude_m, vec2(n) / std::max(glm::length(vec2(n)), 1.0f));
            const int column = n.x + reach_;
            for (int part = 0; part < 4; ++part)
                terms_[4 * size_t(n.y * fours + column / 4) + size_t(part)][column % 4] = term[part];
        }
    }
}

vec3 FrozenWaves::displacement_m(dvec2 point_m) const {
    using Floats = float __attribute__((vector_size(16)));
    const dvec2 tiles = point_m / side_m_;
    const vec2 step = phasor(tiles.x), row_step = phasor(tiles.y);
    const auto fours = size_t(divide_up(2 * reach_ + 1, 4));
    const auto load = [&](size_t index) { return std::bit_cast<Floats>(terms_[index]); };

    // Each lane follows one column of waves down the rows.
    Floats east{}, up{}, south{};
    vec2 column = phasor(-reach_ * tiles.x);
    for (size_t four = 0; four < fours; ++four) {
        Floats cosine{}, sine{};
        for (int lane = 0; lane < 4; ++lane, column = multiply(column, step)) {
            cosine[lane] = column.x;
            sine[lane] = column.y;
        }
        for (size_t at = 4 * four; at < terms_.size(); at += 4 * fours) {
            const Floats leaning = load(at) * sine + load(at + 1) * cosine;
            up += load(at) * cosine - load(at + 1) * sine;
            east += load(at + 2) * leaning;
            south += load(at + 3) * leaning;
            const Floats turned = cosine * row_step.x - sine * row_step.y;
            sine = cosine * row_step.y + sine * row_step.x;
            cosine = turned;
        }
    }
    const auto sum = [](Floats lanes) { return lanes[0] + lanes[1] + lanes[2] + lanes[3]; };
    return {-choppiness * sum(east), sum(up), -choppiness * sum(south)};
}

float FrozenWaves::height_m(dvec2 point_m) const {
    // The water that is here now came from elsewhere.
    vec3 moved_m(0);
    for (int i = 0; i < 3; ++i) moved_m = displacement_m(point_m - dvec2(moved_m.x, moved_m.z));
    return moved_m.y;
}

} // namespace hg::world
