// For a host that has its own Vulkan device.
#pragma once

#include <highground/renderer.hpp>

#include <vulkan/vulkan_core.h>

namespace hg {

/// The features that a host must enable for the renderer. Throws Error if the device lacks one.
class HG_API RequiredFeatures {
public:
    explicit RequiredFeatures(VkPhysicalDevice device, const RendererDesc& desc = {});

    /// For VkDeviceCreateInfo::pNext: followed by the Vulkan 1.2 and 1.3 features. The host may switch on more.
    VkPhysicalDeviceFeatures2* chain() const { return chain_.get(); }

private:
    std::shared_ptr<VkPhysicalDeviceFeatures2> chain_;
};

/// Of Vulkan 1.3 or later. It must outlive the renderer and its scenes and views.
struct HostDevice {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;

    /// For graphics and compute. The host must not use it while a call of the renderer, a scene or a view runs.
    VkQueue queue = VK_NULL_HANDLE;
    uint32_t queue_family = 0;
};

/// Give it the `desc` that RequiredFeatures had. Its device, extensions and validation are the host's own business.
HG_API Renderer adopt_device(const HostDevice& host, const RendererDesc& desc = {});

} // namespace hg
