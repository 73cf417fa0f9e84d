// Stands for a game's own engine: a device, an image to draw into, and one pass.
#pragma once

#include <highground/vulkan.hpp>

class Engine {
public:
    explicit Engine(hg::Size size);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    const hg::HostDevice& device() const { return host_; }
    hg::HostImage target() const;

    /// Draws a beacon that the scene can hide.
    void draw_beacon(const hg::HostPass& pass, hg::Position foot) const;

    /// Waits for the queue, and copies the image.
    hg::Picture read_target() const;

private:
    void create_device();
    void create_target();
    void create_pipeline();
    void finish_for_host() const;

    hg::Size size_;
    hg::HostDevice host_;
    VkImage image_ = VK_NULL_HANDLE;
    VkDeviceMemory memory_ = VK_NULL_HANDLE;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    VkPipeline pipeline_ = VK_NULL_HANDLE;
};
