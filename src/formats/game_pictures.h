// Between the ways in which the two games store pictures, and ours.
#pragma once

#include "content/grid.h"

#include <string_view>

namespace hg::formats {

/// A copy with `change` applied to each texel; null for null.
template <typename Change> content::SharedImage with_texels(const content::SharedImage& image, const Change& change) {
    if (!image) return nullptr;
    auto copy = std::make_shared<content::Image>(*image);
    for (u8vec4& texel : copy->values) texel = change(texel);
    return copy;
}

content::Grid<uint8_t> channel_of(const content::Image& image, int channel);

/// Both games' normal maps have green pointing south, and ours north.
content::SharedImage with_green_north(const content::SharedImage& normal);

/// A texel of our normal maps, from the stored parts of the normal along +u and +v.
u8vec4 normal_texel(uint8_t along_u, uint8_t along_v, uint8_t alpha);

/// The picture of the file `name` as Spring sees it: its engine turns DDS files upside down.
content::SharedImage as_spring_loads(const content::SharedImage& image, std::string_view name);

} // namespace hg::formats
