#include "cases.h"

#include <highground/import.hpp>

namespace hg::features {
namespace {

/// Loops of the built-in effects, all in view, with a million live particles among them.
void particles(Bench& bench, float scale) {
    const std::vector<std::string> names{"chimney_smoke", "fire", "dust"};
    std::vector<EffectId> effects;
    size_t particles_in_each_round = 0;
    for (const std::string& name : names) {
        EffectDesc effect = built_in_effect(name);
        effect.loops = true;
        effect.light.reset();
        for (EmitterDesc& emitter : effect.emitters) {
            emitter.life_s.low = emitter.life_s.high; // Otherwise some would wait, dead, for their next birth.
            particles_in_each_round += size_t(emitter.count);
        }
        effects.push_back(bench.scene.add_effect(effect));
    }

    std::vector<SystemDesc> systems;
    for (const Position& place : bench.scatter((bench.scaled(1'000'000) / particles_in_each_round + 1) * names.size()))
        systems.push_back({.effect = effects[systems.size() % effects.size()], .position = place, .scale = scale});
    bench.scene.start_systems(systems);
    bench.evidence = &FrameStats::sprites;
}

} // namespace

std::vector<Case> particle_cases() {
    return {{"particles_1m_life_size", 2, {"particles."}, [](Bench& bench) { particles(bench, 1); }},
            {"particles_1m_quarter_size", 2, {"particles."}, [](Bench& bench) { particles(bench, 0.25f); }}};
}

} // namespace hg::features
