// A software device works in memory that we lend it. Left alone, lavapipe may map temporary files, whose pages the
// system writes to disk again and again; ours are plain and, where the system has such, huge.
#pragma once

#include "gpu/context.h"

struct VmaVulkanFunctions;

namespace hg::gpu {

bool borrows_host_memory(const Context& context);

/// For the allocator of such a device, whose every buffer and image must then name `host_memory_type`.
const VmaVulkanFunctions& host_memory_functions();

constexpr VkExternalMemoryHandleTypeFlagBits host_memory_type = VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;

} // namespace hg::gpu
