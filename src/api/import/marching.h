// How the generated units of the built-in stages move their parts.
#pragma once

#include "api/import/troops.h"
#include "procgen/war/army.h"

#include <array>

namespace hg::stages {

/// Adds the model, with its icon and its sight.
inline ModelId add_unit_model(Scene& scene, procgen::UnitKind kind) {
    constexpr std::array<Symbols, procgen::basic_unit_kind_count> symbols{{{IconShape::Diamond, 1},
                                                                           {IconShape::Hexagon, 3},
                                                                           {IconShape::Circle, 0},
                                                                           {IconShape::Square, 2},
                                                                           {IconShape::Triangle, 4}}};
    const ModelId model = scene.add_model(Model(procgen::make_unit(kind)));
    scene.set_symbols(model, symbols.at(size_t(kind)));
    scene.set_sight(model, {.radius_m = kind == procgen::UnitKind::Aircraft ? 160.0f : 90.0f});
    return model;
}

/// Sets the legs or treads of the next unit going. The speed is that of a life-size unit.
inline void add_gait(Troops& troops, procgen::UnitKind kind, float speed_mps) {
    constexpr float golden_section = 0.618034f;
    const bool walks = kind == procgen::UnitKind::Walker;
    troops.clips.push_back({.clip = walks ? 0 : -1,
                            .speed = speed_mps / procgen::walker_speed_mps,
                            .offset_s = golden_section * float(troops.clips.size() % 1024)});
    troops.tread_speeds.push_back(walks ? 0 : speed_mps * procgen::tread_repeats_per_m);
}

/// Turrets scan to either side, each a little out of step with its neighbours.
inline Aim scanning_aim(size_t unit, double time_s) {
    const auto sweep = float(std::sin(0.5 * time_s + 0.9 * double(unit % 97)));
    return {0.6f * sweep, 0.14f * sweep * sweep};
}

} // namespace hg::stages
