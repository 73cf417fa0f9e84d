#pragma once

#include "core/math.h"

#include <algorithm>
#include <array>
#include <bit>

namespace hg::formats {

/// Little-endian pixels of up to eight bytes whose channels are runs of bits, as in DDS, BMP and TGA.
class PackedPixels {
public:
    /// Of red, green, blue and alpha. A colour without a mask is 0, and alpha without one is 255.
    using Masks = std::array<uint64_t, 4>;

    static constexpr Masks bgra8{0xff0000, 0xff00, 0xff, 0xff000000};
    static constexpr Masks bgr8{0xff0000, 0xff00, 0xff, 0};
    static constexpr Masks bgr5a1{0x7c00, 0x3e0, 0x1f, 0x8000};
    static constexpr Masks bgr5{0x7c00, 0x3e0, 0x1f, 0};
    static constexpr Masks grey8{0xff, 0xff, 0xff, 0};
    static constexpr Masks grey_alpha8{0xff, 0xff, 0xff, 0xff00};

    PackedPixels(size_t bytes_per_pixel, const Masks& masks) : bytes_per_pixel_(bytes_per_pixel) {
        for (size_t c = 0; c < 4; ++c) {
            Channel& channel = channels_[c];
            if (masks[c] == 0) {
                channel.levels[0] = c == 3 ? 255 : 0;
                continue;
            }
            channel.shift = std::max(std::countr_zero(masks[c]), int(std::bit_width(masks[c])) - 8);
            channel.mask = uint32_t(masks[c] >> channel.shift);
            for (uint32_t i = 0; i <= channel.mask; ++i)
                channel.levels[i] = uint8_t((i * 255 + channel.mask / 2) / channel.mask);
        }
    }

    size_t bytes_per_pixel() const { return bytes_per_pixel_; }

    u8vec4 unpack(const uint8_t* pixel) const {
        uint64_t bits = 0;
        for (size_t i = 0; i < bytes_per_pixel_; ++i) bits |= uint64_t(pixel[i]) << (8 * i);
        return {channels_[0].of(bits), channels_[1].of(bits), channels_[2].of(bits), channels_[3].of(bits)};
    }

    void unpack(const uint8_t* pixels, int count, u8vec4* target) const {
        for (size_t i = 0; i < size_t(count); ++i) target[i] = unpack(pixels + i * bytes_per_pixel_);
    }

private:
    /// Keeps at most the top eight bits, so that a table can scale them.
    struct Channel {
        int shift = 0;
        uint32_t mask = 0;
        std::array<uint8_t, 256> levels{};

        uint8_t of(uint64_t bits) const { return levels[(bits >> shift) & mask]; }
    };

    size_t bytes_per_pixel_;
    std::array<Channel, 4> channels_;
};

} // namespace hg::formats
