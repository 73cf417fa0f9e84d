// Who aims at whom, and when they fire.
#pragma once

#include "api/import/battle/forces.h"

#include <highground/units.hpp>

#include <map>
#include <span>

namespace hg::stages::battle {

/// All kinds of one team, and then of the other.
using Models = std::vector<Model>;

enum class Round : uint8_t { None, Bolt, Shell, Missile, Beam };

struct Shooting {
    size_t shooter = 0;
    Round round = Round::None;
    double time_s = 0;
    float flight_s = 0;
    vec3 muzzle_m{0};
    vec3 impact_m{0};
    bool hits = false; ///< Otherwise it strikes the ground or the sea.
    int muzzle_joint = 0;
};

/// Each unit keeps a target for one bout of a few seconds. It caches bouts, but its answers depend on the time alone.
class Gunnery {
public:
    /// The forces are kept.
    Gunnery(const Forces& forces, const Models& models);

    /// For each unit, given where all are at that time.
    void aim(double time_s, std::span<const Pose> poses, std::span<Aim> aims);

    /// What is fired in that whole second.
    std::vector<Shooting> shootings(int64_t second);

private:
    /// Of a kind's main weapon, in its model's space.
    struct Mount {
        vec3 ring_m{0}, trunnion_m{0}, muzzle_m{0};
        int muzzle_joint = 0;
    };

    /// One for each unit; −1 for none.
    const std::vector<int>& targets(int64_t bout);
    std::vector<int> choose_targets(int64_t bout) const;
    Aim aim_at(size_t unit, const Pose& own, size_t target, const Pose& other) const;
    Shooting shoot(size_t unit, size_t target, double time_s) const;

    const Forces& forces_;
    std::array<std::array<Mount, procgen::unit_kind_count>, procgen::faction_count> mounts_;
    std::map<int64_t, std::vector<int>> bouts_;
};

} // namespace hg::stages::battle
