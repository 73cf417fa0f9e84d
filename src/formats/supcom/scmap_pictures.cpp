#include "formats/supcom/scmap_pictures.h"

#include "core/jobs.h"
#include "formats/images/dds_writer.h"
#include "formats/images/images.h"

namespace hg::formats {
namespace {

template <typename Texel> Bytes make_picture(ivec2 size, const Texel& texel) {
    content::Image image(glm::max(size, 1));
    parallel_for(size_t(size.y), [&](size_t y) {
        for (int x = 0; x < size.x; ++x) image.at(x, int(y)) = texel(x, int(y));
    });
    return encode_dxt5(image);
}

} // namespace

Scmap blank_scmap(ivec2 cells) {
    Scmap map;
    map.resize(cells);
    map.background = "/textures/environment/defaultbackground.dds";
    map.sky_cube = "/textures/environment/defaultskycube.dds";
    map.reflection_cubes = {{"<default>", "/textures/environment/defaultenvcube.dds"}};
    map.water_sky_cube = "/textures/engine/waterCubemap.dds";
    map.water_ramp = "/textures/engine/waterramp.dds";
    const std::string waves = "/textures/engine/waves.dds";
    map.ripples = {{{0.0009f, {0.5f, -0.95f}, waves},
                    {0.009f, {0.05f, -0.095f}, waves},
                    {0.05f, {0.01f, 0.03f}, waves},
                    {0.5f, {0.0005f, 0.0009f}, waves}}};
    map.cartography = {20, 0xff103c6c, 0xff404040, 0xff4890c8, 0xff6c8c50, 0xffd8c8a0};
    map.masks_dds.assign(2, encode_dds(content::Image(cells / 2)));
    return map;
}

Bytes make_normal_map(const Scmap& map) {
    const auto height = [&](int x, int y) { return float(map.heights.at(x, y)) * map.height_scale; };
    return make_picture(map.cells(), [&](int x, int y) {
        const float falling = height(x, y) - height(x + 1, y + 1), rising = height(x, y + 1) - height(x + 1, y);
        const vec3 normal = glm::normalize(vec3(falling + rising, 2, falling - rising)) * 0.5f + 0.5f;
        return u8vec4(0, unorm8(normal.z), 0, unorm8(normal.x));
    });
}

Bytes make_water_map(const Scmap& map) {
    const ivec2 size = map.cells() / 2;
    const float span = std::max(map.water.surface - map.water.abyss, 0.01f);

    // Some editors paint calm water and foam straight into the picture, and leave the grids blank.
    const content::Image earlier = map.water_maps_dds.empty() || map.water_maps_dds[0].empty()
                                       ? content::Image()
                                       : decode_image(map.water_maps_dds[0], "the water map");
    return make_picture(size, [&](int x, int y) {
        const float depth = map.water.surface - float(map.heights.at(2 * x + 1, 2 * y + 1)) * map.height_scale;
        const bool is_land = !map.has_water || depth <= 0;
        const size_t index = size_t(y) * size_t(size.x) + size_t(x);
        const u8vec4 kept = earlier.empty() ? u8vec4(map.flatness[index], 0, 0, map.foam[index])
                                            : earlier.at(x * earlier.size.x / size.x, y * earlier.size.y / size.y);
        return u8vec4(kept.r, is_land ? 0 : unorm8(depth / span), is_land ? 255 : 0, kept.a);
    });
}

} // namespace hg::formats
