#include "gpu/physical_device.h"

#include "core/error.h"
#include "core/text.h"
#include "gpu/bindless.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace hg::gpu {
namespace {

VkPhysicalDeviceProperties properties_of(VkPhysicalDevice device) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    return properties;
}

/// It points into itself.
struct Properties {
    VkPhysicalDeviceProperties2 core{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &vulkan11};
    VkPhysicalDeviceVulkan11Properties vulkan11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, &vulkan12};
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): the driver fills it in.
    VkPhysicalDeviceVulkan12Properties vulkan12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, &vulkan13};
    VkPhysicalDeviceVulkan13Properties vulkan13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};

    explicit Properties(VkPhysicalDevice device) { vkGetPhysicalDeviceProperties2(device, &core); }
    Properties(const Properties&) = delete;
    Properties& operator=(const Properties&) = delete;
};

std::vector<VkQueueFamilyProperties> families_of(VkPhysicalDevice device) {
    return enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
}

int rank(VkPhysicalDevice device) {
    switch (properties_of(device).deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 0;
    default: return 1;
    }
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

} // namespace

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

} // namespace hg::gpu
