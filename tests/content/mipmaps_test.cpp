#include "content/mipmaps.h"

#include "reference.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace hg::content {
namespace {

Image make_noise(ivec2 size) {
    std::mt19937 engine(1);
    Image image(size);
    for (u8vec4& texel : image.values) texel = u8vec4{engine(), engine(), engine(), engine()};
    return image;
}

/// Repeats every texel until the new size divides the picture evenly, then takes plain means.
Grid<glm::dvec4> shrink(const Grid<glm::dvec4>& source, ivec2 size) {
    Grid<glm::dvec4> result(size, glm::dvec4(0));
    for (int y = 0; y < source.size.y * size.y; ++y) {
        for (int x = 0; x < source.size.x * size.x; ++x) {
            result.at(x / source.size.x, y / source.size.y) +=
                source.at(x / size.x, y / size.y) / double(source.values.size());
        }
    }
    return result;
}

double share_passing(const Image& image, int cutoff) {
    return double(std::ranges::count_if(image.values, [&](u8vec4 texel) { return texel.a >= cutoff; })) /
           double(image.values.size());
}

TEST(Mipmaps, MatchAConvolutionOnOddSizes) {
    for (const auto& [size, srgb] :
         {std::pair(ivec2(37, 23), true), {{37, 23}, false}, {{1, 13}, true}, {{32, 6}, true}}) {
        const auto decode = [&](double byte, int k) { return srgb && k < 3 ? test::decode_srgb(byte) : byte / 255; };
        const Image image = make_noise(size);
        Grid<glm::dvec4> exact(size);
        for (size_t i = 0; i < image.values.size(); ++i) {
            for (int k = 0; k < 4; ++k) exact.values[i][k] = decode(image.values[i][k], k);
        }

        int shift = 0;
        for (const Image& level : make_mipmaps(image, {.srgb = srgb})) {
            exact = shrink(exact, glm::max(size >> ++shift, 1));
            ASSERT_EQ(level.size, exact.size);
            for (size_t i = 0; i < level.values.size(); ++i) {
                for (int k = 0; k < 4; ++k) {
                    ASSERT_GT(exact.values[i][k], decode(level.values[i][k] - 1.0, k));
                    ASSERT_LT(exact.values[i][k], decode(level.values[i][k] + 1.0, k));
                }
            }
        }
        EXPECT_EQ(std::max(size.x, size.y) >> shift, 1);
    }
    EXPECT_TRUE(make_mipmaps(make_noise({1, 1})).empty());
}

TEST(Mipmaps, KeepTheCoverageOfCutOuts) {
    const Image leaves = *test::make_tree(0).materials[1].albedo;
    for (const Image& image : {make_noise({301, 155}), leaves}) {
        for (const int cutoff : {51, 128, 204}) {
            const double wanted = share_passing(image, cutoff);
            for (const Image& level : make_mipmaps(image, {.alpha_cutoff = (float(cutoff) - 0.5f) / 255})) {
                const double middle = (cutoff - 0.5) / 255, ramp = std::min(middle, 1 - middle);
                double solid = 0;
                for (const u8vec4 texel : level.values)
                    solid += std::clamp((texel.a / 255.0 - middle) / ramp + 0.5, 0.0, 1.0);
                EXPECT_NEAR(solid / double(level.values.size()), wanted, 0.501 / 255 / ramp); // Alpha is rounded.
            }
        }
    }
}

TEST(Mipmaps, NeverShowTheColourOfHiddenTexels) {
    const Image leaves = *test::make_tree(0).materials[1].albedo;
    for (const Image& level : make_mipmaps(leaves, {.alpha_cutoff = 0.5f})) {
        for (const u8vec4 texel : level.values) ASSERT_EQ(ivec3(texel), ivec3(60, 120, 40));
    }
}

} // namespace
} // namespace hg::content
