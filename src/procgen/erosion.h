// Where rain runs, and what it carves.
#pragma once

#include "procgen/field.h"

namespace hg::procgen {

/// For each sample, how many samples drain through it, itself included. Takes linear time.
Field catchment_areas(const Field& heights);

struct Erosion {
    int steps = 16;
    float incision = 0.02f; ///< How fast streams cut, for each step.
    float creep = 0.1f;     ///< How fast slopes are smoothed, from 0 to 1.
    float base_level = 0;   ///< Nothing at or below this height changes.
    Field uplift;           ///< Added at each step, if it is not empty. It raises ranges between the valleys.
};

/// Cuts branching valleys by the stream power law, solved implicitly as in Braun and Willett, "A very efficient O(n),
/// implicit and parallel method to solve the stream power equation" (2013).
void erode(Field& heights, const Erosion& erosion);

} // namespace hg::procgen
