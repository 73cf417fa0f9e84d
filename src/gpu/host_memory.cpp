#include "gpu/host_memory.h"

#include <vma/vk_mem_alloc.h>

#include <cstdlib>
#include <map>
#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace hg::gpu {
namespace {

constexpr size_t huge_page_bytes = size_t(2) << 20;

using Block = std::unique_ptr<void, decltype(&std::free)>;

struct Loans {
    std::mutex mutex;
    std::map<std::pair<VkDevice, VkDeviceMemory>, Block> blocks;
};

/// The allocator hands its functions no context. This is never destroyed, because a renderer may be static too.
Loans& loans() {
    static Loans& all = *new Loans;
    return all;
}

VKAPI_ATTR VkResult VKAPI_CALL lend(VkDevice device, const VkMemoryAllocateInfo* request,
                                    const VkAllocationCallbacks* callbacks, VkDeviceMemory* memory) {
    const size_t size = divide_up(size_t(request->allocationSize), huge_page_bytes) * huge_page_bytes;
    size_t room = size + huge_page_bytes;
    Block block(std::calloc(room, 1), std::free); // It touches no page.
    void* start = block.get();
    if (!block || !std::align(huge_page_bytes, size, start, room)) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
#ifdef __linux__
    madvise(start, size, MADV_HUGEPAGE);
#endif

    // The request's own chain may dedicate the memory to one resource, which an import cannot be.
    const VkMemoryAllocateFlagsInfo flags{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                          VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const VkImportMemoryHostPointerInfoEXT import{VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT, &flags,
                                                  host_memory_type, start};
    const VkMemoryAllocateInfo loan{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &import, size, request->memoryTypeIndex};
    const VkResult result = vkAllocateMemory(device, &loan, callbacks, memory);
    const std::lock_guard lock(loans().mutex);
    if (result == VK_SUCCESS) loans().blocks.emplace(std::pair(device, *memory), std::move(block));
    return result;
}

VKAPI_ATTR void VKAPI_CALL take_back(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* callbacks) {
    const std::lock_guard lock(loans().mutex);
    vkFreeMemory(device, memory, callbacks);
    loans().blocks.erase({device, memory});
}

} // namespace

bool borrows_host_memory(const Context& context) {
    return context.capabilities().is_cpu &&
           vkGetDeviceProcAddr(context.handles().device, "vkGetMemoryHostPointerPropertiesEXT") != nullptr;
}

const VmaVulkanFunctions& host_memory_functions() {
    static const VmaVulkanFunctions functions{.vkAllocateMemory = lend, .vkFreeMemory = take_back};
    return functions;
}

} // namespace hg::gpu
