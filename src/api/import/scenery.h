#pragma once

#include "procgen/ground_cover.h"

#include <highground/camera.hpp>
#include <highground/scene.hpp>

#include <map>
#include <tuple>

namespace hg::stages {

/// Removes those of the props that the scene's owner has not removed already.
void uproot(Scene& scene, std::vector<PropId> props);

/// Keeps ground cover around a camera, tile by tile, as props of one scene. It follows the scene's edits of heights,
/// layers and decals.
class Scenery {
public:
    void update(Scene& scene, const Camera& camera);

private:
    using Tile = std::tuple<size_t, int, int>; ///< Its tier, column and row.

    static std::vector<Tile> tiles_near(const Scene& scene, Position eye);
    static Box reach_of(const Scene& scene, const Tile& tile);
    std::vector<Box> take_edits(const Scene& scene);
    void plant(Scene& scene, std::span<const Tile> tiles);

    std::unique_ptr<procgen::GroundCover> cover_;
    std::map<uint32_t, uint32_t> models_; ///< The scene's, for each kind.
    std::map<Tile, std::vector<PropId>> planted_;
    std::array<uint64_t, 3> revisions_{};
};

} // namespace hg::stages
