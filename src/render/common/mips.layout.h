#ifndef HG_RENDER_COMMON_MIPS_LAYOUT_H
#define HG_RENDER_COMMON_MIPS_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

struct MipParams {
    Texture source;
    int source_level;
    ivec2 source_size;
    StorageImage target;
    ivec2 size;
};

END_SHARED

#endif
