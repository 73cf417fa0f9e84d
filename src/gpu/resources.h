// Move-only owners. What they own is freed once the frame in which they were destroyed has finished.
#pragma once

#include "gpu/vulkan.h"

#include <memory>

struct VmaAllocation_T;

namespace hg::gpu {

class Device;

/// The part of a resource that must outlive its owner.
struct Allocation {
    Device& device;
    VmaAllocation_T* memory = nullptr;
    VkBuffer buffer = VK_NULL_HANDLE;
    VkImage image = VK_NULL_HANDLE;
    std::vector<VkImageView> views;
    std::vector<uint32_t> textures;       ///< Of the depth or colour, then of the stencil.
    std::vector<uint32_t> storage_images; ///< One for each level.

    explicit Allocation(Device& owner) : device(owner) {}
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;
    ~Allocation();
};

struct RetireAllocation {
    void operator()(Allocation* allocation) const;
};

class Buffer {
public:
    Buffer() = default;
    Buffer(Device& device, size_t size, Memory memory = Memory::Device);

    size_t size() const { return allocation_ ? size_ : 0; }
    Address address() const { return allocation_ ? address_ : 0; }
    VkBuffer handle() const { return allocation_->buffer; }

    /// Empty for device memory. Coherent: writes need no flush.
    std::span<uint8_t> mapped() const { return mapped_; }

private:
    std::unique_ptr<Allocation, RetireAllocation> allocation_;
    size_t size_ = 0;
    Address address_ = 0;
    std::span<uint8_t> mapped_;
};

/// Always in Vulkan's general layout, so that a barrier never needs to name an image.
class Image {
public:
    Image() = default;
    Image(Device& device, const ImageDesc& desc);

    explicit operator bool() const { return allocation_ != nullptr; }
    const ImageDesc& desc() const { return desc_; }
    VkImage handle() const { return allocation_->image; }

    /// Indices into the bindless table. An empty owner's texture is zero.
    uint32_t texture() const { return allocation_ ? allocation_->textures.front() : 0; }
    uint32_t stencil_texture() const { return allocation_->textures.back(); }
    uint32_t storage_image(int mip = 0) const { return allocation_->storage_images[size_t(mip)]; }

    VkImageView view() const { return allocation_->views.front(); } ///< What `texture` shows.
    VkImageView attachment() const { return attachment_; }

private:
    VkImageView add_view(VkImageAspectFlags aspect, int first_mip, int mip_count);

    std::unique_ptr<Allocation, RetireAllocation> allocation_;
    ImageDesc desc_;
    VkImageView attachment_ = VK_NULL_HANDLE;
};

} // namespace hg::gpu
