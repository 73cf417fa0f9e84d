#include "api/convert.h"
#include "api/draw.h"

namespace hg {

void Scene::set_symbols(ModelId model, const Symbols& symbols) {
    constexpr int top_priority = 254;
    const uint32_t index = state_->model_index(model);
    if (symbols.icon > IconShape::Cross) fail("there is no icon shape {}", int(symbols.icon));
    if (symbols.bars > Bars::Always) fail("bars have no value {}", int(symbols.bars));
    api::require_within("an icon's priority", symbols.priority, 0, top_priority);
    state_->world.roles.set_symbols(index, symbols);
}

void api::check_minimap(const Minimap& minimap) {
    constexpr int max_side = 2048, max_dot_px = 16, max_offset = 1 << 20;
    const auto [width, height] = minimap.size;
    if (std::min(width, height) < 1 || std::max(width, height) > max_side)
        fail("a minimap must be from 1 to {} pixels a side, not {}x{}", max_side, width, height);
    if (std::min(minimap.x, minimap.y) < -max_offset || std::max(minimap.x, minimap.y) > max_offset)
        fail("a minimap at {}, {} is too far from the picture", minimap.x, minimap.y);
    api::require_within("a minimap's dots", minimap.dot_px, 0, max_dot_px, " pixels wide");
}

std::optional<MapPoint> Minimap::point_at(Vec2 pixel, const Bounds& map) const {
    const dvec2 share = (dvec2(to_glm(pixel)) - dvec2(x, y)) / dvec2(to_glm(size));
    if (!(share.x >= 0 && share.x < 1 && share.y >= 0 && share.y < 1)) return {};
    return MapPoint{std::lerp(map.low.x, map.high.x, share.x), std::lerp(map.low.z, map.high.z, share.y)};
}

Vec2 Minimap::pixel_of(MapPoint point, const Bounds& map) const {
    return {float(x + size.width * (point.x - map.low.x) / (map.high.x - map.low.x)),
            float(y + size.height * (point.z - map.low.z) / (map.high.z - map.low.z))};
}

} // namespace hg
