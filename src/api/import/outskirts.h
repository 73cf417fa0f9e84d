#pragma once

#include <highground/scene.hpp>
#include <highground/settings.hpp>

namespace hg::stages {

/// Continues a map's woods on the land beyond its edges, as props of one scene: each place there gets the trees of the
/// place on the map that it mirrors. They thin out with distance, and do not follow edits.
class Outskirts {
public:
    /// Plants them when the settings show such land, and clears them when they do not.
    void update(Scene& scene, const Settings& settings);

private:
    bool has_land_ = false;
    std::vector<PropId> planted_;
};

} // namespace hg::stages
