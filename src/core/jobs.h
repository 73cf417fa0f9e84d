#pragma once

#include <cstddef>
#include <functional>

namespace hg {

/// Calls `job(i)` for every i below `count`, on all cores, and rethrows a job's exception. May be nested.
/// Make each job a row or more of work: the call is indirect.
void parallel_for(size_t count, const std::function<void(size_t)>& job);

} // namespace hg
