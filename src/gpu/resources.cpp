#include "gpu/resources.h"

#include "core/error.h"
#include "gpu/device.h"
#include "gpu/host_memory.h"

#include <vma/vk_mem_alloc.h>

namespace hg::gpu {
namespace {

VmaAllocationCreateInfo placement(Memory memory) {
    if (memory == Memory::Device) return {.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    const VmaAllocationCreateFlags access = memory == Memory::Upload
                                                ? VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT
                                                : VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT;
    return {.flags = access | VMA_ALLOCATION_CREATE_MAPPED_BIT,
            .usage = memory == Memory::Upload ? VMA_MEMORY_USAGE_AUTO : VMA_MEMORY_USAGE_AUTO_PREFER_HOST,
            .requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
}

template <typename CreateInfo> void share_between_queues(const Device& device, CreateInfo& info) {
    const std::span<const uint32_t> families = device.queue_families();
    if (families.size() < 2) return;
    info.sharingMode = VK_SHARING_MODE_CONCURRENT;
    info.queueFamilyIndexCount = uint32_t(families.size());
    info.pQueueFamilyIndices = families.data();
}

VkImageUsageFlags usage_flags(const ImageDesc& desc) {
    VkImageUsageFlags flags =
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (desc.usage == Usage::Storage || desc.usage == Usage::StorageAndAttachment) flags |= VK_IMAGE_USAGE_STORAGE_BIT;
    if (desc.usage == Usage::Attachment || desc.usage == Usage::StorageAndAttachment) {
        flags |= aspects(desc.format) == VK_IMAGE_ASPECT_COLOR_BIT ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                                                   : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    }
    return flags;
}

[[noreturn]] void run_out(const Context& context, const std::string& message) {
    const DeviceError failure(DeviceError::Cause::OutOfMemory, message);
    context.note_failure(failure);
    throw DeviceError(failure);
}

/// Follows each allocation, since only the allocator knows whether that took another block from the driver.
void check_allocation(const Device& device, VkResult result, const std::string& action) {
    const Context& context = device.context();
    context.check(result, action);
    const size_t budget_bytes = context.desc().memory_budget_bytes;
    if (budget_bytes == 0) return;

    std::array<VmaBudget, VK_MAX_MEMORY_HEAPS> heaps{};
    vmaGetHeapBudgets(device.allocator(), heaps.data());
    size_t taken_bytes = 0;
    for (const VmaBudget& heap : heaps) taken_bytes += heap.statistics.blockBytes;
    if (taken_bytes > budget_bytes)
        run_out(context, fmt::format("cannot {}: the memory budget of {} MiB is spent", action, budget_bytes >> 20));
}

uint32_t add_to_table(Device& device, Binding binding, VkImageView view) {
    const uint32_t capacity = BindlessTable::capacity(binding);
    if (device.bindless().used(binding) == capacity)
        run_out(device.context(), fmt::format("too many textures: the limit is {}", capacity));
    return device.bindless().add(binding, view);
}

} // namespace

Allocation::~Allocation() {
    for (const uint32_t index : textures) device.bindless().remove(Binding::Texture, index);
    for (const uint32_t index : storage_images) device.bindless().remove(Binding::StorageImage, index);
    for (VkImageView view : views) vkDestroyImageView(device.handles().device, view, nullptr);
    if (buffer) vmaDestroyBuffer(device.allocator(), buffer, memory);
    if (image) vmaDestroyImage(device.allocator(), image, memory);
}

void RetireAllocation::operator()(Allocation* allocation) const {
    allocation->device.retire(std::unique_ptr<Allocation>(allocation));
}

Buffer::Buffer(Device& device, size_t size, Memory memory)
    : allocation_(new Allocation(device)), size_(std::max<size_t>(size, 4)) {
    device.context().require_sound();
    if (size_ > device.capabilities().max_allocation_bytes)
        run_out(device.context(), fmt::format("cannot allocate a buffer of {} bytes: the device allows {}", size_,
                                              device.capabilities().max_allocation_bytes));
    const VkExternalMemoryBufferCreateInfo borrowed{VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, nullptr,
                                                    host_memory_type};
    VkBufferCreateInfo buffer{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .pNext = borrows_host_memory(device.context()) ? &borrowed : nullptr,
        .size = size_,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                 VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
    };
    share_between_queues(device, buffer);
    const VmaAllocationCreateInfo place = placement(memory);
    VmaAllocationInfo placed;
    constexpr size_t cache_line = 64;
    check_allocation(device,
                     vmaCreateBufferWithAlignment(device.allocator(), &buffer, &place, cache_line, &allocation_->buffer,
                                                  &allocation_->memory, &placed),
                     fmt::format("allocate a buffer of {} bytes", size_));

    const VkBufferDeviceAddressInfo query{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, handle()};
    address_ = vkGetBufferDeviceAddress(device.handles().device, &query);
    if (memory != Memory::Device) mapped_ = {static_cast<uint8_t*>(placed.pMappedData), size_};
}

Image::Image(Device& device, const ImageDesc& desc) : allocation_(new Allocation(device)), desc_(desc) {
    device.context().require_sound();
    const int limit = device.capabilities().max_image_side;
    if (std::min(desc.size.x, desc.size.y) < 1 || std::max(desc.size.x, desc.size.y) > limit) {
        fail("cannot make an image of {}x{}: this device allows 1 to {} pixels a side", desc.size.x, desc.size.y,
             limit);
    }
    if (desc.layers > device.capabilities().max_image_layers)
        fail("cannot make an image of {} layers: this device allows {}", desc.layers,
             device.capabilities().max_image_layers);
    const VkExternalMemoryImageCreateInfo borrowed{VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO, nullptr,
                                                   host_memory_type};
    VkImageCreateInfo image{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .pNext = borrows_host_memory(device.context()) ? &borrowed : nullptr,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = to_vulkan(desc.format),
        .extent = {uint32_t(desc.size.x), uint32_t(desc.size.y), 1},
        .mipLevels = uint32_t(desc.mips),
        .arrayLayers = uint32_t(std::max(desc.layers, 1)),
        .samples = VkSampleCountFlagBits(desc.samples),
        .usage = usage_flags(desc),
    };
    share_between_queues(device, image);
    const VmaAllocationCreateInfo place = placement(Memory::Device);
    check_allocation(
        device, vmaCreateImage(device.allocator(), &image, &place, &allocation_->image, &allocation_->memory, nullptr),
        fmt::format("allocate an image of {}x{}", desc.size.x, desc.size.y));

    const VkImageAspectFlags all = aspects(desc.format);
    for (const VkImageAspectFlags aspect : {all & ~VK_IMAGE_ASPECT_STENCIL_BIT, all & VK_IMAGE_ASPECT_STENCIL_BIT}) {
        if (aspect == 0) continue;
        allocation_->textures.push_back(add_to_table(device, Binding::Texture, add_view(aspect, 0, desc.mips)));
    }
    for (int mip = 0; mip < desc.mips && (image.usage & VK_IMAGE_USAGE_STORAGE_BIT); ++mip) {
        allocation_->storage_images.push_back(add_to_table(device, Binding::StorageImage, add_view(all, mip, 1)));
    }
    if (desc.usage >= Usage::Attachment) attachment_ = add_view(all, 0, 1);
    device.setup().change_layout(handle(), all, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
}

VkImageView Image::add_view(VkImageAspectFlags aspect, int first_mip, int mip_count) {
    const VkImageViewCreateInfo view{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = handle(),
        .viewType = desc_.layers > 0 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = to_vulkan(desc_.format),
        .subresourceRange = {aspect, uint32_t(first_mip), uint32_t(mip_count), 0, VK_REMAINING_ARRAY_LAYERS},
    };
    allocation_->device.context().check(
        vkCreateImageView(allocation_->device.handles().device, &view, nullptr, &allocation_->views.emplace_back()),
        "view an image");
    return allocation_->views.back();
}

} // namespace hg::gpu
