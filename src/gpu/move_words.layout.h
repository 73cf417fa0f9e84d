#ifndef HG_GPU_MOVE_WORDS_LAYOUT_H
#define HG_GPU_MOVE_WORDS_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

const uint move_group_size = 256;

struct MoveWordsParams {
    Uints source; ///< Null to write `word` everywhere.
    Uints target;
    uint word;
    uint count;          ///< Of steps.
    uint words_per_step; ///< One or four.
    uint padding;
};

END_SHARED

#endif
