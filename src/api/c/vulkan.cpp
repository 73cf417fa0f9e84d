#include "api/c/call.h"

#include <highground/vulkan.h>
#include <highground/vulkan.hpp>

namespace hg::c {

HG_MIRROR(hg_host_device, HostDevice, instance, physical_device, device, queue, queue_family);
HG_MIRROR(hg_pass_image, PassImage, image, view, format);
HG_MIRROR(hg_host_pass, HostPass, commands, size, color, depth, origin);
HG_MIRROR(hg_host_image, HostImage, image, format, size, final_layout);
HG_MIRROR(hg_host_frame, HostFrame, color, depth, wait, signal);

template <> void write_rest(hg_host_pass& to, const HostPass& from) {
    std::ranges::copy(from.clip_from_relative, to.clip_from_relative);
}

template <> void read_rest(HostFrame& to, const hg_host_frame& from) {
    const auto wrap = [user = from.user](auto hook) {
        return [=](const HostPass& pass) {
            hg_host_pass given;
            write(given, pass);
            hook(user, &given);
        };
    };
    if (from.after_scene) to.after_scene = wrap(from.after_scene);
    if (from.after_picture) to.after_picture = wrap(from.after_picture);
}

} // namespace hg::c

using namespace hg;
using namespace hg::c;

hg_status hg_find_required_features(VkPhysicalDevice device, const hg_renderer_desc* desc, hg_required_features* out) {
    const auto find = [=](const RendererDesc& wishes) {
        checked(out);
        const RequiredFeatures features(checked(device), wishes);
        out->core = *features.chain();
        out->vulkan12 = *static_cast<const VkPhysicalDeviceVulkan12Features*>(out->core.pNext);
        out->vulkan13 = *static_cast<const VkPhysicalDeviceVulkan13Features*>(out->vulkan12.pNext);
        out->core.pNext = &out->vulkan12;
        out->vulkan12.pNext = &out->vulkan13;
    };
    return call(find, or_default(desc));
}

hg_status hg_adopt_device(const hg_host_device* host, const hg_renderer_desc* desc, hg_renderer* out) {
    return call_into(out, adopt_device, host, or_default(desc));
}

hg_status hg_device_of(hg_renderer renderer, hg_host_device* out) {
    return call_into(out, device_of, renderer);
}

hg_status hg_render_frame(hg_view view, hg_scene scene, const hg_shot* shot, const hg_host_frame* host,
                          hg_size window_size) {
    return call(render_frame, view, scene, shot, host, window_size);
}
