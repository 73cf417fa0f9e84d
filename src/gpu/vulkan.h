#pragma once

#include "gpu/types.h"

#include <vulkan/vulkan_core.h>

#include <string_view>
#include <vector>

namespace hg::gpu {

/// Throws an Error that says what could not be done: a DeviceError if memory ran out or the device was lost.
void check(VkResult result, std::string_view action);

VkFormat to_vulkan(Format format);
VkImageAspectFlags aspects(Format format);

/// Calls one of Vulkan's two-step listing functions.
template <typename T, typename Function, typename... Args> std::vector<T> enumerate(Function function, Args... args) {
    uint32_t count = 0;
    function(args..., &count, nullptr);
    std::vector<T> items(count);
    function(args..., &count, items.data());
    items.resize(count);
    return items;
}

} // namespace hg::gpu
