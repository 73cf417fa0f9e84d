#include "api/state.h"

#include <highground/vulkan.hpp>

namespace hg {

RequiredFeatures::RequiredFeatures(VkPhysicalDevice device, const RendererDesc& desc) {
    if (!device) fail("the physical device is null");
    const auto features = std::make_shared<gpu::Features>(device, desc.reduced_features);
    if (!features->lacking.empty()) fail("the device lacks {}", features->lacking);
    chain_ = {features, &features->core};
}

Renderer adopt_device(const HostDevice& host, const RendererDesc& desc) {
    if (!host.instance || !host.physical_device || !host.device || !host.queue)
        fail("a host's device needs all of its handles");
    const auto families =
        gpu::enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, host.physical_device);
    constexpr VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    if (host.queue_family >= families.size() || (families[host.queue_family].queueFlags & both) != both)
        fail("queue family {} is not one for both graphics and compute", host.queue_family);
    const gpu::Handles handles{host.instance, host.physical_device, host.device, {host.queue, host.queue_family}};
    return Renderer(std::make_shared<Renderer::State>(desc, &handles));
}

HostDevice device_of(const Renderer& renderer) {
    const gpu::Handles& handles = renderer.state().device.handles();
    return {handles.instance, handles.physical_device, handles.device, handles.main.queue, handles.main.family};
}

} // namespace hg
