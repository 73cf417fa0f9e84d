// A map by itself. Its generated ground gets tufts and stones around the camera, tile by tile.
#include "api/import/stages.h"
#include "procgen/ground_cover.h"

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
        models_.clear();
        planted_.clear();
    }

    void decorate(Scene& scene, Shot& shot) override {
        std::map<Tile, std::vector<PropId>> kept;
        const std::vector<Tile> wanted =
            shot.camera.orthographic_size_m ? std::vector<Tile>() : tiles_near(shot.camera.eye);
        for (const Tile& tile : wanted) kept.insert(planted_.extract(tile));
        for (const auto& [tile, props] : planted_) scene.remove_props(props);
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

    std::vector<PropId> plant(Scene& scene, const Tile& tile) {
        if (!cover_) cover_.emplace(*map.content());
        const auto [tier, column, row] = tile;
        std::vector<PropDesc> props;
        for (const auto& [kind, at, turn, scale] : cover_->plant(tier, {column, row})) {
            ModelId& model = models_[kind];
            if (!model) model = scene.add_model(Model(cover_->make_model(kind)));
            props.push_back({model, {at.x, at.y, at.z}, {turn.x, turn.y, turn.z, turn.w}, scale});
        }
        return scene.add_props(props);
    }

    std::optional<procgen::GroundCover> cover_;
    std::map<uint32_t, ModelId> models_;
    std::map<Tile, std::vector<PropId>> planted_;
};

} // namespace

std::unique_ptr<Stage> open_map(const std::filesystem::path& path, const ImportOptions& options) {
    return std::make_unique<MapStage>(load_map(path, options));
}

} // namespace hg::stages
