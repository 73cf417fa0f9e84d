#pragma once

#include "gpu/context.h"

namespace hg::gpu {

enum class Binding : uint8_t { Texture, StorageImage };

/// The one table of images and samplers that every shader sees, and the layout that every pipeline shares.
class BindlessTable {
public:
    /// The most that one dispatch's parameters may take; every device allows this much.
    static constexpr size_t max_params_bytes = 16384;

    explicit BindlessTable(const Context& context);
    BindlessTable(const BindlessTable&) = delete;
    BindlessTable& operator=(const BindlessTable&) = delete;
    ~BindlessTable();

    /// Never zero.
    uint32_t add(Binding binding, VkImageView view);
    void remove(Binding binding, uint32_t index);

    /// A set through which shaders read their parameters from the buffer, at an offset given when it is bound.
    VkDescriptorSet make_params_set(VkBuffer buffer);

    uint32_t used(Binding binding) const;
    static uint32_t capacity(Binding binding);

    VkDescriptorSet set() const { return set_; }
    VkPipelineLayout pipeline_layout() const { return pipeline_layout_; }

private:
    struct Slots {
        uint32_t next = 1;
        std::vector<uint32_t> free;
    };

    void create_samplers(const Capabilities& capabilities);
    void create_layouts();
    void create_set();
    void destroy();
    VkDescriptorSet allocate(VkDescriptorSetLayout layout);

    VkDevice device_;
    std::vector<VkSampler> samplers_;
    std::array<VkDescriptorSetLayout, 2> set_layouts_{};
    VkPipelineLayout pipeline_layout_ = VK_NULL_HANDLE;
    VkDescriptorPool pool_ = VK_NULL_HANDLE;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
    std::array<Slots, 2> slots_;
};

} // namespace hg::gpu
