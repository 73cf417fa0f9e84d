#include "core/error.h"
#include "gpu/vulkan.h"

#include <bit>

namespace hg::gpu {
namespace {

struct FormatFacts {
    VkFormat format;
    size_t block_bytes;
    int block_side = 1;
};

FormatFacts facts(Format format) {
    switch (format) {
    case Format::R8: return {VK_FORMAT_R8_UNORM, 1};
    case Format::Rg8: return {VK_FORMAT_R8G8_UNORM, 2};
    case Format::Rgba8: return {VK_FORMAT_R8G8B8A8_UNORM, 4};
    case Format::Rgba8Srgb: return {VK_FORMAT_R8G8B8A8_SRGB, 4};
    case Format::R16F: return {VK_FORMAT_R16_SFLOAT, 2};
    case Format::Rg16F: return {VK_FORMAT_R16G16_SFLOAT, 4};
    case Format::Rgba16F: return {VK_FORMAT_R16G16B16A16_SFLOAT, 8};
    case Format::R32F: return {VK_FORMAT_R32_SFLOAT, 4};
    case Format::Rg32F: return {VK_FORMAT_R32G32_SFLOAT, 8};
    case Format::Rgba32F: return {VK_FORMAT_R32G32B32A32_SFLOAT, 16};
    case Format::R32U: return {VK_FORMAT_R32_UINT, 4};
    case Format::Bc1Srgb: return {VK_FORMAT_BC1_RGBA_SRGB_BLOCK, 8, 4};
    case Format::Bc6h: return {VK_FORMAT_BC6H_UFLOAT_BLOCK, 16, 4};
    case Format::Bc7Srgb: return {VK_FORMAT_BC7_SRGB_BLOCK, 16, 4};
    case Format::Depth32: return {VK_FORMAT_D32_SFLOAT, 4};
    case Format::Depth32Stencil8: return {VK_FORMAT_D32_SFLOAT_S8_UINT, 8};
    }
    return {};
}

std::string describe(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of device memory";
    case VK_ERROR_DEVICE_LOST: return "the device was lost";
    case VK_ERROR_SURFACE_LOST_KHR: return "the window was lost";
    case VK_ERROR_LAYER_NOT_PRESENT: return "the validation layers are not installed";
    case VK_ERROR_EXTENSION_NOT_PRESENT: return "the driver lacks an extension";
    default: return fmt::format("Vulkan error {}", int(result));
    }
}

} // namespace

void check(VkResult result, std::string_view action) {
    if (result >= 0) return;
    const std::string message = fmt::format("cannot {}: {}", action, describe(result));
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        throw DeviceError(DeviceError::Cause::OutOfMemory, message);
    if (result == VK_ERROR_DEVICE_LOST) throw DeviceError(DeviceError::Cause::Lost, message);
    throw Error(message);
}

VkFormat to_vulkan(Format format) {
    return facts(format).format;
}

VkImageAspectFlags aspects(Format format) {
    if (format == Format::Depth32Stencil8) return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    return format == Format::Depth32 ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

size_t byte_size(Format format, ivec2 size) {
    const FormatFacts format_facts = facts(format);
    const ivec2 blocks = divide_up(size, format_facts.block_side);
    return size_t(blocks.x) * size_t(blocks.y) * format_facts.block_bytes;
}

int full_mip_count(ivec2 size) {
    return int(std::bit_width(uint32_t(std::max(size.x, size.y))));
}

} // namespace hg::gpu
