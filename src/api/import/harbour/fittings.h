// The lamps, smoke and fountains that designs call for.
#pragma once

#include "procgen/random.h"
#include "procgen/town/town.h"

#include <highground/scene.hpp>

namespace hg::stages::harbour {

class Fittings {
public:
    explicit Fittings(Scene& scene);

    /// For a design that stands there or, with a unit, for one that the unit shows; the placement is then relative.
    void add(const procgen::town::Catalogue& catalogue, const procgen::town::Placement& placement, UnitId unit = {});

    /// The beam of a lighthouse, along the unit's z.
    void add_beacon(UnitId lens);

private:
    void add_fountain(const procgen::town::Placement& placement);

    Scene& scene_;
    procgen::Random random_{2};
    EffectId hearth_;
    std::array<EffectId, 3> stacks_; ///< Soot, steam and a thin brown smoke.
    EffectId funnel_, spray_;
    size_t stacks_lit_ = 0;
};

} // namespace hg::stages::harbour
