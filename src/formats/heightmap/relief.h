// Repairs and measures a grid of heights, in whatever unit it has.
#pragma once

#include "content/grid.h"

namespace hg::formats {

/// Sets to `floor` each connected gap (NaN) whose shore mostly lies below `highest_shore`: surveys leave out the sea.
void sink_coastal_gaps(content::Grid<float>& heights, float highest_shore, float floor);

/// Spans every gap (NaN) with a smooth surface, in linear time. At least one sample must be valid.
void fill_gaps(content::Grid<float>& heights);

/// The step to which the heights were rounded, or 0 if they were not. Gaps are ignored.
float rounding_step(const content::Grid<float>& heights);

/// Turns the stairs that rounding leaves into slopes. No height moves by more than half a step, so cliffs stay.
void smooth_terraces(content::Grid<float>& heights, float step);

/// Mean rises per cell.
struct Slopes {
    double everywhere = 0;
    double steepest_tenth = 0;
};

Slopes measure_slopes(const content::Grid<float>& heights);

/// The same surface with another number of samples; the corners stay in place.
content::Grid<float> resample(content::Grid<float> heights, ivec2 size);

} // namespace hg::formats
