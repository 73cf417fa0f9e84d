#include "gpu/swapchain.h"

#include "core/error.h"

#include <algorithm>
#include <bit>

namespace hg::gpu {
namespace {

constexpr size_t acquire_semaphore_count = 4;

VkSurfaceFormatKHR choose_format(VkPhysicalDevice device, VkSurfaceKHR surface) {
    // Pictures are already encoded, so the blit must not convert them.
    for (const auto& format : enumerate<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, device, surface)) {
        const bool is_plain = format.format == VK_FORMAT_B8G8R8A8_UNORM || format.format == VK_FORMAT_R8G8B8A8_UNORM;
        if (is_plain && format.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return format;
    }
    fail("the window offers no 8-bit format");
}

VkPresentModeKHR choose_mode(VkPhysicalDevice device, VkSurfaceKHR surface, bool vsync) {
    const auto modes = enumerate<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR, device, surface);
    const bool immediate = !vsync && std::ranges::count(modes, VK_PRESENT_MODE_IMMEDIATE_KHR) > 0;
    return immediate ? VK_PRESENT_MODE_IMMEDIATE_KHR : VK_PRESENT_MODE_FIFO_KHR;
}

} // namespace

void stretch(Commands& commands, const Image& picture, VkImage target, ivec2 size) {
    constexpr VkImageAspectFlags color = VK_IMAGE_ASPECT_COLOR_BIT;
    const VkImageBlit blit{
        .srcSubresource = {color, 0, 0, 1},
        .srcOffsets = {{}, {picture.desc().size.x, picture.desc().size.y, 1}},
        .dstSubresource = {color, 0, 0, 1},
        .dstOffsets = {{}, {size.x, size.y, 1}},
    };
    vkCmdBlitImage(commands.handle(), picture.handle(), VK_IMAGE_LAYOUT_GENERAL, target, VK_IMAGE_LAYOUT_GENERAL, 1,
                   &blit, picture.desc().size == size ? VK_FILTER_NEAREST : VK_FILTER_LINEAR);
}

Swapchain::Swapchain(Device& device, uint64_t surface, bool vsync)
    : device_(device), surface_(std::bit_cast<VkSurfaceKHR>(surface)), vsync_(vsync) {
    const Handles& handles = device.handles();
    VkBool32 supported = VK_FALSE;
    vkGetPhysicalDeviceSurfaceSupportKHR(handles.physical_device, handles.main.family, surface_, &supported);
    if (supported) return;
    vkDestroySurfaceKHR(handles.instance, surface_, nullptr);
    fail("{} cannot draw to this window", device.capabilities().name);
}

Swapchain::~Swapchain() {
    destroy_semaphores();
    vkDestroySwapchainKHR(device_.handles().device, swapchain_, nullptr);
    vkDestroySurfaceKHR(device_.handles().instance, surface_, nullptr);
}

void Swapchain::destroy_semaphores() {
    vkQueueWaitIdle(device_.handles().main.queue);
    for (std::vector<VkSemaphore>* semaphores : {&acquired_, &rendered_}) {
        for (VkSemaphore semaphore : *semaphores) vkDestroySemaphore(device_.handles().device, semaphore, nullptr);
        semaphores->clear();
    }
}

void Swapchain::recreate(ivec2 window_size) {
    const Handles& handles = device_.handles();
    VkSurfaceCapabilitiesKHR limits;
    device_.context().check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(handles.physical_device, surface_, &limits),
                            "measure the window");
    window_size_ = window_size;
    size_ = glm::clamp(uvec2(window_size), uvec2(limits.minImageExtent.width, limits.minImageExtent.height),
                       uvec2(limits.maxImageExtent.width, limits.maxImageExtent.height));
    if (size_.x == 0 || size_.y == 0) return;
    if (!(limits.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT))
        fail("pictures cannot be copied to this window");

    destroy_semaphores();
    const VkSurfaceFormatKHR format = choose_format(handles.physical_device, surface_);
    const VkSwapchainCreateInfoKHR swapchain{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface_,
        .minImageCount = std::min(limits.minImageCount + 1, limits.maxImageCount ? limits.maxImageCount : UINT32_MAX),
        .imageFormat = format.format,
        .imageColorSpace = format.colorSpace,
        .imageExtent = {uint32_t(size_.x), uint32_t(size_.y)},
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        // The picture is upright, so a turned screen is left to the window system where it offers that.
        .preTransform = limits.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            : limits.currentTransform,
        .compositeAlpha =
            VkCompositeAlphaFlagBitsKHR(limits.supportedCompositeAlpha & ~(limits.supportedCompositeAlpha - 1)),
        .presentMode = choose_mode(handles.physical_device, surface_, vsync_),
        .clipped = VK_TRUE,
        .oldSwapchain = std::exchange(swapchain_, VK_NULL_HANDLE),
    };
    const VkResult result = vkCreateSwapchainKHR(handles.device, &swapchain, nullptr, &swapchain_);
    vkDestroySwapchainKHR(handles.device, swapchain.oldSwapchain, nullptr);
    device_.context().check(result, "attach to the window");

    images_ = enumerate<VkImage>(vkGetSwapchainImagesKHR, handles.device, swapchain_);
    // Only a lack of memory keeps a swapchain from naming its images.
    if (images_.empty() || !images_[0]) device_.context().check(VK_ERROR_OUT_OF_HOST_MEMORY, "attach to the window");
    acquired_.resize(acquire_semaphore_count);
    rendered_.resize(images_.size());
    const VkSemaphoreCreateInfo binary{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (std::vector<VkSemaphore>* semaphores : {&acquired_, &rendered_}) {
        for (VkSemaphore& semaphore : *semaphores) {
            device_.context().check(vkCreateSemaphore(handles.device, &binary, nullptr, &semaphore),
                                    "create a semaphore");
        }
    }
    stale_ = false;
}

Commands Swapchain::record_blit(const Image& picture, VkImage target) {
    constexpr VkImageAspectFlags color = VK_IMAGE_ASPECT_COLOR_BIT;
    Commands commands = device_.begin(Queue::Main);
    commands.barrier();
    commands.change_layout(target, color, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    stretch(commands, picture, target, size_);
    commands.change_layout(target, color, VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    return commands;
}

void Swapchain::present(const Image& picture, ivec2 window_size) {
    stale_ = stale_ || window_size != window_size_;
    if (stale_) recreate(window_size);
    if (stale_) return;

    VkSemaphore acquired = acquired_[turn_++ % acquired_.size()];
    uint32_t index = 0;
    VkResult result =
        vkAcquireNextImageKHR(device_.handles().device, swapchain_, UINT64_MAX, acquired, VK_NULL_HANDLE, &index);
    const bool fits = result == VK_SUCCESS;
    if (result >= 0) {
        device_.submit(record_blit(picture, images_[index]), 0, {acquired, rendered_[index]});
        const VkPresentInfoKHR present{
            .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
            .waitSemaphoreCount = 1,
            .pWaitSemaphores = &rendered_[index],
            .swapchainCount = 1,
            .pSwapchains = &swapchain_,
            .pImageIndices = &index,
        };
        result = vkQueuePresentKHR(device_.handles().main.queue, &present);
    }
    stale_ = !fits || result != VK_SUCCESS;
    if (result != VK_ERROR_OUT_OF_DATE_KHR) device_.context().check(result, "show the picture");
}

} // namespace hg::gpu
