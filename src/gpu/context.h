#pragma once

#include "gpu/vulkan.h"

#include <functional>
#include <string>

namespace hg::gpu {

struct ContextDesc {
    std::string device;                          ///< "cpu", "gpu" or part of a name; empty picks the best.
    std::vector<std::string> surface_extensions; ///< Instance extensions that the window system needs.

    /// If set, the validation layers run and report every warning and error here.
    std::function<void(std::string_view)> on_validation_message;
};

struct QueueHandle {
    VkQueue queue = VK_NULL_HANDLE;
    uint32_t family = 0;
};

struct Handles {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    QueueHandle main;
    QueueHandle async; ///< Null if the device has no compute queue of its own.
};

/// The features that the renderer uses, as a chain for vkCreateDevice. It points into itself.
struct Features {
    VkPhysicalDeviceFeatures2 core{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &vulkan12};
    VkPhysicalDeviceVulkan12Features vulkan12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &vulkan13};
    VkPhysicalDeviceVulkan13Features vulkan13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    std::string lacking; ///< The first required feature that the device does not have.

    explicit Features(VkPhysicalDevice device);
    Features(const Features&) = delete;
    Features& operator=(const Features&) = delete;

private:
    Features() = default;
};

struct Capabilities {
    std::string name;
    bool is_cpu = false;
    bool has_wide_atomics = false;
    bool has_anisotropy = false;
    uint32_t subgroup_size = 32;
    int max_image_side = 0;
    int max_image_layers = 0;
    double timestamp_ns = 0; ///< Zero if the queues cannot tell the time.
};

/// A Vulkan instance and device: our own, or a host's that has `Features` enabled and outlives this object.
class Context {
public:
    explicit Context(ContextDesc desc);
    Context(const Handles& host, bool allows_wide_atomics);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    const Handles& handles() const { return handles_; }
    const Capabilities& capabilities() const { return capabilities_; }

private:
    void create_instance();
    void create_device();
    void destroy();

    ContextDesc desc_;
    bool owns_handles_ = false;
    Handles handles_;
    Capabilities capabilities_;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

} // namespace hg::gpu
