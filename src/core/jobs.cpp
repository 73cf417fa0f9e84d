#include "core/jobs.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace hg {

void parallel_for(size_t count, const std::function<void(size_t)>& job) {
    // While it waits, the caller must take up no outer job: that might want a lock or a static's guard that it holds.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(size_t(0), count, job); });
}

} // namespace hg
