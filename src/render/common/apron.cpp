#include "render/common/apron.h"

#include "world/world.h"

#include <algorithm>

namespace hg::render {
namespace {

// In sides of the map.
constexpr float land_reach = 2, seabed_reach = 0.1f, seabed_fall = 0.012f;

constexpr float coast_opacity = 0.4f;

} // namespace

glsl::Apron describe_apron(const world::World& world, const Settings& settings) {
    const content::Map& map = *world.map;
    if (world.daylight.plain || map.void_below_m || (settings.look == MapLook::Game && map.game_look)) return {};
    const content::Heightfield& field = world.heights.field();
    const auto side = float(std::max(field.cells().x, field.cells().y));
    constexpr float unbounded_m = 1e6f;
    if (!map.water) return {int(land_reach * side), unbounded_m, unbounded_m, 0};

    const float edge_m = world.heights.highest_edge_m(), fall_m = seabed_fall * side * float(field.cell_m);
    if (edge_m > map.water->level_m)
        return {int(land_reach * side), unbounded_m, map.water->level_m - fall_m, coast_opacity};
    return {int(std::ceil(seabed_reach * side)), edge_m, map.water->level_m - fall_m, 1};
}

bool is_tree(const content::PropKind& kind) {
    return kind.model && std::ranges::any_of(kind.model->materials, &content::Material::foliage);
}

} // namespace hg::render
