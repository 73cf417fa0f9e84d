#include "world/ground/layers.h"

#include "core/error.h"
#include "core/jobs.h"
#include "world/ground/grid_edit.h"

namespace hg::world {
namespace {

using content::Grid, content::LayerBlend;

// Life-size ground needs no finer texels than these under a low camera; plain ground still has decals.
constexpr float finest_useful_texel_m = 0.008f;
constexpr float coarsest_useful_texel_m = 0.03f;

bool hides_what_is_below(const content::Layer& layer) {
    return layer.albedo && (layer.blend == LayerBlend::Cover || layer.blend == LayerBlend::Height);
}

/// The least and greatest weight that filtering can give in a cell of the material map, or within half a cell.
std::pair<uint8_t, uint8_t> weight_range(const Grid<uint8_t>& weights, ivec2 cell) {
    if (weights.empty()) return {255, 255};
    const vec2 texels_per_cell = vec2(weights.size) / float(Layers::material_cells);
    const ivec2 low = glm::max(ivec2((vec2(cell) - 0.5f) * texels_per_cell - 1.0f), 0);
    const ivec2 high = glm::min(ivec2((vec2(cell) + 1.5f) * texels_per_cell + 1.0f), weights.size - 1);
    uint8_t least = 255, greatest = 0;
    for (int y = low.y; y <= high.y; ++y) {
        for (const uint8_t weight : std::span(&weights.at(low.x, y), size_t(high.x - low.x) + 1)) {
            least = std::min(least, weight);
            greatest = std::max(greatest, weight);
        }
    }
    return {least, greatest};
}

} // namespace

Layers::Layers(gpu::Device& device, Textures& textures, const content::Map& map)
    : device_(device), size_m_(map.terrain.size_m()), cells_(map.terrain.cells()),
      half_range_weights_(map.half_range_weights), layers_(map.layers.size()),
      finest_texel_m_(coarsest_useful_texel_m * map.detail_scale) {
    if (layers_.size() > content::max_layers) fail("too many layers: the limit is {}", content::max_layers);
    for (size_t i = 0; i < layers_.size(); ++i) {
        Layer& layer = layers_[i];
        layer.source = map.layers[i];
        layer.albedo = textures.add_color(layer.source.albedo);
        layer.normal = textures.add_data(layer.source.normal);
        upload_weights(layer.source.weights, layer.weights);
        const float texel_m = layer.source.albedo_repeat_m.x / float(textures.size(layer.albedo).x);
        finest_texel_m_ = std::min(finest_texel_m_, std::max(texel_m, finest_useful_texel_m * map.detail_scale));
    }
    map_wide_ = {textures.add_blocks(map.ground_picture), textures.add_data(map.tint), textures.add_data(map.specular),
                 textures.add_color(map.emission)};
    upload_weights(map.grit, map_wide_.grit);

    for (int level = 0; level < material_levels; ++level) {
        material_map_[size_t(level)].grow(size_t(material_cells >> level) * size_t(material_cells >> level));
    }
    update_material_map(ivec2(0), ivec2(material_cells - 1));
}

void Layers::upload_weights(const Grid<uint8_t>& weights, gpu::Image& image) {
    if (weights.empty()) return;
    image =
        gpu::Image(device_, {weights.size, gpu::Format::R8, gpu::Usage::Storage, gpu::full_mip_count(weights.size)});
    device_.upload(image, {}, gpu::bytes_of(weights.values));
    stale_mips_.push_back(&image);
}

uint32_t Layers::visible_layers(ivec2 cell) const {
    uint32_t visible = 0;
    for (size_t i = layers_.size(); i-- > 0;) {
        const content::Layer& layer = layers_[i].source;
        const auto [least, greatest] = weight_range(layer.weights, cell);
        if (greatest > 0 && (layer.albedo || layer.normal)) visible |= 1u << i;
        if (least == 255 && hides_what_is_below(layer) && layer.normal) break;
    }
    return visible;
}

void Layers::update_material_map(ivec2 low, ivec2 high) {
    for (int level = 0; level < material_levels; ++level) {
        const int side = material_cells >> level;
        low = glm::max(level == 0 ? low : (low - 1) >> 1, 0);
        high = glm::min(level == 0 ? high : (high + 1) >> 1, side - 1);
        const auto merge_children = [&](ivec2 cell) {
            uint32_t visible = 0;
            for (int i = 0; i < 16; ++i) {
                const ivec2 child = glm::clamp(2 * cell - 1 + ivec2(i & 3, i >> 2), 0, 2 * side - 1);
                visible |= material_map_[size_t(level - 1)][size_t(child.y * 2 * side) + size_t(child.x)];
            }
            return visible;
        };

        Grid<uint32_t> changed(high - low + 1);
        parallel_for(size_t(changed.size.y), [&](size_t row) {
            for (ivec2 at(0, row); at.x < changed.size.x; ++at.x) {
                changed.at(at.x, at.y) = level == 0 ? visible_layers(low + at) : merge_children(low + at);
            }
        });
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                material_map_[size_t(level)].edit(size_t(y * side) + size_t(x)) = changed.at(x - low.x, y - low.y);
            }
        }
    }
}

void Layers::check_layer(size_t layer) const {
    if (layer >= layers_.size()) fail("there is no layer {}: the map has {}", layer, layers_.size());
}

void Layers::paint(size_t painted, const Box& region_m, const std::function<float(dvec2)>& strength) {
    check_layer(painted);
    double margin_m = 0;
    for (size_t i = painted; i < layers_.size(); ++i) {
        Layer& layer = layers_[i];
        Grid<uint8_t>& weights = layer.source.weights;
        if (i == painted ? weights.empty() : !hides_what_is_below(layer.source)) continue;
        if (weights.empty()) {
            weights = Grid<uint8_t>(cells_, 255);
            upload_weights(weights, layer.weights);
        }
        const dvec2 texel_m = size_m_ / dvec2(weights.size);
        const float goal = i == painted ? 255 : 0;
        edit_grid(device_, weights, layer.weights, TexelRange::within(region_m, weights.size, texel_m, 0.5),
                  [&](ivec2 texel, uint8_t weight) {
                      return uint8_t(
                          std::lround(glm::mix(float(weight), goal, strength((dvec2(texel) + 0.5) * texel_m))));
                  });
        if (std::ranges::count(stale_mips_, &layer.weights) == 0) stale_mips_.push_back(&layer.weights);
        margin_m = std::max({margin_m, 2 * texel_m.x, 2 * texel_m.y});
    }
    note_painted(region_m, margin_m);
}

void Layers::set_weights(size_t index, ivec2 corner, ivec2 size, std::span<const uint8_t> weights) {
    Layer& layer = layers_[index];
    edit_grid(device_, layer.source.weights, layer.weights, {corner, corner + size - 1}, [&](ivec2 texel, uint8_t) {
        return weights[size_t(texel.y - corner.y) * size_t(size.x) + size_t(texel.x - corner.x)];
    });
    if (std::ranges::count(stale_mips_, &layer.weights) == 0) stale_mips_.push_back(&layer.weights);
    const dvec2 texel_m = size_m_ / dvec2(layer.source.weights.size);
    const dvec2 low = dvec2(corner) * texel_m, high = dvec2(corner + size) * texel_m;
    note_painted({{low.x, 0, low.y}, {high.x, 0, high.y}}, 2 * std::max(texel_m.x, texel_m.y));
}

void Layers::note_painted(const Box& region_m, double margin_m) {
    const Box reach{region_m.low - float(margin_m), region_m.high + float(margin_m)};
    const dvec2 cell_m = size_m_ / double(material_cells);
    const vec3 cell(cell_m.x, 0, cell_m.y);
    const TexelRange cells =
        TexelRange::within({reach.low - cell, reach.high + cell}, ivec2(material_cells), cell_m, 0.5);
    if (cells.empty()) return;
    update_material_map(cells.low, cells.high);
    changes_.note(reach);
}

gpu::Address Layers::material_map(int level) {
    return material_map_[size_t(level)].upload(device_);
}

} // namespace hg::world
