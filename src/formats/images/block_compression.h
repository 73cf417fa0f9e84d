// One block of each BC format, after the S3TC, RGTC and BPTC chapters of the Khronos Data Format Specification.
#pragma once

#include "content/bc1.h"

#include <cstring>

namespace hg::formats {

content::BlockTexels decode_bc1(const uint8_t* block);
content::BlockTexels decode_bc2(const uint8_t* block);
content::BlockTexels decode_bc3(const uint8_t* block);

/// `Endpoint` is uint8_t, or int8_t for the signed formats, whose −1 to 1 becomes 0 to 255.
template <typename Endpoint> content::BlockTexels decode_bc4(const uint8_t* block);
template <typename Endpoint> content::BlockTexels decode_bc5(const uint8_t* block);

// BPTC
template <typename T> T load(const uint8_t* unaligned) {
    T value;
    std::memcpy(&value, unaligned, sizeof(T));
    return value;
}

/// Clamps, and takes NaN as 0.
inline uint8_t unorm8(float value) {
    return value > 0 ? uint8_t(std::lround(std::min(value, 1.0f) * 255)) : 0;
}

} // namespace hg::formats
