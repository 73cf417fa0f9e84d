// The land beyond a map's edges: the map's own ground, mirrored and bent until it no longer looks like a reflection.
// Positions are in cells.
#ifndef HG_RENDER_COMMON_APRON_LAYOUT_H
#define HG_RENDER_COMMON_APRON_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

struct Apron {
    int reach;           ///< In cells; zero if there is none.
    float ceiling_m;     ///< Keeps an island's images under the sea.
    float foot_m;        ///< What it sinks to, far out.
    float least_opacity; ///< Zero where it ends in the haze, and not in the sea.
};

/// Two positions' sources are at most this many times as far apart as they are.
const float apron_stretch = 2.2f;

/// It begins to sink at this share of its reach.
const float apron_shelf = 0.25f;

/// Whether only the seabed goes on.
SHARED_FUNCTION bool is_island(Apron apron) {
    return apron.least_opacity == 1.0f;
}

SHARED_FUNCTION float cells_beyond(vec2 position, vec2 cells) {
    return distance(position, clamp(position, vec2(0.0f), cells));
}

/// The place on the map whose ground shows at a position. On the map, that is the position itself.
SHARED_FUNCTION vec2 apron_source(vec2 position, vec2 cells) {
    const float side = 0.7071f * length(cells), away = cells_beyond(position, cells) / side;
    const vec2 from_centre = position - 0.5f * cells, p = from_centre / side;
    const vec2 waves = 0.09f * sin(vec2(3.1f * p.y + 1.3f * p.x + 1.0f, 2.9f * p.x - 1.7f * p.y + 2.0f)) +
                       0.02f * sin(vec2(10.0f * p.y - 5.0f * p.x, 9.0f * p.x + 7.0f * p.y + 4.0f)) +
                       0.004f * sin(vec2(23.0f * p.y + 29.0f * p.x, 31.0f * p.y - 19.0f * p.x));
    const vec2 swirl = vec2(-from_centre.y, from_centre.x) * (0.7f * away / (1.0f + away));
    const vec2 bent = position + swirl + waves * (side * away / (away + 0.25f));
    return abs(bent - 2.0f * cells * floor(bent / (2.0f * cells) + 0.5f));
}

END_SHARED

#endif
