#pragma once

#include "gpu/device.h"

namespace hg::gpu {

/// Over all of an image that is in the general layout.
void stretch(Commands& commands, const Image& picture, VkImage target, ivec2 size);

/// Shows pictures in a window. It owns the surface, and follows the window's size.
class Swapchain {
public:
    /// `surface` is a VkSurfaceKHR.
    Swapchain(Device& device, uint64_t surface, bool vsync);
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    ~Swapchain();

    /// Stretches a picture of sRGB values over the window, after all that was submitted. Does nothing while the
    /// window is minimised.
    void present(const Image& picture, ivec2 window_size);

private:
    void recreate(ivec2 window_size);
    void destroy_semaphores();
    Commands record_blit(const Image& picture, VkImage target);

    Device& device_;
    VkSurfaceKHR surface_;
    bool vsync_;
    VkSwapchainKHR swapchain_ = VK_NULL_HANDLE;
    ivec2 window_size_{0};
    ivec2 size_{0};
    bool stale_ = true;
    std::vector<VkImage> images_;
    std::vector<VkSemaphore> acquired_; ///< Used in turn; more than the frames that can be in flight.
    std::vector<VkSemaphore> rendered_; ///< One for each image.
    size_t turn_ = 0;
};

} // namespace hg::gpu
