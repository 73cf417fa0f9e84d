#pragma once

#include "api/import/troops.h"
#include "procgen/town/town.h"

namespace hg::stages::harbour {

/// A gang that paves the town's new road, a piece every few seconds. How far it has come depends on the time alone.
class Roadworks {
public:
    /// `models` are those of the town's designs.
    Roadworks(Scene& scene, const procgen::town::Town& town, std::span<const ModelId> models);

    /// Lays or takes up pieces, each as an edit of the ground.
    void advance(Scene& scene, double time_s);

    void tick(Scene& scene, double time_s);

private:
    /// In pieces.
    double progress(double time_s) const;

    const procgen::town::Town& town_;
    DecalKindId setts_;
    std::vector<DecalId> pieces_;
    Troops gang_;
};

} // namespace hg::stages::harbour
