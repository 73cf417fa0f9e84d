// What BC6H and BC7 share: a stream of 128 bits, shapes that divide a block into subsets, and blending weights.
#pragma once

#include "formats/images/block_compression.h"

namespace hg::formats {

class BlockBits {
public:
    explicit BlockBits(const uint8_t* block) : low_(load<uint64_t>(block)), high_(load<uint64_t>(block + 8)) {}

    /// Up to 16 bits, lowest first.
    int take(int count) {
        const auto value = int(low_ & ((1u << count) - 1));
        low_ = low_ >> count | high_ << 1 << (63 - count);
        high_ >>= count;
        return value;
    }

private:
    uint64_t low_, high_;
};

struct Partition {
    uint32_t subsets = 0; ///< Two bits for each texel.
    uint32_t anchors = 1; ///< A bit for each texel whose index is stored without its highest bit.

    int subset(int texel) const { return int(subsets >> (2 * texel)) & 3; }
};

/// One of the 64 shapes with one, two or three subsets.
Partition partition(int subset_count, int shape);

/// Each texel's share of its second endpoint, out of 64.
std::array<int, 16> read_weights(BlockBits& bits, int index_bits, Partition shape);

inline int blend_endpoints(int first, int second, int weight) {
    return (first * (64 - weight) + second * weight + 32) >> 6;
}

} // namespace hg::formats
