// Painters of dense smoke and fire, which march a ray through a boiling ball for each point.
#pragma once

#include "procgen/effects/paint.h"

namespace hg::procgen::flipbooks {

/// White, but for the shade in its creases. It swells, and thins at last. Time runs from 0 to 1.
Paint billow(vec2 point, float time);

/// White-hot at first; then soot closes over it, lobe by lobe.
Paint fireball(vec2 point, float time);

} // namespace hg::procgen::flipbooks
