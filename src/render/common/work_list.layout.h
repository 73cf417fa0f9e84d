#ifndef HG_RENDER_COMMON_WORK_LIST_LAYOUT_H
#define HG_RENDER_COMMON_WORK_LIST_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

/// The length of a list, after the workgroup counts of an indirect dispatch over it. The count goes on rising when the
/// list is full. Shaders stride over the list, because there are never more groups than fill a large GPU.
struct WorkList {
    uvec3 groups;
    uint count;
};
SHARED_ALIGNED_ARRAY(WorkLists, WorkList, 16);

const uint max_work_groups = 20480;

#ifdef __cplusplus
inline const WorkList empty_work_list{{0, 1, 1}, 0};
#endif

END_SHARED

#endif
