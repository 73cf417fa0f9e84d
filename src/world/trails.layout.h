#ifndef HG_WORLD_TRAILS_LAYOUT_H
#define HG_WORLD_TRAILS_LAYOUT_H

#include "world/tables.layout.h"

BEGIN_SHARED

/// One past tick.
struct TrailMark {
    Units units; ///< For each system, its unit as it was; not shown if that is unknown.
    int64_t time;
    uint count;
    uint padding;
};
SHARED_ALIGNED_ARRAY(TrailMarks, TrailMark, 8);

struct TrailTables {
    TrailMarks marks; ///< The newest first.
    uint mark_count;
    uint padding;
};

END_SHARED

#endif
