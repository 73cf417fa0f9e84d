#pragma once

#include "api/import/harbour/fittings.h"

namespace hg::stages::harbour {

/// Ships under way, and those at their moorings.
class Fleet {
public:
    /// `models` are those of the town's designs.
    Fleet(Scene& scene, const procgen::town::Town& town, std::span<const ModelId> models, Fittings& fittings);

    /// After a jump in time it sails the last half minute again, which lays the wakes.
    void advance(Scene& scene, double time_s);

    /// Of the ship that the HUD follows.
    Position flagship() const;

private:
    void sail(Scene& scene, double time_s);
    void rock(Scene& scene, double time_s);

    std::vector<Ship> ships_;
    std::vector<procgen::town::Placement> moorings_;
    std::vector<UnitId> moored_;
    std::optional<double> time_s_;
};

} // namespace hg::stages::harbour
