// Tools for shaping a square landscape.
#pragma once

#include "content/heightfield.h"
#include "procgen/field.h"
#include "procgen/random.h"

namespace hg::procgen {

/// Noises of deviation 1 over the plane. A frequency counts their largest features in one unit.
class Noise {
public:
    explicit Noise(uint32_t seed)
        : smooth_(fractal_noise(side, ivec2(features), 0.25f, hash(seed, 1))),
          rough_(fractal_noise(side, ivec2(features), 0.5f, hash(seed, 2))) {}

    float smooth(vec2 point, float frequency) const { return sample(smooth_, point, frequency); }
    float rough(vec2 point, float frequency) const { return sample(rough_, point, frequency); }

    /// From 0 to 1, with sharp crests.
    float ridged(vec2 point, float frequency) const { return std::exp(-1.1f * std::abs(rough(point, frequency))); }

private:
    static constexpr int side = 512, features = 8;

    /// Each frequency turns and shifts the tile, so that it is unrelated to the others.
    static float sample(const Field& tile, vec2 point, float frequency) {
        const vec2 turned(0.92f * point.x + 0.39f * point.y, 0.92f * point.y - 0.39f * point.x);
        return sample_wrapped(tile, turned * (frequency * side / features) + 131 * frequency);
    }

    Field smooth_;
    Field rough_;
};

/// A square grid of `height(point)`, for points from −1 to 1.
template <typename Height> Field sculpt(int cells, const Height& height) {
    return make_grid(ivec2(cells + 1), [&](int x, int y) { return height(vec2(x, y) * (2 / float(cells)) - 1.0f); });
}

/// Multiplies the resolution, and adds `detail(point, ruggedness)`, where ruggedness rises from 0 to 1 with the slope.
template <typename Detail>
content::Heightfield refine(const content::Heightfield& coarse, int factor, const Detail& detail) {
    const Field ruggedness = make_grid(coarse.heights_m.size, [&](int x, int y) {
        return ramp(0.4f, 1.2f, glm::length(gradient(coarse.heights_m, x, y)) / float(coarse.cell_m));
    });
    const auto height = [&](vec2 point) {
        const vec2 uv = 0.5f * point + 0.5f;
        return coarse.height_at(dvec2(uv) * coarse.size_m()) + detail(point, sample_spanning(ruggedness, uv));
    };
    return {sculpt(coarse.cells().x * factor, height), coarse.cell_m / factor};
}

} // namespace hg::procgen
