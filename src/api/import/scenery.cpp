#include "api/import/scenery.h"

#include "api/state.h"
#include "core/jobs.h"
#include "world/fog/edits.h"

#include <algorithm>

namespace hg::stages {
namespace {

using procgen::cover_tiers;

/// All that the cover's models ask of the shaders.
constexpr uint32_t cover_flags = glsl::sampler_clamp | glsl::material_cut_out | glsl::material_double_sided |
                                 glsl::material_foliage | glsl::cluster_has_colors;

std::unique_ptr<procgen::GroundCover> make_cover(world::World& world) {
    std::vector<const content::Layer*> layers;
    for (const world::Layers::Layer& layer : world.layers.layers()) layers.push_back(&layer.source);
    auto cover = std::make_unique<procgen::GroundCover>(*world.map, world.heights.field(), std::move(layers));
    if (cover->has_soil()) world.models.expect_flags(cover_flags);
    return cover;
}

/// Those that touch the region. A scene numbers the map's kinds from one, after its plain kind.
std::vector<content::Decal> decals_in(const world::World& world, const Box& region_m) {
    std::vector<content::Decal> decals;
    for (const world::Decals::Stamp& stamp : world.decals.stamps()) {
        if (!stamp.bounds_m.reaches_on_map(region_m.centre(), region_m.size().x / 2)) continue;
        decals.push_back(stamp.decal);
        decals.back().kind = stamp.decal.kind == world::Decals::plain_kind ? UINT32_MAX : stamp.decal.kind - 1;
    }
    return decals;
}

} // namespace

void uproot(Scene& scene, std::vector<PropId> props) {
    std::erase_if(props, [&](PropId prop) { return !scene.state().world.props.exists(prop); });
    if (!props.empty()) scene.remove_props(props);
}

void Scenery::update(Scene& scene, const Camera& camera) {
    if (!cover_) cover_ = make_cover(scene.state().world);
    if (!cover_->has_soil()) return;

    const std::vector<Box> edits = take_edits(scene);
    std::map<Tile, std::vector<PropId>> kept;
    std::vector<Tile> missing;
    for (const Tile& tile : camera.orthographic_size_m ? std::vector<Tile>() : tiles_near(scene, camera.eye)) {
        const Box reach = reach_of(scene, tile);
        const auto touches = [&](const Box& edit) { return edit.reaches_on_map(reach.centre(), reach.size().x / 2); };
        if (planted_.contains(tile) && std::ranges::none_of(edits, touches))
            kept.insert(planted_.extract(tile));
        else
            missing.push_back(tile);
    }

    std::vector<PropId> gone;
    for (const auto& [tile, props] : std::exchange(planted_, std::move(kept)))
        std::ranges::copy(props, std::back_inserter(gone));
    uproot(scene, std::move(gone));
    if (!missing.empty()) plant(scene, missing);
}

std::vector<Box> Scenery::take_edits(const Scene& scene) {
    const world::World& world = scene.state().world;
    const std::array logs{&world.heights.changes(), &world.layers.changes(), &world.decals.changes()};
    std::vector<Box> edits;
    for (size_t i = 0; i < logs.size(); ++i)
        std::ranges::copy(logs[i]->catch_up(revisions_[i]), std::back_inserter(edits));
    return edits;
}

std::vector<Scenery::Tile> Scenery::tiles_near(const Scene& scene, Position eye) {
    const content::Heightfield& terrain = scene.state().world.heights.field();
    const dvec2 foot(eye.x, eye.z);
    std::vector<Tile> tiles;
    for (size_t tier = 0; tier < cover_tiers.size() && std::isfinite(foot.x + foot.y); ++tier) {
        const double tile_m = cover_tiers[tier].tile_m * scene.map().detail_scale();
        const double reach_m = cover_tiers[tier].reach_m * scene.map().detail_scale();
        const ivec2 first = glm::clamp(foot - reach_m, dvec2(0), terrain.size_m()) / tile_m;
        const ivec2 last = glm::clamp(foot + reach_m, dvec2(0), terrain.size_m()) / tile_m;
        for (ivec2 at = first; at.y <= last.y; ++at.y)
            for (at.x = first.x; at.x <= last.x; ++at.x) {
                const dvec2 centre = (dvec2(at) + 0.5) * tile_m;
                const ivec2 sample(centre / terrain.cell_m);
                const dvec3 offset(centre.x - eye.x, terrain.heights_m.clamped(sample.x, sample.y) - eye.y,
                                   centre.y - eye.z);
                if (glm::length(offset) < reach_m) tiles.emplace_back(tier, at.x, at.y);
            }
    }
    return tiles;
}

/// The square of ground on which what stands in the tile depends.
Box Scenery::reach_of(const Scene& scene, const Tile& tile) {
    const auto [tier, column, row] = tile;
    const auto tile_m = float(cover_tiers[tier].tile_m * scene.map().detail_scale());
    const float margin_m = 0.15f * tile_m + 2 * float(scene.state().world.heights.field().cell_m);
    const vec3 corner = vec3(column, 0, row) * tile_m;
    return {corner - margin_m, corner + tile_m + margin_m};
}

void Scenery::plant(Scene& scene, std::span<const Tile> tiles) {
    world::World& world = scene.state().world;
    std::vector<std::vector<content::Prop>> crops(tiles.size());
    parallel_for(tiles.size(), [&](size_t i) {
        const auto [tier, column, row] = tiles[i];
        crops[i] = cover_->plant(tier, {column, row}, decals_in(world, reach_of(scene, tiles[i])));
    });

    std::vector<uint32_t> new_kinds;
    for (const std::vector<content::Prop>& crop : crops)
        for (const content::Prop& prop : crop)
            if (!models_.contains(prop.kind) && std::ranges::count(new_kinds, prop.kind) == 0)
                new_kinds.push_back(prop.kind);
    std::vector<std::optional<Model>> cooked(new_kinds.size());
    parallel_for(new_kinds.size(), [&](size_t i) { cooked[i].emplace(cover_->make_model(new_kinds[i])); });
    for (size_t i = 0; i < new_kinds.size(); ++i) models_[new_kinds[i]] = scene.add_model(*cooked[i]).index;

    for (size_t i = 0; i < tiles.size(); ++i) {
        std::vector<world::Prop> props;
        for (const content::Prop& prop : crops[i]) props.push_back(world::to_prop(prop, models_[prop.kind]));
        planted_[tiles[i]] = world::add_props(world, props, world::Packing::Apart);
    }
}

} // namespace hg::stages
