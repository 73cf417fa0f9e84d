// What a device offers, and which of them to take.
#pragma once

#include "gpu/context.h"

namespace hg::gpu {

inline constexpr std::string_view no_driver =
    "no Vulkan 1.3 driver was found: install your GPU maker's driver, or Mesa's lavapipe to run without a GPU";

inline constexpr VkQueueFlags graphics_and_compute = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;

/// The best that `wish` matches, as ContextDesc::device, and that has all that the renderer needs. Throws if none does.
VkPhysicalDevice choose_device(VkInstance instance, const std::string& wish, bool for_windows);

/// Throws if the device lacks something.
Capabilities capabilities_of(VkPhysicalDevice device, bool reduced);

/// The first family that does exactly that part of graphics and compute.
std::optional<uint32_t> find_family(VkPhysicalDevice device, VkQueueFlags work);

bool offers(const std::vector<VkExtensionProperties>& extensions, std::string_view name);
bool offers(VkPhysicalDevice device, std::string_view name);

} // namespace hg::gpu
