#pragma once

#include "content/material.h"

#include <highground/picture.hpp>

namespace hg::stages {

inline Picture to_picture(const content::Image& image) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(image.values.data());
    return {{image.size.x, image.size.y}, {bytes, bytes + 4 * image.values.size()}};
}

} // namespace hg::stages
