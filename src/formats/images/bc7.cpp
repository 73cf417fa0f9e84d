#include "formats/images/bptc.h"

#include <bit>

namespace hg::formats {
namespace {

/// Where endpoints get one more, lowest bit for all their channels.
enum class LowBit : uint8_t { None, PerSubset, PerEndpoint };

struct Bc7Mode {
    int subsets, shape_bits, rotation_bits, swap_bits, color_bits, alpha_bits;
    LowBit low_bit;
    int index_bits, second_index_bits;
};

constexpr std::array<Bc7Mode, 8> modes{{
    {3, 4, 0, 0, 4, 0, LowBit::PerEndpoint, 3, 0},
    {2, 6, 0, 0, 6, 0, LowBit::PerSubset, 3, 0},
    {3, 6, 0, 0, 5, 0, LowBit::None, 2, 0},
    {2, 6, 0, 0, 7, 0, LowBit::PerEndpoint, 2, 0},
    {1, 0, 2, 1, 5, 6, LowBit::None, 2, 3},
    {1, 0, 2, 0, 7, 8, LowBit::None, 2, 2},
    {1, 0, 0, 0, 7, 7, LowBit::PerEndpoint, 4, 0},
    {2, 6, 0, 0, 5, 5, LowBit::PerEndpoint, 2, 0},
}};

std::array<ivec4, 6> read_endpoints(BlockBits& bits, const Bc7Mode& mode) {
    const int count = 2 * mode.subsets;
    const ivec4 stored_bits(ivec3(mode.color_bits), mode.alpha_bits);
    std::array<ivec4, 6> endpoints{};
    for (int c = 0; c < 4; ++c)
        for (int i = 0; i < count; ++i) endpoints[i][c] = bits.take(stored_bits[c]);

    const int extra_bits = mode.low_bit == LowBit::None ? 0 : 1;
    const ivec4 precision = stored_bits + extra_bits;
    int low_bit = 0;
    for (int i = 0; i < count; ++i) {
        if (mode.low_bit == LowBit::PerEndpoint || i % 2 == 0) low_bit = bits.take(extra_bits);
        const ivec4 high = (endpoints[i] << extra_bits | low_bit) << (8 - precision);
        endpoints[i] = high | high >> precision;
        if (mode.alpha_bits == 0) endpoints[i].a = 255;
    }
    return endpoints;
}

} // namespace

content::BlockTexels decode_bc7(const uint8_t* block) {
    content::BlockTexels texels{};
    if (block[0] == 0) return texels; // A reserved mode.
    const int mode_number = std::countr_zero(block[0]);
    const Bc7Mode& mode = modes[mode_number];

    BlockBits bits(block);
    bits.take(mode_number + 1);
    const Partition shape = partition(mode.subsets, bits.take(mode.shape_bits));
    const int rotation = bits.take(mode.rotation_bits);
    const bool swap_weights = bits.take(mode.swap_bits) != 0;
    const std::array<ivec4, 6> endpoints = read_endpoints(bits, mode);
    std::array<int, 16> color_weights = read_weights(bits, mode.index_bits, shape);
    std::array<int, 16> alpha_weights =
        mode.second_index_bits > 0 ? read_weights(bits, mode.second_index_bits, shape) : color_weights;
    if (swap_weights) std::swap(color_weights, alpha_weights);

    for (int i = 0; i < 16; ++i) {
        const ivec4 first = endpoints[2 * shape.subset(i)], second = endpoints[2 * shape.subset(i) + 1];
        for (int c = 0; c < 3; ++c) texels[i][c] = uint8_t(blend_endpoints(first[c], second[c], color_weights[i]));
        texels[i].a = uint8_t(blend_endpoints(first.a, second.a, alpha_weights[i]));
        if (rotation > 0) std::swap(texels[i].a, texels[i][rotation - 1]);
    }
    return texels;
}

} // namespace hg::formats
