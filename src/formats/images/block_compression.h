// One block of each BC format, after the S3TC, RGTC and BPTC chapters of the Khronos Data Format Specification.
#pragma once

#include "content/bc1.h"
#include "formats/images/images.h"

#include <cstring>

namespace hg::formats {

content::BlockTexels decode_bc1(const uint8_t* block);
content::BlockTexels decode_bc2(const uint8_t* block);
content::BlockTexels decode_bc3(const uint8_t* block);

/// `Endpoint` is uint8_t, or int8_t for the signed formats, whose −1 to 1 becomes 0 to 255.
template <typename Endpoint> content::BlockTexels decode_bc4(const uint8_t* block);
template <typename Endpoint> content::BlockTexels decode_bc5(const uint8_t* block);

/// Values are clamped to the range 0 to 1.
content::BlockTexels decode_bc6h_unsigned(const uint8_t* block);
content::BlockTexels decode_bc6h_signed(const uint8_t* block);

content::BlockTexels decode_bc7(const uint8_t* block);

template <typename T> T load(const uint8_t* unaligned) {
    T value;
    std::memcpy(&value, unaligned, sizeof(T));
    return value;
}

} // namespace hg::formats
