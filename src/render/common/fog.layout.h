#ifndef HG_RENDER_COMMON_FOG_LAYOUT_H
#define HG_RENDER_COMMON_FOG_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

/// The fog of war as it is shown: 0 unexplored, 0.5 explored and 1 visible.
struct FogLevels {
    Texture levels; ///< Zero without fog.
    uint is_island; ///< Then no land lies beyond the map.
    vec2 scale;     ///< From relative x and z to its uv.
    vec2 offset;
};

END_SHARED

#endif
