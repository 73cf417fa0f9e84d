#include "formats/images/dds_writer.h"

#include "content/bc1.h"
#include "content/mipmaps.h"
#include "core/jobs.h"

#include <algorithm>
#include <cstring>

namespace hg::formats {
namespace {

using content::BlockTexels, content::Image;

Bytes make_header(ivec2 size, bool compressed, size_t level_count) {
    constexpr uint32_t basic = 0x1007, has_pitch = 0x8, has_mips = 0x20000, has_linear_size = 0x80000;
    constexpr uint32_t is_texture = 0x1000, is_mip_chain = 0x400008;
    const ivec2 blocks = divide_up(size, 4);
    std::array<uint32_t, 32> words{0x20534444,
                                   124,
                                   basic | (compressed ? has_linear_size : has_pitch) |
                                       (level_count > 1 ? has_mips : 0),
                                   uint32_t(size.y),
                                   uint32_t(size.x),
                                   uint32_t(compressed ? blocks.x * blocks.y * 16 : size.x * 4),
                                   0,
                                   uint32_t(level_count > 1 ? level_count : 0)};
    constexpr std::array<uint32_t, 8> dxt5{32, 0x4, 0x35545844};
    constexpr std::array<uint32_t, 8> bgra{32, 0x41, 0, 32, 0xff0000, 0xff00, 0xff, 0xff000000};
    std::ranges::copy(compressed ? dxt5 : bgra, &words[19]);
    words[27] = is_texture | (level_count > 1 ? is_mip_chain : 0);
    Bytes bytes(sizeof(words));
    std::memcpy(bytes.data(), words.data(), sizeof(words));
    return bytes;
}

uint64_t encode_alpha(const BlockTexels& texels) {
    const auto [least, most] = std::ranges::minmax(texels, {}, [](u8vec4 texel) { return texel.a; });
    const int span = most.a - least.a;
    uint64_t block = uint64_t(most.a) | uint64_t(least.a) << 8;
    for (size_t i = 0; span > 0 && i < texels.size(); ++i) {
        constexpr std::array<uint64_t, 8> code_of_step{1, 7, 6, 5, 4, 3, 2, 0};
        block |= code_of_step[size_t(((texels[i].a - least.a) * 7 + span / 2) / span)] << (16 + 3 * i);
    }
    return block;
}

int squared_distance(u8vec4 a, u8vec4 b) {
    const ivec3 offset = ivec3(a) - ivec3(b);
    return offset.r * offset.r + offset.g * offset.g + offset.b * offset.b;
}

/// The end points are two texels that lie far apart.
uint64_t encode_colors(const BlockTexels& texels) {
    const auto farthest_from = [&](u8vec4 from) {
        return std::ranges::max(texels, {}, [&](u8vec4 texel) { return squared_distance(texel, from); });
    };
    const auto to_565 = [](ivec4 color) {
        return uint64_t((color.r * 31 + 127) / 255 << 11 | (color.g * 63 + 127) / 255 << 5 |
                        (color.b * 31 + 127) / 255);
    };
    const u8vec4 one_end = farthest_from(texels[0]);
    const auto [low, high] = std::minmax({to_565(one_end), to_565(farthest_from(one_end))});
    uint64_t block = high | low << 16;

    constexpr uint64_t each_choice = uint64_t(0b11'10'01'00) << 32;
    const BlockTexels decoded = content::decode_bc1_block(block | each_choice, true);
    const std::span palette = std::span(decoded).first(4);
    for (size_t i = 0; i < texels.size(); ++i) {
        const auto nearest =
            std::ranges::min_element(palette, {}, [&](u8vec4 color) { return squared_distance(color, texels[i]); });
        block |= uint64_t(nearest - palette.begin()) << (32 + 2 * i);
    }
    return block;
}

void append_dxt5(Bytes& bytes, const Image& image) {
    const ivec2 blocks = divide_up(image.size, 4);
    const size_t start = bytes.size(), row_bytes = size_t(blocks.x) * 16;
    bytes.resize(start + row_bytes * size_t(blocks.y));
    parallel_for(size_t(blocks.y), [&](size_t y) {
        for (int x = 0; x < blocks.x; ++x) {
            BlockTexels texels;
            for (int i = 0; i < 16; ++i) texels[size_t(i)] = image.clamped(4 * x + i % 4, 4 * int(y) + i / 4);
            const std::array halves{encode_alpha(texels), encode_colors(texels)};
            std::memcpy(&bytes[start + y * row_bytes + size_t(x) * 16], halves.data(), sizeof(halves));
        }
    });
}

} // namespace

Bytes encode_dds(const Image& image) {
    Bytes bytes = make_header(image.size, false, 1);
    for (const u8vec4 texel : image.values) bytes.insert(bytes.end(), {texel.b, texel.g, texel.r, texel.a});
    return bytes;
}

Bytes encode_dxt5(const Image& image, bool with_mips) {
    const std::vector<Image> mips = with_mips ? content::make_mipmaps(image, {.srgb = false}) : std::vector<Image>();
    Bytes bytes = make_header(image.size, true, 1 + mips.size());
    append_dxt5(bytes, image);
    for (const Image& mip : mips) append_dxt5(bytes, mip);
    return bytes;
}

} // namespace hg::formats
