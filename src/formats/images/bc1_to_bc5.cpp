#include "formats/images/block_compression.h"

namespace hg::formats {
namespace {

/// Two endpoints and sixteen three-bit choices: BC4, each half of BC5, and the alpha of BC3.
template <typename Endpoint> void decode_channel(const uint8_t* block, content::BlockTexels& texels, int channel) {
    constexpr int bias = std::is_signed_v<Endpoint> ? 128 : 0;
    const int a = load<Endpoint>(block) + bias, b = load<Endpoint>(block + 1) + bias;
    std::array<int, 8> levels{a, b, 0, 0, 0, 0, 0, 255};
    if (a > b)
        for (int i = 1; i < 7; ++i) levels[i + 1] = ((7 - i) * a + i * b) / 7;
    else
        for (int i = 1; i < 5; ++i) levels[i + 1] = ((5 - i) * a + i * b) / 5;

    const uint64_t choices = load<uint64_t>(block) >> 16;
    for (size_t i = 0; i < texels.size(); ++i) texels[i][channel] = uint8_t(levels[(choices >> (3 * i)) & 7]);
}

content::BlockTexels opaque_black() {
    content::BlockTexels texels;
    texels.fill(u8vec4(0, 0, 0, 255));
    return texels;
}

} // namespace

content::BlockTexels decode_bc1(const uint8_t* block) {
    return content::decode_bc1_block(load<uint64_t>(block));
}

content::BlockTexels decode_bc2(const uint8_t* block) {
    content::BlockTexels texels = content::decode_bc1_block(load<uint64_t>(block + 8), true);
    const auto alphas = load<uint64_t>(block);
    for (size_t i = 0; i < texels.size(); ++i) texels[i].a = uint8_t(((alphas >> (4 * i)) & 15) * 17);
    return texels;
}

content::BlockTexels decode_bc3(const uint8_t* block) {
    content::BlockTexels texels = content::decode_bc1_block(load<uint64_t>(block + 8), true);
    decode_channel<uint8_t>(block, texels, 3);
    return texels;
}

template <typename Endpoint> content::BlockTexels decode_bc4(const uint8_t* block) {
    content::BlockTexels texels = opaque_black();
    decode_channel<Endpoint>(block, texels, 0);
    for (u8vec4& texel : texels) texel.g = texel.b = texel.r;
    return texels;
}

template <typename Endpoint> content::BlockTexels decode_bc5(const uint8_t* block) {
    content::BlockTexels texels = opaque_black();
    decode_channel<Endpoint>(block, texels, 0);
    decode_channel<Endpoint>(block + 8, texels, 1);
    return texels;
}

template content::BlockTexels decode_bc4<uint8_t>(const uint8_t*);
template content::BlockTexels decode_bc4<int8_t>(const uint8_t*);
template content::BlockTexels decode_bc5<uint8_t>(const uint8_t*);
template content::BlockTexels decode_bc5<int8_t>(const uint8_t*);

} // namespace hg::formats
