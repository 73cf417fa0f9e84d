#ifndef HG_WORLD_ROLES_LAYOUT_H
#define HG_WORLD_ROLES_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

// The values of IconShape.
const uint icon_none = 0;
const uint icon_circle = 1;
const uint icon_square = 2;
const uint icon_diamond = 3;
const uint icon_triangle = 4;
const uint icon_wedge = 5;
const uint icon_hexagon = 6;
const uint icon_cross = 7;

// The values of Bars.
const uint bars_none = 0;
const uint bars_when_needed = 1;
const uint bars_always = 2;

/// What a model's units are to the game.
struct Role {
    float sight_m;
    uint is_remembered;
    uint icon;
    uint priority;
    uint bars;
};
SHARED_ARRAY(Roles, Role);

END_SHARED

#endif
