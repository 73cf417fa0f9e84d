// Legs of two bones and a foot, and the clips that move any number of them.
#pragma once

#include "procgen/war/machine.h"

namespace hg::procgen {

/// At rest, in the model's space, for the left side.
struct LegShape {
    vec3 hip, knee, ankle;
};

struct Leg {
    LegShape shape; ///< On its own side.
    float phase = 0;
    int thigh = 0, shin = 0, foot = 0;
};

/// `phase` is how far it is into its stride when the clip starts.
Leg add_leg(Machine& machine, const LegShape& shape, float side_sign, float phase);

/// Draws on the bones of a leg, as if it were on the left. z runs down each bone, and y faces forward or outward.
struct Bones {
    Workshop thigh, shin;
    Workshop sole; ///< Level, on the ground under the ankle.
};

Bones bones_of(Machine& machine, const Leg& leg);

struct Stride {
    float period_s = 1.2f;
    float lift_m = 0.75f;
    float scale = 1; ///< By which the machine will be enlarged.
};

/// Adds the clips of `Gait`.
void add_gaits(Machine& machine, const std::vector<Leg>& legs, const Stride& stride);

} // namespace hg::procgen
