#include "gpu/context.h"

#include "core/error.h"
#include "gpu/physical_device.h"

#include <atomic>

namespace hg::gpu {
namespace {

VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                      VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                      const VkDebugUtilsMessengerCallbackDataEXT* data, void* desc) {
    static_cast<const ContextDesc*>(desc)->on_validation_message(data->pMessage);
    return VK_FALSE;
}

std::atomic<size_t> open_instances = 0;

/// The loader unloads the drivers with the last instance, and NVIDIA's fails to load after some dozens of times. So a
/// program that is seen to make renderers again and again keeps one instance to its end.
bool keeps_drivers_loaded(VkInstance instance) {
    static std::atomic<size_t> closed = 0;
    static std::atomic<VkInstance> kept = VK_NULL_HANDLE; // For leak checkers.
    if (--open_instances == 0 && ++closed == 2) kept = instance;
    return kept == instance;
}

template <typename Function> Function instance_function(VkInstance instance, const char* name) {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

} // namespace

Context::Context(ContextDesc desc, const Handles* host) : desc_(std::move(desc)), owns_handles_(!host) {
    try {
        if (host) {
            handles_ = *host;
        } else {
            create_instance();
            handles_.physical_device =
                choose_device(handles_.instance, desc_.device, !desc_.surface_extensions.empty());
        }
        capabilities_ = capabilities_of(handles_.physical_device, desc_.reduced_features);
        if (!host) create_device();
        if (desc_.debug_names) find_debug_functions();
    } catch (...) {
        if (owns_handles_) destroy();
        throw;
    }
    log(LogLevel::Info, fmt::format("drawing with {}{}", capabilities_.name,
                                    capabilities_.has_wide_atomics ? "" : ", in forward mode only"));
}

Context::~Context() {
    if (owns_handles_) destroy();
}

void Context::create_instance() {
    std::vector<const char*> extensions, layers;
    for (const std::string& name : desc_.surface_extensions) extensions.push_back(name.c_str());
    const bool portability = offers(enumerate<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr),
                                    VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    if (portability) extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    if (desc_.on_validation_message) layers.push_back("VK_LAYER_KHRONOS_validation");
    if (desc_.on_validation_message || desc_.debug_names) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);

    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "highground", .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instance{
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .flags = portability ? VkInstanceCreateFlags(VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR) : 0,
        .pApplicationInfo = &application,
        .enabledLayerCount = uint32_t(layers.size()),
        .ppEnabledLayerNames = layers.data(),
        .enabledExtensionCount = uint32_t(extensions.size()),
        .ppEnabledExtensionNames = extensions.data(),
    };
    const VkResult result = vkCreateInstance(&instance, nullptr, &handles_.instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) fail("{}", no_driver);
    check(result, "start Vulkan");
    ++open_instances;
    if (!desc_.on_validation_message) return;

    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = report,
        .pUserData = &desc_,
    };
    const auto create =
        instance_function<PFN_vkCreateDebugUtilsMessengerEXT>(handles_.instance, "vkCreateDebugUtilsMessengerEXT");
    check(create(handles_.instance, &messenger, nullptr, &messenger_), "listen to the validation layers");
}

void Context::create_device() {
    VkPhysicalDevice physical = handles_.physical_device;
    const float priority = 1;
    std::vector<VkDeviceQueueCreateInfo> queues;
    for (const VkQueueFlags work : {graphics_and_compute, VkQueueFlags(VK_QUEUE_COMPUTE_BIT)}) {
        const std::optional<uint32_t> family = find_family(physical, work);
        if (!family) break;
        queues.push_back({.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                          .queueFamilyIndex = *family,
                          .queueCount = 1,
                          .pQueuePriorities = &priority});
        if (desc_.reduced_features) break;
    }

    std::vector<const char*> extensions;
    if (!desc_.surface_extensions.empty()) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    const char *subset = "VK_KHR_portability_subset", *host_memory = VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME;
    if (offers(physical, subset)) extensions.push_back(subset);
    if (capabilities_.is_cpu && offers(physical, host_memory)) extensions.push_back(host_memory);

    const Features features(physical, desc_.reduced_features);
    const VkDeviceCreateInfo device{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &features.core,
        .queueCreateInfoCount = uint32_t(queues.size()),
        .pQueueCreateInfos = queues.data(),
        .enabledExtensionCount = uint32_t(extensions.size()),
        .ppEnabledExtensionNames = extensions.data(),
    };
    check(vkCreateDevice(physical, &device, nullptr, &handles_.device), "open " + capabilities_.name);
    for (size_t i = 0; i < queues.size(); ++i) {
        QueueHandle& handle = i == 0 ? handles_.main : handles_.async;
        handle.family = queues[i].queueFamilyIndex;
        vkGetDeviceQueue(handles_.device, handle.family, 0, &handle.queue);
    }
}

void Context::find_debug_functions() {
    VkInstance instance = handles_.instance;
    set_name_ = instance_function<PFN_vkSetDebugUtilsObjectNameEXT>(instance, "vkSetDebugUtilsObjectNameEXT");
    begin_label_ = instance_function<PFN_vkCmdBeginDebugUtilsLabelEXT>(instance, "vkCmdBeginDebugUtilsLabelEXT");
    end_label_ = instance_function<PFN_vkCmdEndDebugUtilsLabelEXT>(instance, "vkCmdEndDebugUtilsLabelEXT");
    if (!set_name_) fail("debug names need an instance with {}", VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
}

void Context::name(VkObjectType type, const void* handle, std::string_view name) const {
    if (!set_name_) return;
    const std::string text(name);
    const VkDebugUtilsObjectNameInfoEXT info{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, nullptr, type,
                                             reinterpret_cast<uint64_t>(handle), text.c_str()};
    set_name_(handles_.device, &info);
}

void Context::begin_label(VkCommandBuffer commands, const char* name) const {
    const VkDebugUtilsLabelEXT label{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, name};
    if (begin_label_) begin_label_(commands, &label);
}

void Context::end_label(VkCommandBuffer commands) const {
    if (end_label_) end_label_(commands);
}

void Context::log(LogLevel level, std::string_view message) const {
    if (desc_.on_log) desc_.on_log(level, message);
}

void Context::check(VkResult result, std::string_view action) const try {
    gpu::check(result, action);
} catch (const DeviceError& failure) {
    note_failure(failure);
    throw;
}

void Context::note_failure(const DeviceError& failure) const {
    const std::lock_guard lock(failure_mutex_);
    if (failure_) return;
    failure_ = failure;
    log(LogLevel::Error, failure.what());
}

void Context::require_sound() const {
    const std::lock_guard lock(failure_mutex_);
    if (failure_) throw DeviceError(failure_->cause(), failure_->what());
}

void Context::destroy() {
    if (handles_.device) vkDestroyDevice(handles_.device, nullptr);
    if (messenger_) {
        instance_function<PFN_vkDestroyDebugUtilsMessengerEXT>(handles_.instance, "vkDestroyDebugUtilsMessengerEXT")(
            handles_.instance, messenger_, nullptr);
    }
    if (handles_.instance && !keeps_drivers_loaded(handles_.instance)) vkDestroyInstance(handles_.instance, nullptr);
}

} // namespace hg::gpu
