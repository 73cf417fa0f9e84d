#pragma once

#include "gpu/context.h"

namespace hg::gpu {

/// lavapipe makes machine code only when a kernel first runs, on its queue's one thread, and keeps it on disk. This
/// runs the kernels that are new to this machine, over no work, on a spare device for each core, so that the context's
/// own device finds them there. Give the largest first.
void rehearse(const Context& context, std::span<const Kernel> kernels);

} // namespace hg::gpu
