#include "formats/game_pictures.h"

#include "core/text.h"

#include <algorithm>

namespace hg::formats {

content::Grid<uint8_t> channel_of(const content::Image& image, int channel) {
    content::Grid<uint8_t> grid(image.size);
    std::ranges::transform(image.values, grid.values.begin(), [&](const u8vec4& texel) { return texel[channel]; });
    return grid;
}

content::SharedImage with_green_north(const content::SharedImage& normal) {
    return with_texels(normal, [](u8vec4 texel) { return u8vec4(texel.r, 255 - texel.g, texel.b, texel.a); });
}

u8vec4 normal_texel(uint8_t along_u, uint8_t along_v, uint8_t alpha) {
    const vec2 lean = vec2(along_u, along_v) / 127.5f - 1.0f;
    const float up = std::sqrt(std::max(1 - glm::dot(lean, lean), 0.0f));
    return {along_u, 255 - along_v, uint8_t(up * 127.5f + 128), alpha};
}

content::SharedImage as_spring_loads(const content::SharedImage& image, std::string_view name) {
    if (!image || !lower_case(name).ends_with(".dds")) return image;
    const auto flipped = std::make_shared<content::Image>(image->size);
    for (int y = 0; y < image->size.y; ++y)
        std::copy_n(&image->at(0, y), image->size.x, &flipped->at(0, image->size.y - 1 - y));
    return flipped;
}

} // namespace hg::formats
