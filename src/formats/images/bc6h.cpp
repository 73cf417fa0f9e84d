#include "formats/images/bptc.h"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <string_view>

namespace hg::formats {
namespace {

/// Where a mode keeps its endpoints. A word is a channel, an endpoint, a colon, and the first and last of the
/// value's bits as they follow in the block, in hexadecimal.
constexpr std::pair<int, std::string_view> layouts[] = {
    {0, "g2:44 b2:44 b3:44 r0:09 g0:09 b0:09 r1:04 g3:44 g2:03 g1:04 b3:00 g3:03 b1:04 b3:11 b2:03 r2:04 b3:22 r3:04 "
        "b3:33"},
    {1, "g2:55 g3:45 r0:06 b3:01 b2:44 g0:06 b2:55 b3:22 g2:44 b0:06 b3:33 b3:54 r1:05 g2:03 g1:05 g3:03 b1:05 b2:03 "
        "r2:05 r3:05"},
    {2, "r0:09 g0:09 b0:09 r1:04 r0:aa g2:03 g1:03 g0:aa b3:00 g3:03 b1:03 b0:aa b3:11 b2:03 r2:04 b3:22 r3:04 b3:33"},
    {6, "r0:09 g0:09 b0:09 r1:03 r0:aa g3:44 g2:03 g1:04 g0:aa g3:03 b1:03 b0:aa b3:11 b2:03 r2:03 b3:00 b3:22 r3:03 "
        "g2:44 b3:33"},
    {10, "r0:09 g0:09 b0:09 r1:03 r0:aa b2:44 g2:03 g1:03 g0:aa b3:00 g3:03 b1:04 b0:aa b2:03 r2:03 b3:12 r3:03 b3:43"},
    {14, "r0:08 b2:44 g0:08 g2:44 b0:08 b3:44 r1:04 g3:44 g2:03 g1:04 b3:00 g3:03 b1:04 b3:11 b2:03 r2:04 b3:22 r3:04 "
         "b3:33"},
    {18, "r0:07 g3:44 b2:44 g0:07 b3:22 g2:44 b0:07 b3:34 r1:05 g2:03 g1:04 b3:00 g3:03 b1:04 b3:11 b2:03 r2:05 r3:05"},
    {22, "r0:07 b3:00 b2:44 g0:07 g2:54 b0:07 g3:55 b3:44 r1:04 g3:44 g2:03 g1:05 g3:03 b1:04 b3:11 b2:03 r2:04 b3:22 "
         "r3:04 b3:33"},
    {26, "r0:07 b3:11 b2:44 g0:07 b2:55 g2:44 b0:07 b3:54 r1:04 g3:44 g2:03 g1:04 b3:00 g3:03 b1:05 b2:03 r2:04 b3:22 "
         "r3:04 b3:33"},
    {30, "r0:05 g3:44 b3:01 b2:44 g0:05 g2:55 b2:55 b3:22 g2:44 b0:05 g3:55 b3:33 b3:54 r1:05 g2:03 g1:05 g3:03 b1:05 "
         "b2:03 r2:05 r3:05"},
    {3, "r0:09 g0:09 b0:09 r1:09 g1:09 b1:09"},
    {7, "r0:09 g0:09 b0:09 r1:08 r0:aa g1:08 g0:aa b1:08 b0:aa"},
    {11, "r0:09 g0:09 b0:09 r1:07 r0:ba g1:07 g0:ba b1:07 b0:ba"},
    {15, "r0:09 g0:09 b0:09 r1:03 r0:fa g1:03 g0:fa b1:03 b0:fa"},
};

struct BitRun {
    int channel, endpoint, first, count;
};

struct Bc6Mode {
    std::vector<BitRun> runs;      ///< Empty for a reserved mode.
    std::array<ivec3, 4> widths{}; ///< Endpoints narrower than the first are differences from it.

    int subsets() const { return widths[2].r > 0 ? 2 : 1; }
    int precision() const { return widths[0].r; }
};

std::array<Bc6Mode, 32> parse_layouts() {
    constexpr std::string_view channels = "rgb", digits = "0123456789abcdef";
    constexpr size_t word_length = 6;
    std::array<Bc6Mode, 32> modes;
    for (const auto& [number, layout] : layouts) {
        Bc6Mode& mode = modes[number];
        for (size_t at = 0; at < layout.size(); at += word_length) {
            const auto channel = int(channels.find(layout[at])), endpoint = int(digits.find(layout[at + 1]));
            const auto first = int(digits.find(layout[at + 3])), last = int(digits.find(layout[at + 4]));
            if (first <= last)
                mode.runs.push_back({channel, endpoint, first, last - first + 1});
            else
                for (int bit = first; bit >= last; --bit) mode.runs.push_back({channel, endpoint, bit, 1});
            int& width = mode.widths[endpoint][channel];
            width = std::max({width, first + 1, last + 1});
        }
    }
    return modes;
}

ivec3 extend_sign(ivec3 value, ivec3 width) {
    const ivec3 sign = ivec3(1) << (width - 1);
    return (value ^ sign) - sign;
}

/// Stretches an endpoint to 16 bits.
int unquantize(int value, int precision, bool is_signed) {
    if (precision == 16 || value == 0) return value;
    if (!is_signed) return value == (1 << precision) - 1 ? 0xffff : ((value << 16) + 0x8000) >> precision;
    const int size = std::abs(value);
    const int stretched = size >= (1 << (precision - 1)) - 1 ? 0x7fff : ((size << 15) + 0x4000) >> (precision - 1);
    return value < 0 ? -stretched : stretched;
}

std::array<ivec3, 4> read_endpoints(BlockBits& bits, const Bc6Mode& mode, bool is_signed) {
    std::array<ivec3, 4> endpoints{};
    for (const BitRun& run : mode.runs) endpoints[run.endpoint][run.channel] |= bits.take(run.count) << run.first;

    const ivec3 base = endpoints[0];
    for (int i = 0; i < 2 * mode.subsets(); ++i) {
        ivec3& endpoint = endpoints[i];
        if (mode.widths[i] != mode.widths[0])
            endpoint = (base + extend_sign(endpoint, mode.widths[i])) & ((1 << mode.precision()) - 1);
        if (is_signed) endpoint = extend_sign(endpoint, mode.widths[0]);
        for (int c = 0; c < 3; ++c) endpoint[c] = unquantize(endpoint[c], mode.precision(), is_signed);
    }
    return endpoints;
}

content::BlockTexels decode_bc6h(const uint8_t* block, bool is_signed) {
    static const std::array<Bc6Mode, 32> modes = parse_layouts();
    content::BlockTexels texels;
    texels.fill(u8vec4(0, 0, 0, 255));

    BlockBits bits(block);
    const Bc6Mode& mode = modes[bits.take(block[0] & 2 ? 5 : 2)];
    if (mode.runs.empty()) return texels;
    const std::array<ivec3, 4> endpoints = read_endpoints(bits, mode, is_signed);
    const bool divided = mode.subsets() == 2;
    const Partition shape = partition(mode.subsets(), bits.take(divided ? 5 : 0));
    const std::array<int, 16> weights = read_weights(bits, divided ? 3 : 4, shape);

    for (int i = 0; i < 16; ++i) {
        const ivec3 first = endpoints[2 * shape.subset(i)], second = endpoints[2 * shape.subset(i) + 1];
        for (int c = 0; c < 3; ++c) {
            const int blended = std::max(blend_endpoints(first[c], second[c], weights[i]), 0);
            texels[i][c] = unorm8(glm::unpackHalf1x16(uint16_t(blended * 31 >> (is_signed ? 5 : 6))));
        }
    }
    return texels;
}

} // namespace

content::BlockTexels decode_bc6h_unsigned(const uint8_t* block) {
    return decode_bc6h(block, false);
}

content::BlockTexels decode_bc6h_signed(const uint8_t* block) {
    return decode_bc6h(block, true);
}

} // namespace hg::formats
