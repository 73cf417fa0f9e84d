#include "api/import/outskirts.h"

#include "api/import/scenery.h"
#include "api/state.h"
#include "procgen/field.h"
#include "procgen/random.h"
#include "render/common/apron.h"
#include "world/fog/edits.h"

#include <algorithm>

namespace hg::stages {
namespace {

// The woods are copied in squares of about a tree's width, or larger ones on a large map.
constexpr double least_square_m = 8;
constexpr int most_squares = 384;

// They end at this share of the map's side, before the land sinks, or sooner if they would be more than so many.
constexpr double farthest = 0.48, most_trees = 300'000;

struct Squares {
    ivec2 size;
    std::vector<std::vector<const content::Prop*>> trees;

    /// Of the square that holds a point, given in squares, or else the nearest.
    size_t index(dvec2 point) const {
        const ivec2 at = glm::clamp(ivec2(point), ivec2(0), size - 1);
        return size_t(at.y) * size_t(size.x) + size_t(at.x);
    }
};

Squares sort_trees(const content::Map& map, double square_m) {
    Squares squares{.size = glm::ceil(map.terrain.size_m() / square_m)};
    squares.trees.resize(size_t(squares.size.x) * size_t(squares.size.y));
    for (const content::Prop& prop : map.props) {
        if (map.terrain.contains(prop.foot_m()) && render::is_tree(map.prop_kinds[prop.kind]))
            squares.trees[squares.index(prop.foot_m() / square_m)].push_back(&prop);
    }
    return squares;
}

/// The point on the map whose ground shows at a point beyond it.
dvec2 source_of(const content::Heightfield& terrain, dvec2 point_m) {
    return dvec2(glsl::apron_source(point_m / terrain.cell_m, terrain.cells())) * terrain.cell_m;
}

std::vector<content::Prop> mirror_trees(const content::Map& map) {
    const content::Heightfield& terrain = map.terrain;
    const double side_m = std::max(terrain.size_m().x, terrain.size_m().y);
    const double square_m = std::max(least_square_m * map.detail_scale, side_m / most_squares);
    const Squares squares = sort_trees(map, square_m);

    // A band of width b has the area 4b(b + the mean side).
    const dvec2 size_m = terrain.size_m();
    const double mean_m = (size_m.x + size_m.y) / 2,
                 area_m2 = size_m.x * size_m.y * most_trees / double(map.props.size() + 1);
    const auto band_m = float(std::min(farthest * side_m, (std::sqrt(mean_m * mean_m + area_m2) - mean_m) / 2));
    const int band = int(band_m / square_m);

    std::vector<content::Prop> trees;
    procgen::Random random(1);
    for (ivec2 at(-band); at.y < squares.size.y + band; ++at.y)
        for (at.x = -band; at.x < squares.size.x + band; ++at.x) {
            const size_t source = squares.index(source_of(terrain, (dvec2(at) + 0.5) * square_m) / square_m);
            for (const content::Prop* tree : squares.trees[source]) {
                const dvec2 foot = (dvec2(at) + dvec2(random.in_square())) * square_m;
                const float beyond_m = glsl::cells_beyond(foot, terrain.size_m());
                if (beyond_m == 0 || !random.chance(procgen::ramp(band_m, 0.6f * band_m, beyond_m))) continue;
                const float height_m = terrain.height_at(source_of(terrain, foot));
                const bool is_drowned = map.water && height_m < std::min(map.water->level_m, tree->position_m.y);
                if (!is_drowned) trees.push_back({tree->kind, {foot.x, height_m, foot.y}, tree->rotation, tree->scale});
            }
        }
    return trees;
}

std::vector<PropId> plant_trees(world::World& world) {
    std::vector<world::Prop> trees;
    for (const content::Prop& tree : mirror_trees(*world.map)) {
        trees.push_back(
            world::to_prop(tree, world.model_of_prop_kind[tree.kind], world.map->prop_kinds[tree.kind].scale));
    }
    return world::add_props(world, trees, world::Packing::Apart);
}

} // namespace

void Outskirts::update(Scene& scene, const Settings& settings) {
    const glsl::Apron apron = render::describe_apron(scene.state().world, settings);
    const bool has_land = apron.reach > 0 && !glsl::is_island(apron);
    if (std::exchange(has_land_, has_land) == has_land) return;
    if (has_land)
        planted_ = plant_trees(scene.state().world);
    else
        uproot(scene, std::exchange(planted_, {}));
}

} // namespace hg::stages
