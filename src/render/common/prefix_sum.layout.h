#ifndef HG_RENDER_COMMON_PREFIX_SUM_LAYOUT_H
#define HG_RENDER_COMMON_PREFIX_SUM_LAYOUT_H

#include "render/common/work_list.layout.h"

BEGIN_SHARED

struct PrefixSumParams {
    Uints values;
    WorkLists total;
    uint count;
    uint group_size;
};

END_SHARED

#endif
