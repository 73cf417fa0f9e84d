#include "procgen/ground.h"

#include "core/color.h"
#include "procgen/ground_painters.h"

#include <algorithm>
#include <array>

namespace hg::procgen {
namespace {

using content::Image, content::Layer;

struct Recipe {
    const char* name;
    Canvas (*paint)();
    uint32_t color; ///< The mean, as 0xRRGGBB.
    float repeat_m;
    float relief;
    float occlusion;
    float specular;
};

constexpr std::array<Recipe, ground_count> recipes{{
    {"grass", paint_grass, 0x6A803E, 14, 0.55f, 0.35f, 0.012f},
    {"dry grass", paint_dry_grass, 0x948F58, 16, 0.35f, 0.3f, 0.015f},
    {"forest floor", paint_forest_floor, 0x44522C, 16, 0.45f, 0.4f, 0.02f},
    {"dirt", paint_dirt, 0x7E6B4E, 16, 0.7f, 0.45f, 0.03f},
    {"cracked mud", paint_cracked_mud, 0x8A785E, 11, 0.55f, 0.4f, 0.03f},
    {"sand", paint_sand, 0xD0BE92, 18, 0.5f, 0.12f, 0.05f},
    {"gravel", paint_gravel, 0x847C6E, 16, 0.7f, 0.45f, 0.05f},
    {"rock", paint_rock, 0x74736A, 64, 1.05f, 0.36f, 0.06f},
    {"cliff", paint_cliff, 0x78746B, 72, 1, 0.34f, 0.06f},
    {"snow", paint_snow, 0xD8DDE3, 28, 0.7f, 0.03f, 0.15f},
    {"ice", paint_ice, 0xA4BFCF, 36, 0.5f, 0.05f, 0.6f},
    {"lava", paint_lava, 0x643A2C, 36, 0.8f, 0.1f, 0.05f},
    {"paving", paint_paving, 0x858075, 8, 0.7f, 0.3f, 0.08f},
}};

constexpr float max_albedo = 0.8f;

/// The heights by which a layer blends. Grass and sand mix over wide areas, where broad humps would show as spots, so
/// grass keeps only its fine relief. Sand's ripples would show as stripes, so it takes a noise instead.
Field blend_heights(const Canvas& canvas, Ground ground) {
    if (ground == Ground::Sand) return fractal_noise(ground_side, {16, 16}, 0.8f, 5);
    Field heights = make_grid(canvas.texels().size, [&](int x, int y) { return canvas.texels().at(x, y).height; });
    if (ground != Ground::Grass && ground != Ground::DryGrass) return heights;
    const Field humps = blur(heights, 3, Edge::Wrap);
    for (size_t i = 0; i < heights.values.size(); ++i) heights.values[i] -= humps.values[i];
    return heights;
}

/// Bakes occlusion, sets the mean colour, and spreads the heights around ½ so that all layers blend alike.
Image bake_albedo(const Canvas& canvas, Ground ground) {
    const content::Grid<Canvas::Texel>& texels = canvas.texels();
    const Field occlusion = canvas.occlusion(recipes[size_t(ground)].occlusion);
    const Field heights = blend_heights(canvas, ground);
    dvec3 color_sum(0);
    dvec2 moments(0);
    for (size_t i = 0; i < texels.values.size(); ++i) {
        color_sum += texels.values[i].color * occlusion.values[i];
        moments += dvec2(heights.values[i], heights.values[i] * heights.values[i]);
    }
    const auto count = double(texels.values.size());
    const vec3 gain = ground_color(ground) / vec3(color_sum / count);
    const vec2 mean(moments / count);
    const float contrast = 0.2f / std::sqrt(mean.y - mean.x * mean.x);
    return make_grid(texels.size, [&](int x, int y) {
        const vec3 color = glm::min(texels.at(x, y).color * gain * occlusion.at(x, y), max_albedo);
        const float height = 0.5f + (heights.at(x, y) - mean.x) * contrast;
        return encode_color(color, ground == Ground::Lava ? 2 * (color.r - 2 * color.b) : height);
    });
}

Layer make_ground_layer(Ground ground, float detail_scale) {
    const Recipe& recipe = recipes[size_t(ground)];
    const Canvas canvas = recipe.paint();
    const vec2 repeat_m(recipe.repeat_m * detail_scale);
    return {.name = recipe.name,
            .albedo = std::make_shared<Image>(bake_albedo(canvas, ground)),
            .normal = std::make_shared<Image>(canvas.normals(recipe.relief)),
            .albedo_repeat_m = repeat_m,
            .normal_repeat_m = repeat_m,
            .blend = ground == Ground::Lava || ground == Ground::Paving ? content::LayerBlend::Cover
                                                                        : content::LayerBlend::Height,
            .specular = recipe.specular,
            .glow = ground == Ground::Lava ? 2.0f : 0.0f,
            .scattered = true};
}

} // namespace

vec3 ground_color(Ground ground) {
    return hex_color(recipes[size_t(ground)].color);
}

std::vector<Layer> make_ground_layers(std::span<const Ground> grounds, float detail_scale) {
    std::array<Layer, ground_count> painted;
    parallel_for(ground_count, [&](size_t kind) {
        if (std::ranges::count(grounds, Ground(kind)) > 0)
            painted[kind] = make_ground_layer(Ground(kind), detail_scale);
    });
    std::vector<Layer> layers;
    layers.reserve(grounds.size());
    for (const Ground ground : grounds) layers.push_back(painted[size_t(ground)]);
    return layers;
}

Layer make_detail_layer(float detail_scale) {
    Layer layer = make_ground_layer(Ground::Dirt, detail_scale);
    const float mean = srgb_from_linear(luminance(ground_color(Ground::Dirt)));
    layer.albedo = std::make_shared<Image>(make_grid(layer.albedo->size, [&](int x, int y) {
        const float grey = luminance(vec3(layer.albedo->at(x, y)) / 255.0f);
        return u8vec4(glm::u8vec3(to_byte(0.5f + 0.4f * (grey - mean))), 255);
    }));
    layer.name = "detail";
    layer.blend = content::LayerBlend::Detail;
    layer.weights = content::Grid<uint8_t>({1, 1}, 170);
    return layer;
}

} // namespace hg::procgen
