// cmake/tests.cmake reads this file's list, and has the linker send each of those functions here.
#include "reliability/faults.h"

#include <vulkan/vulkan_core.h>

#include <execinfo.h>
#include <mutex>
#include <tuple>

namespace hg::test {
namespace {

std::mutex mutex;
Faults* active = nullptr;

} // namespace

Faults::Faults(DeviceError::Cause cause, size_t first_failure) : cause_(cause), first_failure_(first_failure) {
    const std::lock_guard lock(mutex);
    active = this;
}

Faults::~Faults() {
    const std::lock_guard lock(mutex);
    active = nullptr;
}

bool Faults::strikes(DeviceError::Cause cause, std::string_view function) {
    const std::lock_guard lock(mutex);
    if (!active || active->cause_ != cause) return false;
    std::vector<void*> stack(64);
    stack.resize(size_t(backtrace(stack.data(), int(stack.size()))));
    active->calls_.push_back({function, std::move(stack)});
    return active->calls_.size() > active->first_failure_;
}

} // namespace hg::test

namespace {

using hg::test::Faults;
using enum hg::DeviceError::Cause;

template <typename... Parameters> std::tuple<Parameters...> parameters_of(VkResult (*)(Parameters...));

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker chooses these names.
#define PARAMETER(name, index) std::tuple_element_t<index, decltype(parameters_of(name))> p##index
#define ARGUMENT(name, index) p##index
#define EACH_1(item, name) item(name, 0)
#define EACH_2(item, name) EACH_1(item, name), item(name, 1)
#define EACH_3(item, name) EACH_2(item, name), item(name, 2)
#define EACH_4(item, name) EACH_3(item, name), item(name, 3)
#define EACH_6(item, name) EACH_4(item, name), item(name, 4), item(name, 5)

/// Fails without doing anything.
#define FALLIBLE(name, count, can_be_lost)                                                                             \
    extern "C" decltype(name) __real_##name;                                                                           \
    extern "C" VkResult __wrap_##name(EACH_##count(PARAMETER, name)) {                                                 \
        if ((can_be_lost) && Faults::strikes(Lost, #name)) return VK_ERROR_DEVICE_LOST;                                \
        if (Faults::strikes(OutOfMemory, #name)) return VK_ERROR_OUT_OF_DEVICE_MEMORY;                                 \
        return __real_##name(EACH_##count(ARGUMENT, name));                                                            \
    }

/// Does its work and then reports a loss, since a device that is really lost has nothing left under way.
#define FATAL(name, count)                                                                                             \
    extern "C" decltype(name) __real_##name;                                                                           \
    extern "C" VkResult __wrap_##name(EACH_##count(PARAMETER, name)) {                                                 \
        const VkResult result = __real_##name(EACH_##count(ARGUMENT, name));                                           \
        return result != VK_TIMEOUT && Faults::strikes(Lost, #name) ? VK_ERROR_DEVICE_LOST : result;                   \
    }

FALLIBLE(vkAcquireNextImageKHR, 6, true)
FALLIBLE(vkAllocateCommandBuffers, 3, false)
FALLIBLE(vkAllocateDescriptorSets, 3, false)
FALLIBLE(vkAllocateMemory, 4, false)
FALLIBLE(vkBeginCommandBuffer, 2, false)
FALLIBLE(vkCreateBuffer, 4, false)
FALLIBLE(vkCreateCommandPool, 4, false)
FALLIBLE(vkCreateComputePipelines, 6, false)
FALLIBLE(vkCreateDescriptorPool, 4, false)
FALLIBLE(vkCreateDescriptorSetLayout, 4, false)
FALLIBLE(vkCreateDevice, 4, true)
FALLIBLE(vkCreateGraphicsPipelines, 6, false)
FALLIBLE(vkCreateImage, 4, false)
FALLIBLE(vkCreateImageView, 4, false)
FALLIBLE(vkCreateInstance, 3, false)
FALLIBLE(vkCreatePipelineCache, 4, false)
FALLIBLE(vkCreatePipelineLayout, 4, false)
FALLIBLE(vkCreateQueryPool, 4, false)
FALLIBLE(vkCreateSampler, 4, false)
FALLIBLE(vkCreateSemaphore, 4, false)
FALLIBLE(vkCreateShaderModule, 4, false)
FALLIBLE(vkCreateSwapchainKHR, 4, true)
FALLIBLE(vkEndCommandBuffer, 1, false)
FALLIBLE(vkMapMemory, 6, false)
FALLIBLE(vkQueueSubmit2, 4, true)
FALLIBLE(vkResetCommandPool, 3, false)
FATAL(vkQueuePresentKHR, 2)
FATAL(vkWaitSemaphores, 3)
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
