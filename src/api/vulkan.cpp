#include "api/state.h"

#include <highground/vulkan.hpp>

namespace hg {

RequiredFeatures::RequiredFeatures(VkPhysicalDevice device, const RendererDesc& desc) {
    const auto features = std::make_shared<gpu::Features>(device, desc.reduced_features);
    if (!features->lacking.empty()) fail("the device lacks {}", features->lacking);
    chain_ = {features, &features->core};
}

Renderer adopt_device(const HostDevice& host, const RendererDesc& desc) {
    if (!host.instance || !host.physical_device || !host.device || !host.queue)
        fail("a host's device needs all of its handles");
    const gpu::Handles handles{host.instance, host.physical_device, host.device, {host.queue, host.queue_family}};
    return Renderer(std::make_shared<Renderer::State>(desc, &handles));
}

} // namespace hg
