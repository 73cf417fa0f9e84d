// A map by itself. Its generated ground gets tufts and stones around the camera, tile by tile.
#include "api/import/stages.h"
#include "procgen/ground_cover.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace hg::stages {
namespace {

using procgen::cover_tiers;

class MapStage : public Stage {
public:
    using Stage::Stage;

private:
    using Tile = std::tuple<size_t, int, int>; ///< Its tier, column and row.

    void populate(Scene& /*scene*/) override {
        cover_.reset();
        planted_map_ = map.content();
        models_.clear();
        planted_.clear();
    }

    void decorate(Scene& scene, Shot& shot) override {
        if (!planted_map_) return;
        std::map<Tile, std::vector<PropId>> kept;
        const std::vector<Tile> wanted =
            shot.camera.orthographic_size_m ? std::vector<Tile>() : tiles_near(shot.camera.eye);
        for (const Tile& tile : wanted) kept.insert(planted_.extract(tile));
        for (const auto& [tile, props] : planted_) uproot(scene, tile, props);
        planted_ = std::move(kept);
        for (const Tile& tile : wanted)
            if (!planted_.contains(tile)) planted_[tile] = plant(scene, tile);
    }

    std::vector<Tile> tiles_near(Position eye) const {
        const content::Heightfield& terrain = map.content()->terrain;
        std::vector<Tile> tiles;
        for (size_t tier = 0; tier < cover_tiers.size(); ++tier) {
            const double tile_m = cover_tiers[tier].tile_m * map.detail_scale();
            const double reach_m = cover_tiers[tier].reach_m * map.detail_scale();
            const dvec2 foot(eye.x, eye.z);
            if (!std::isfinite(foot.x + foot.y)) break;
            const ivec2 first = glm::clamp(foot - reach_m, dvec2(0), terrain.size_m()) / tile_m;
            const ivec2 last = glm::clamp(foot + reach_m, dvec2(0), terrain.size_m()) / tile_m;
            for (ivec2 at = first; at.y <= last.y; ++at.y)
                for (at.x = first.x; at.x <= last.x; ++at.x) {
                    const dvec2 centre = (dvec2(at) + 0.5) * tile_m;
                    if (std::hypot(centre.x - eye.x, terrain.height_at(centre) - eye.y, centre.y - eye.z) < reach_m)
                        tiles.emplace_back(tier, at.x, at.y);
                }
        }
        return tiles;
    }

    /// The scene's owner may have removed some already.
    void uproot(Scene& scene, const Tile& tile, const std::vector<PropId>& props) const {
        const auto [tier, column, row] = tile;
        const double tile_m = cover_tiers[tier].tile_m * planted_map_->detail_scale;
        std::vector<PropId> standing = scene.find_props({(column + 0.5) * tile_m, (row + 0.5) * tile_m}, float(tile_m));
        std::erase_if(standing, [&](PropId prop) { return std::ranges::find(props, prop) == props.end(); });
        scene.remove_props(standing);
    }

    std::vector<PropId> plant(Scene& scene, const Tile& tile) {
        if (!cover_) cover_.emplace(*planted_map_);
        const auto [tier, column, row] = tile;
        std::vector<PropDesc> props;
        for (const auto& [kind, at, turn, scale] : cover_->plant(tier, {column, row})) {
            ModelId& model = models_[kind];
            if (!model) model = scene.add_model(Model(cover_->make_model(kind)));
            props.push_back(
                {model, {at.x, scene.ground_height({at.x, at.z}), at.z}, {turn.x, turn.y, turn.z, turn.w}, scale});
        }
        return scene.add_props(props);
    }

    std::shared_ptr<const content::Map> planted_map_; ///< The scene's, which `map` may since have ceased to be.
    std::optional<procgen::GroundCover> cover_;
    std::map<uint32_t, ModelId> models_;
    std::map<Tile, std::vector<PropId>> planted_;
};

} // namespace

std::unique_ptr<Stage> open_map(const std::filesystem::path& path, const ImportOptions& options) {
    return std::make_unique<MapStage>(load_map(path, options));
}

} // namespace hg::stages
