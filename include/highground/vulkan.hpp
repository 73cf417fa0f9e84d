// For a host that has Vulkan work of its own: its device, its images and its passes.
#pragma once

#include <highground/renderer.hpp>

#include <vulkan/vulkan_core.h>

#include <array>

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

/// The renderer's own device or the adopted one, for making what host passes use.
HG_API HostDevice device_of(const Renderer& renderer);

/// One level, layer and sample, in the general layout, where it must stay. It can be an attachment, be sampled and be
/// copied; a colour image can also be a storage image. Each frame may bring other handles.
struct PassImage {
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_UNDEFINED;
};

/// What a host's pass records with. Barriers before and after it are the renderer's; those within it are the host's.
struct HostPass {
    VkCommandBuffer commands = VK_NULL_HANDLE; ///< Outside any render pass. Assume nothing of its bound state.
    Size size;
    PassImage color;

    /// D32_SFLOAT, of the nearest opaque surface or the sea. It is reversed: zero is the sky, and greater is nearer.
    PassImage depth;

    /// In columns, from the world with `origin` subtracted to Vulkan's clip space.
    std::array<float, 16> clip_from_relative{};
    Position origin;
};

/// A host's image of one sample, made with VK_IMAGE_USAGE_TRANSFER_DST_BIT and owned by the renderer's queue family.
/// It has one level and layer, which are overwritten whatever its layout was.
struct HostImage {
    VkImage image = VK_NULL_HANDLE; ///< Null for none.
    VkFormat format = VK_FORMAT_UNDEFINED;
    Size size;
    VkImageLayout final_layout = VK_IMAGE_LAYOUT_GENERAL;
};

/// The host's part in one frame; all of it is optional. Hooks are called before `render_frame` returns. One that throws
/// or calls the library leaves the renderer as after a DeviceError.
struct HostFrame {
    /// On the lit scene, before bloom and the tone map: R16G16B16A16_SFLOAT, of exposed linear radiance and glow.
    std::function<void(const HostPass&)> after_scene;

    /// On the finished picture, over the canvas: R8G8B8A8_UNORM, of sRGB values.
    std::function<void(const HostPass&)> after_picture;

    /// Receives the picture, stretched to fit. sRGB and floating-point formats read back as linear colour, and UNORM
    /// formats as sRGB values.
    HostImage color;
    HostImage depth; ///< Receives HostPass::depth, and must have its format and size.

    /// Binary semaphores, such as a swapchain's: awaited before those two are written, and signalled after.
    VkSemaphore wait = VK_NULL_HANDLE;
    VkSemaphore signal = VK_NULL_HANDLE;
};

/// As View::render. The host's images are written after all that the queue was given before the call, and before all
/// that it is given afterwards, so work on that queue needs no barrier or semaphore.
HG_API void render_frame(View& view, Scene& scene, const Shot& shot, const HostFrame& host, Size window_size = {});

} // namespace hg
