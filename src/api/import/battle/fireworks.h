// What is fired, what bursts and burns, and what that leaves on the ground.
#pragma once

#include "api/import/battle/gunnery.h"
#include "api/import/battle/palette.h"

namespace hg::stages::battle {

class Fireworks {
public:
    /// The last three are kept. There is an id for each of the forces' units.
    Fireworks(Scene& scene, const Forces& forces, Gunnery& gunnery, std::span<const UnitId> ids);

    /// Makes the scene play all that shows during that whole second.
    void show(Scene& scene, int64_t second);

private:
    struct Cue {
        SystemDesc system;
        float lasts_s;
        float burns_s = 0; ///< After which a loop is stopped.
    };
    using Cues = std::vector<Cue>;

    /// Or on the sea, at a point of the plan.
    Position on_ground(vec2 point) const;

    void kindle(Scene& scene) const;
    void cue_shooting(const Shooting& shot, Cues& cues) const;
    void cue_siege(int64_t second, Cues& cues) const;
    void cue_barrage(int64_t second, Cues& cues) const;
    void cue_fall(size_t unit, double falls_s, Cues& cues) const;
    Cues cue_fates(int64_t second) const;
    Cues cue_tracks(int64_t second) const;

    const Forces& forces_;
    Gunnery& gunnery_;
    std::span<const UnitId> ids_;
    Palette palette_;

    std::map<int64_t, Cues> shootings_, tracks_; ///< By the second that causes them.
    std::optional<int64_t> shown_;
    std::vector<SystemId> playing_;
};

} // namespace hg::stages::battle
