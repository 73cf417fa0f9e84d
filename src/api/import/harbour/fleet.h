#pragma once

#include "api/import/harbour/fittings.h"

namespace hg::stages::harbour {

/// Ships under way, and those at their moorings.
class Fleet {
public:
    /// `models` are those of the town's designs.
    Fleet(Scene& scene, const procgen::town::Town& town, std::span<const ModelId> models, Fittings& fittings);

    void tick(Scene& scene, double time_s);

    /// Sails the 24 s before that time, which a jump in time has skipped.
    void lay_wakes(Scene& scene, double time_s);

    /// Of the ship that the HUD follows.
    static Position flagship(double time_s);

private:
    void sail(Scene& scene, double time_s);
    void rock(Scene& scene, double time_s);

    std::vector<Ship> ships_;
    std::vector<procgen::town::Placement> moorings_;
    std::vector<UnitId> moored_;
};

} // namespace hg::stages::harbour
