#include "gpu/context.h"

#include "core/error.h"
#include "core/text.h"
#include "gpu/bindless.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>

namespace hg::gpu {
namespace {

constexpr std::string_view no_driver =
    "no Vulkan 1.3 driver was found: install your GPU maker's driver, or Mesa's lavapipe to run without a GPU";

constexpr VkQueueFlags graphics_and_compute = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;

VkPhysicalDeviceProperties properties_of(VkPhysicalDevice device) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    return properties;
}

/// It points into itself.
struct Properties {
    VkPhysicalDeviceProperties2 core{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &vulkan11};
    VkPhysicalDeviceVulkan11Properties vulkan11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, &vulkan12};
    VkPhysicalDeviceVulkan12Properties vulkan12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, &vulkan13};
    VkPhysicalDeviceVulkan13Properties vulkan13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};

    explicit Properties(VkPhysicalDevice device) { vkGetPhysicalDeviceProperties2(device, &core); }
    Properties(const Properties&) = delete;
    Properties& operator=(const Properties&) = delete;
};

std::vector<VkQueueFamilyProperties> families_of(VkPhysicalDevice device) {
    return enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
}

/// The first family that does exactly that part of graphics and compute.
std::optional<uint32_t> find_family(VkPhysicalDevice device, VkQueueFlags work) {
    const auto families = families_of(device);
    const auto found =
        std::ranges::find(families, work, [](const auto& family) { return family.queueFlags & graphics_and_compute; });
    return found == families.end() ? std::nullopt : std::optional(uint32_t(found - families.begin()));
}

bool offers(const std::vector<VkExtensionProperties>& extensions, std::string_view name) {
    return std::ranges::any_of(extensions, [&](const auto& extension) { return extension.extensionName == name; });
}

bool offers(VkPhysicalDevice device, std::string_view name) {
    return offers(enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, device, nullptr), name);
}

int rank(VkPhysicalDevice device) {
    switch (properties_of(device).deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 0;
    default: return 1;
    }
}

VkPhysicalDevice choose_device(VkInstance instance, const std::string& wish, bool for_windows) {
    auto devices = enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance);
    if (devices.empty()) fail("{}", no_driver);
    std::ranges::stable_sort(devices, std::greater(), rank);

    const std::string wanted = lower_case(wish);
    std::vector<std::string> seen;
    for (VkPhysicalDevice device : devices) {
        const std::string name = properties_of(device).deviceName;
        std::string lacking = Features(device).lacking;
        if (for_windows && !offers(device, VK_KHR_SWAPCHAIN_EXTENSION_NAME)) lacking = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
        const bool matches = wanted == "cpu"   ? rank(device) == 0
                             : wanted == "gpu" ? rank(device) > 0
                                               : lower_case(name).find(wanted) != std::string::npos;
        if (matches && lacking.empty()) return device;
        seen.push_back(lacking.empty() ? name : fmt::format("{} (lacks {})", name, lacking));
    }
    fail("no usable device{}; found: {}", wish.empty() ? "" : " matches '" + wish + "'", fmt::join(seen, ", "));
}

Capabilities capabilities_of(VkPhysicalDevice device, bool reduced) {
    const Features features(device, reduced);
    if (!features.lacking.empty()) fail("{} lacks {}", properties_of(device).deviceName, features.lacking);

    const Properties properties(device);
    const VkPhysicalDeviceLimits& limits = properties.core.properties.limits;
    uint32_t timestamp_bits = 64;
    for (const VkQueueFamilyProperties& family : families_of(device))
        if (family.queueFlags & graphics_and_compute)
            timestamp_bits = std::min(timestamp_bits, family.timestampValidBits);
    return {
        .name = properties.core.properties.deviceName,
        .is_cpu = rank(device) == 0,
        .has_wide_atomics = features.vulkan12.shaderBufferInt64Atomics == VK_TRUE,
        .has_anisotropy = features.core.features.samplerAnisotropy == VK_TRUE,
        // A driver may run SPIR-V 1.6 at any size that it supports, and not only at the one that it reports.
        .subgroup_size = properties.vulkan13.maxSubgroupSize,
        .max_image_side =
            int(std::min({limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight})),
        .max_image_layers = int(limits.maxImageArrayLayers),
        .timestamp_ns = limits.timestampComputeAndGraphics && !reduced ? limits.timestampPeriod : 0,
        .timestamp_bits = int(timestamp_bits),
        .max_allocation_bytes =
            std::min(properties.vulkan11.maxMemoryAllocationSize, properties.vulkan13.maxBufferSize),
        .max_groups = {limits.maxComputeWorkGroupCount[0], limits.maxComputeWorkGroupCount[1],
                       limits.maxComputeWorkGroupCount[2]},
    };
}

/// The first thing that the renderer counts on, that is no feature, and that Vulkan 1.3 does not promise.
std::string_view lacking_property(VkPhysicalDevice device) {
    const Properties properties(device);
    const auto& [core, vulkan11, vulkan12, vulkan13] = properties;
    const VkPhysicalDeviceLimits& limits = core.properties.limits;
    const auto has = [](VkFlags offered, VkFlags wanted) { return (offered & wanted) == wanted; };
    const auto features_of = [&](Format format) {
        VkFormatProperties uses;
        vkGetPhysicalDeviceFormatProperties(device, to_vulkan(format), &uses);
        return uses.optimalTilingFeatures;
    };

    if (!has(vulkan11.subgroupSupportedOperations,
             VK_SUBGROUP_FEATURE_VOTE_BIT | VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT) ||
        !has(vulkan11.subgroupSupportedStages, VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_FRAGMENT_BIT))
        return "subgroup operations";
    if (limits.maxComputeWorkGroupInvocations < 512 || limits.maxComputeWorkGroupSize[0] < 512)
        return "workgroups of 512 threads";
    if (!find_family(device, graphics_and_compute)) return "a graphics queue";
    const uint32_t textures = BindlessTable::capacity(Binding::Texture) + 1;
    const uint32_t storage_images = BindlessTable::capacity(Binding::StorageImage) + 1;
    if (vulkan12.maxPerStageDescriptorUpdateAfterBindSampledImages < textures ||
        vulkan12.maxPerStageDescriptorUpdateAfterBindStorageImages < storage_images ||
        vulkan12.maxPerStageUpdateAfterBindResources <= textures + storage_images)
        return "room for the table of images";
    if (!limits.standardSampleLocations) return "standardSampleLocations";
    for (const Format format : {Format::Depth32, Format::Depth32Stencil8}) {
        if (!has(features_of(format),
                 VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT))
            return "32-bit depth with and without stencil";
    }
    for (const Format format : {Format::R32F, Format::Rg32F, Format::Rgba32F}) {
        if (!has(features_of(format), VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT))
            return "filtering of 32-bit floats";
    }
    return {};
}

VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                      VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                      const VkDebugUtilsMessengerCallbackDataEXT* data, void* desc) {
    static_cast<const ContextDesc*>(desc)->on_validation_message(data->pMessage);
    return VK_FALSE;
}

/// The loader unloads the drivers with the last instance, and NVIDIA's fails to load after some dozens of times. So a
/// program that is seen to make renderers again and again keeps one instance to its end.
bool keeps_drivers_loaded(VkInstance instance) {
    static std::atomic<size_t> closed = 0;
    static std::atomic<VkInstance> kept = VK_NULL_HANDLE; // For leak checkers.
    if (++closed == 2) kept = instance;
    return kept == instance;
}

template <typename Function> Function instance_function(VkInstance instance, const char* name) {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

} // namespace

Features::Features(VkPhysicalDevice device, bool reduced) {
    if (properties_of(device).apiVersion < VK_API_VERSION_1_3) {
        lacking = "Vulkan 1.3";
        return;
    }
    lacking = lacking_property(device);
    Features offered;
    vkGetPhysicalDeviceFeatures2(device, &offered.core);

#define HG_REQUIRE(group, feature)                                                                                     \
    if (!offered.group.feature && lacking.empty()) lacking = #feature;                                                 \
    (group).feature = VK_TRUE
    HG_REQUIRE(core.features, fragmentStoresAndAtomics);
    HG_REQUIRE(core.features, independentBlend);
    HG_REQUIRE(core.features, shaderClipDistance);
    HG_REQUIRE(core.features, shaderInt64);
    HG_REQUIRE(core.features, shaderSampledImageArrayDynamicIndexing);
    HG_REQUIRE(core.features, shaderStorageImageArrayDynamicIndexing);
    HG_REQUIRE(core.features, shaderStorageImageExtendedFormats);
    HG_REQUIRE(core.features, shaderStorageImageWriteWithoutFormat);
    HG_REQUIRE(core.features, textureCompressionBC);
    HG_REQUIRE(vulkan12, bufferDeviceAddress);
    HG_REQUIRE(vulkan12, descriptorBindingPartiallyBound);
    HG_REQUIRE(vulkan12, descriptorBindingSampledImageUpdateAfterBind);
    HG_REQUIRE(vulkan12, descriptorBindingStorageImageUpdateAfterBind);
    HG_REQUIRE(vulkan12, descriptorBindingUpdateUnusedWhilePending);
    HG_REQUIRE(vulkan12, hostQueryReset);
    HG_REQUIRE(vulkan12, runtimeDescriptorArray);
    HG_REQUIRE(vulkan12, scalarBlockLayout);
    HG_REQUIRE(vulkan12, shaderSampledImageArrayNonUniformIndexing);
    HG_REQUIRE(vulkan12, subgroupBroadcastDynamicId);
    HG_REQUIRE(vulkan12, timelineSemaphore);
    HG_REQUIRE(vulkan13, dynamicRendering);
    HG_REQUIRE(vulkan13, maintenance4);
    HG_REQUIRE(vulkan13, shaderDemoteToHelperInvocation);
    HG_REQUIRE(vulkan13, synchronization2);
#undef HG_REQUIRE

    if (reduced) return;
    core.features.samplerAnisotropy = offered.core.features.samplerAnisotropy;
    vulkan12.shaderBufferInt64Atomics = offered.vulkan12.shaderBufferInt64Atomics;
}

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
