#include "content/mipmaps.h"

#include "core/color.h"
#include "core/jobs.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace hg::content {
namespace {

/// Levels are filtered from unrounded ones, so that rounding does not add up. A cut-out's alpha is the share
/// of it that is solid, and its colour is premultiplied.
using LinearImage = Grid<vec4>;

template <typename Job> void for_rows(ivec2 size, const Job& job) {
    const int band = std::max(1, 16384 / size.x);
    parallel_for(size_t(divide_up(size.y, band)), [&](size_t index) {
        for (int y = int(index) * band; y < std::min(int(index + 1) * band, size.y); ++y) job(y);
    });
}

/// The shares that the texels 2i, 2i + 1 and 2i + 2 of a row have in texel i of the halved row.
vec3 footprint(int i, int size) {
    if (size == 1) return {1, 0, 0};
    if (size % 2 == 0) return {0.5f, 0.5f, 0};
    const int half = size / 2;
    return vec3(half - i, half, i + 1) / float(size);
}

template <typename Texel, typename Decode> LinearImage halve(const Grid<Texel>& source, const Decode& decode) {
    LinearImage result(glm::max(source.size / 2, 1));
    for_rows(result.size, [&](int y) {
        const vec3 down = footprint(y, source.size.y);
        vec4* const sums = &result.at(0, y);
        for (int tap = 0; tap < 3 && down[tap] > 0; ++tap) {
            const Texel* row = &source.at(0, 2 * y + tap);
            for (int x = 0; x < result.size.x; ++x, row += 2) {
                const vec3 across = footprint(x, source.size.x) * down[tap];
                vec4 sum = sums[x] + decode(row[0]) * across.x;
                if (across.y > 0) sum += decode(row[1]) * across.y;
                if (across.z > 0) sum += decode(row[2]) * across.z;
                sums[x] = sum;
            }
        }
    });
    return result;
}

LinearImage first_level(const Image& image, const MipOptions& options) {
    std::array<float, 256> table{};
    for (size_t i = 0; i < table.size(); ++i) table[i] = options.srgb ? linear_from_srgb8(uint8_t(i)) : float(i) / 255;
    return halve(image, [&](u8vec4 texel) {
        const vec4 value(table[texel.r], table[texel.g], table[texel.b], float(texel.a) * (1.0f / 255));
        if (!options.alpha_cutoff) return value;
        return value.a >= *options.alpha_cutoff ? vec4(vec3(value), 1) : vec4(0);
    });
}

/// Wholly hidden texels take the colour of the level below, because the sampler blends them into the edges.
void unpremultiply(std::vector<LinearImage>& levels) {
    for (size_t i = levels.size(); i-- > 0;) {
        LinearImage& level = levels[i];
        for_rows(level.size, [&](int y) {
            for (int x = 0; x < level.size.x; ++x) {
                vec4& texel = level.at(x, y);
                if (texel.a > 0) {
                    texel = vec4(vec3(texel) / texel.a, texel.a);
                } else if (i + 1 < levels.size()) {
                    texel = vec4(vec3(levels[i + 1].clamped(x / 2, y / 2)), 0);
                }
            }
        });
    }
}

Image encode(const LinearImage& level, bool srgb) {
    Image image(level.size);
    for_rows(level.size, [&](int y) {
        for (int x = 0; x < level.size.x; ++x) {
            const vec4 value = level.at(x, y);
            u8vec4 texel(value * 255.0f + 0.5f);
            if (srgb)
                texel = {srgb8_from_linear(value.r), srgb8_from_linear(value.g), srgb8_from_linear(value.b), texel.a};
            image.at(x, y) = texel;
        }
    });
    return image;
}

/// Puts each solid share on the ramp about the cutoff, from which `alpha_coverage` in triangle.glsl reads it back.
/// Being linear, this survives the sampler's filtering, and holds for a level of one texel too.
void place_on_ramp(LinearImage& level, float cutoff) {
    const float ramp = std::max(std::min(cutoff, 1 - cutoff), 0.01f);
    for (vec4& texel : level.values) texel.a = std::clamp(cutoff + (texel.a - 0.5f) * ramp, 0.0f, 1.0f);
}

} // namespace

std::vector<Image> make_mipmaps(const Image& image, const MipOptions& options) {
    if (image.values.size() <= 1) return {};

    std::vector<LinearImage> linear;
    linear.push_back(first_level(image, options));
    while (linear.back().values.size() > 1) linear.push_back(halve(linear.back(), [](vec4 texel) { return texel; }));
    if (options.alpha_cutoff) unpremultiply(linear);

    std::vector<Image> levels(linear.size());
    parallel_for(levels.size(), [&](size_t i) {
        if (options.alpha_cutoff) place_on_ramp(linear[i], *options.alpha_cutoff);
        levels[i] = encode(linear[i], options.srgb);
    });
    return levels;
}

} // namespace hg::content
