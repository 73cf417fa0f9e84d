// The C form of vulkan.hpp, which gives the contracts.
#pragma once

#include <highground/highground.h>

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// `core` is linked to the other two, so the struct must stay where it was filled.
typedef struct hg_required_features {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan12Features vulkan12;
    VkPhysicalDeviceVulkan13Features vulkan13;
} hg_required_features;

typedef struct hg_host_device {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue;
    uint32_t queue_family;
} hg_host_device;

typedef struct hg_pass_image {
    VkImage image;
    VkImageView view;
    VkFormat format;
} hg_pass_image;

typedef struct hg_host_pass {
    VkCommandBuffer commands;
    hg_size size;
    hg_pass_image color, depth;
    float clip_from_relative[16];
    hg_position origin;
} hg_host_pass;

typedef struct hg_host_image {
    VkImage image;
    VkFormat format;
    hg_size size;
    VkImageLayout final_layout;
} hg_host_image;

typedef struct hg_host_frame {
    void (*after_scene)(void* user, const hg_host_pass* pass);
    void (*after_picture)(void* user, const hg_host_pass* pass);
    void* user;
    hg_host_image color, depth;
    VkSemaphore wait, signal;
} hg_host_frame;

// NOLINTEND(modernize-use-using, readability-identifier-naming)

HG_API hg_status hg_find_required_features(VkPhysicalDevice device, HG_OPTIONAL const hg_renderer_desc* desc,
                                           hg_required_features* out);
HG_API hg_status hg_adopt_device(const hg_host_device* host, HG_OPTIONAL const hg_renderer_desc* desc,
                                 hg_renderer* out);
HG_API hg_status hg_device_of(hg_renderer renderer, hg_host_device* out);
HG_API hg_status hg_render_frame(hg_view view, hg_scene scene, const hg_shot* shot, const hg_host_frame* host,
                                 hg_size window_size);

#ifdef __cplusplus
}
#endif
