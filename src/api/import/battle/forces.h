// Who takes part in the battle, and where each is at any time. Nothing here has a memory.
#pragma once

#include "content/heightfield.h"
#include "core/jobs.h"
#include "procgen/war/army.h"
#include "procgen/war/theatre.h"

#include <variant>

namespace hg::stages::battle {

using procgen::UnitKind;

using procgen::theatre::home_side;

inline constexpr float march_speed_mps = 2.8f;

/// From a gate to the front, where it is destroyed; then it is built again.
struct March {
    const procgen::theatre::Sector* sector;
    const procgen::theatre::Route* route;
    float aside_m;
    float lead_m; ///< How far it has come at time zero.

    /// How far from the middle of its sector it is destroyed, if that is not left to luck. It then keeps to its file.
    std::optional<float> falls_at_m = std::nullopt;

    /// How far it goes before it starts again, were it never cut short.
    float length_m() const { return route->length_m() + procgen::theatre::front_swing_m + 45; }
};

/// Round a race track of the plan, by sea or air.
struct Circuit {
    vec2 centre;
    vec2 half_straight_m; ///< From the centre to that of one bend.
    float radius_m;
    float speed_mps; ///< Negative goes the other way round.
    float lead_m;
    float altitude_m = 0; ///< Zero on the sea.
    float outside_m = 0;  ///< Of the track, for a place in a formation.

    float length_m() const { return 4 * glm::length(half_straight_m) + 2 * pi * radius_m; }
};

struct Post {
    vec2 point;
    float yaw;
    float scale = 1;
    bool is_idle = true; ///< It stands so far behind the front that it never has a target.
    enum State : uint8_t { Sound, HalfBuilt, Wrecked } state = Sound;
    bool is_led = false; ///< It is parked behind a leader, whose icon stands for it.
};

struct Combatant {
    UnitKind kind;
    uint8_t team;
    std::variant<March, Circuit, Post> orders;

    bool is_idle() const {
        const Post* post = std::get_if<Post>(&orders);
        return post && post->is_idle;
    }
};

/// Those who march come first and the idle last, and those who keep together are listed together.
std::vector<Combatant> muster(uint32_t seed);

bool is_ship(UnitKind kind);
bool walks(UnitKind kind);
bool flies(UnitKind kind);

/// The rest are too many for health bars, so their damage only shows as soot.
bool has_bars(UnitKind kind);

/// How one of a marching unit's lives ends.
struct Fate {
    int64_t life = 0;
    double falls_s = 0; ///< Infinite while that is over two minutes away.
};

struct Pose {
    vec3 position_m{0};
    float yaw = 0;
    quat rotation{1, 0, 0, 0};
    float built = 1;
    float damage = 0;
    bool is_wreck = false;
    int64_t life = 0;
    float back_m = 0; ///< Of one that marches: how far it is from the middle of its sector.
};

class Forces {
public:
    /// The ground is kept.
    Forces(const content::Heightfield& ground, uint32_t seed) : ground_(ground), units_(muster(seed)) {}

    const std::vector<Combatant>& units() const { return units_; }
    const content::Heightfield& ground() const { return ground_; }

    Pose pose(size_t unit, double time_s) const;

    /// Of the life that it leads at that time. The unit must march.
    Fate fate(size_t unit, double time_s) const;

private:
    Pose marching(size_t unit, const March& march, double time_s) const;
    void stand(Pose& pose, vec2 xz_m, bool leans) const;

    const content::Heightfield& ground_;
    std::vector<Combatant> units_;
};

/// Calls `visit(unit)` on all cores.
template <typename Visit> void for_each_unit(size_t count, const Visit& visit) {
    constexpr size_t units_per_job = 1024;
    parallel_for(divide_up(count, units_per_job), [&](size_t job) {
        for (size_t unit = job * units_per_job; unit < std::min((job + 1) * units_per_job, count); ++unit) visit(unit);
    });
}

/// How long a wreck lies, at most.
inline constexpr float wreck_s = 36;

} // namespace hg::stages::battle
