#ifndef HG_WORLD_LAMPS_LAYOUT_H
#define HG_WORLD_LAMPS_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

struct Lamp {
    ivec3 position; ///< In fixed point.
    float range_m;  ///< Zero for an empty slot.
    vec3 color;
    float inner_cosine;
    vec3 direction;
    float outer_cosine; ///< Below −1 for a point light.
    uint unit;          ///< One more than the slot of the unit that carries it; zero for none.
    int joint;          ///< Negative for the unit's origin.
    uint is_only_at_night;
    uint fade_and_flicker; ///< Two halves: seconds of dying away, and a share. Zero unless it keeps to these times:
    int64_t lit_from;
    int64_t lit_until;
};
SHARED_ALIGNED_ARRAY(Lamps, Lamp, 16);

END_SHARED

#endif
