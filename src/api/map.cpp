#include "content/map.h"

#include "api/convert.h"
#include "core/error.h"

#include <highground/map.hpp>

#include <algorithm>

namespace hg {
namespace {

template <typename T> content::Grid<T> to_grid(Size size, std::span<const T> values, std::string_view what) {
    if (size.width < 0 || size.height < 0 || values.size() != size_t(size.width) * size_t(size.height)) {
        fail("{} must be {}x{} values, not {}", what, size.width, size.height, values.size());
    }
    content::Grid<T> grid(to_glm(size));
    std::ranges::copy(values, grid.values.begin());
    return grid;
}

content::Layer to_layer(const LayerDesc& desc) {
    api::require_positive("a layer's repeat", desc.repeat_m);
    api::require_finite("a layer's tint", {desc.tint.r, desc.tint.g, desc.tint.b, desc.tint.a});
    content::SharedImage albedo = api::to_image(desc.albedo, "a layer's albedo");
    const content::SharedImage normal = api::to_image(desc.normal, "a layer's normal map");
    if (!albedo && !normal) albedo = std::make_shared<content::Image>(ivec2(1), u8vec4(255));
    return {.name = desc.name,
            .albedo = albedo,
            .normal = normal,
            .albedo_repeat_m = vec2(desc.repeat_m),
            .normal_repeat_m = vec2(desc.repeat_m),
            .weights = to_grid(desc.weight_size, desc.weights, "a layer's weights"),
            .tint = to_glm(desc.tint)};
}

std::shared_ptr<const content::Map> to_content(const MapDesc& desc) {
    if (desc.samples.width < 2 || desc.samples.height < 2) fail("a map needs at least 2x2 heights");
    if (desc.layers.size() > content::max_layers) fail("a map can have at most {} layers", content::max_layers);
    if (!std::ranges::all_of(desc.heights_m, [](float height) { return std::isfinite(height); })) {
        fail("a map's heights must be finite");
    }
    api::require_positive("a map's cell size", desc.cell_m);
    api::require_positive("a map's detail scale", desc.detail_scale);
    api::require_finite("a map's water level", {desc.water_level_m.value_or(0)});

    const auto map = std::make_shared<content::Map>();
    map->terrain = {to_grid(desc.samples, desc.heights_m, "a map's heights"), desc.cell_m};
    map->detail_scale = desc.detail_scale;
    for (const LayerDesc& layer : desc.layers) map->layers.push_back(to_layer(layer));
    if (desc.water_level_m) map->water = content::Water{.level_m = *desc.water_level_m};
    map->info.cells = {desc.samples.width - 1, desc.samples.height - 1};
    return map;
}

Bounds measure(const content::Heightfield& terrain) {
    const auto [low, high] = std::ranges::minmax(terrain.heights_m.values);
    return {{0, low, 0}, {terrain.size_m().x, high, terrain.size_m().y}};
}

} // namespace

Map::Map(const MapDesc& desc) : Map(to_content(desc)) {}

Map::Map(std::shared_ptr<const content::Map> content)
    : content_(std::move(content)), bounds_(measure(content_->terrain)) {}

const FileInfo& Map::info() const {
    return content_->info;
}

float Map::detail_scale() const {
    return content_->detail_scale;
}

std::optional<float> Map::water_level_m() const {
    return content_->water ? std::optional(content_->water->level_m) : std::nullopt;
}

std::vector<std::string> Map::layer_names() const {
    std::vector<std::string> names;
    for (const content::Layer& layer : content_->layers) names.push_back(layer.name);
    return names;
}

std::vector<Marker> Map::markers() const {
    std::vector<Marker> markers;
    for (const auto& [kind, name, position_m] : content_->markers) {
        markers.push_back({kind == content::MarkerKind::Start ? Marker::Kind::Start : Marker::Kind::Resource,
                           name,
                           {position_m.x, position_m.y}});
    }
    return markers;
}

float Map::ground_height(MapPoint point) const {
    api::require_finite("a point of the map", {point.x, point.z});
    return content_->terrain.height_at(to_glm(point));
}

} // namespace hg
