#pragma once

#include "rules.h"

#include <highground/canvas.hpp>
#include <highground/scene.hpp>

namespace skirmish {

/// The models and effects, added to the scene. It never changes, so both threads may read it.
struct Art {
    explicit Art(hg::Scene& scene);

    struct Design {
        hg::ModelId model;
        int muzzle_joint = -1;
        int walk_clip = -1, idle_clip = -1;
        hg::Sprite portrait;
    };
    std::array<std::array<Design, rules.size()>, 2> designs; ///< By team and kind.

    hg::EffectId muzzle_flash, tracer, missile, impact, explosion, scorch, fire, track;
};

} // namespace skirmish
