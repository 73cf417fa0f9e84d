#pragma once

#include "gpu/vulkan.h"

#include <highground/error.hpp>

#include <functional>
#include <mutex>
#include <string>

namespace hg::gpu {

struct ContextDesc {
    std::string device;                          ///< "cpu", "gpu" or part of a name; empty picks the best.
    std::vector<std::string> surface_extensions; ///< Instance extensions that the window system needs.

    /// If set, the validation layers run and report every warning and error here.
    std::function<void(std::string_view)> on_validation_message;
    std::function<void(LogLevel, std::string_view)> on_log;

    size_t memory_budget_bytes = 0; ///< Zero for no limit.
    bool reduced_features = false;
    bool debug_names = false;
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

    /// `reduced` leaves out those that are optional.
    explicit Features(VkPhysicalDevice device, bool reduced = false);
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
    uint32_t subgroup_size = 32; ///< The most lanes that a shader may be given.
    int max_image_side = 0;
    int max_image_layers = 0;
    double timestamp_ns = 0; ///< Zero if the queues cannot tell the time.
    int timestamp_bits = 64;
    uint64_t max_allocation_bytes = 0;
    uvec3 max_groups{0}; ///< In one dispatch.
};

/// A Vulkan instance and device: our own, or a host's that has `Features` enabled and outlives this object.
class Context {
public:
    explicit Context(ContextDesc desc, const Handles* host = nullptr);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    const Handles& handles() const { return handles_; }
    const Capabilities& capabilities() const { return capabilities_; }
    const ContextDesc& desc() const { return desc_; }

    void log(LogLevel level, std::string_view message) const;

    /// Throws a DeviceError for a failed call, after which `require_sound` throws it too. All three are safe on any
    /// thread.
    void check(VkResult result, std::string_view action) const;
    void require_sound() const;

    /// For work that stopped halfway, and has left the device's contents unknown. Only the first failure is kept.
    void note_failure(const DeviceError& failure) const;

    /// For debugging tools. They do nothing unless `debug_names` is set.
    void name(VkObjectType type, const void* handle, std::string_view name) const;
    void begin_label(VkCommandBuffer commands, const char* name) const;
    void end_label(VkCommandBuffer commands) const;

private:
    void create_instance();
    void create_device();
    void find_debug_functions();
    void destroy();

    ContextDesc desc_;
    bool owns_handles_ = false;
    Handles handles_;
    Capabilities capabilities_;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    PFN_vkSetDebugUtilsObjectNameEXT set_name_ = nullptr;
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label_ = nullptr;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label_ = nullptr;

    mutable std::mutex failure_mutex_;
    mutable std::optional<DeviceError> failure_;
};

} // namespace hg::gpu
