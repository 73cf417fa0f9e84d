#include "gpu/bindless.h"

#include "gpu/shared.h"

#include <cassert>

namespace hg::gpu {
namespace {

constexpr std::array<uint32_t, 2> capacities{16384, 2048};
constexpr std::array<VkDescriptorType, 2> types{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE};
constexpr uint32_t max_params_sets = 256;
constexpr float anisotropy = 8;

} // namespace

BindlessTable::BindlessTable(const Context& context) : device_(context.handles().device) {
    try {
        create_samplers(context.capabilities());
        create_layouts();
        create_set();
    } catch (...) {
        destroy();
        throw;
    }
}

BindlessTable::~BindlessTable() {
    destroy();
}

void BindlessTable::create_set() {
    const std::array sizes{
        VkDescriptorPoolSize{types[0], capacities[0]},
        VkDescriptorPoolSize{types[1], capacities[1]},
        VkDescriptorPoolSize{VK_DESCRIPTOR_TYPE_SAMPLER, glsl::sampler_count},
        VkDescriptorPoolSize{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, max_params_sets},
    };
    const VkDescriptorPoolCreateInfo pool{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
        .maxSets = 1 + max_params_sets,
        .poolSizeCount = uint32_t(sizes.size()),
        .pPoolSizes = sizes.data(),
    };
    check(vkCreateDescriptorPool(device_, &pool, nullptr, &pool_), "create the table of images");
    set_ = allocate(set_layouts_[0]);
}

void BindlessTable::destroy() {
    vkDestroyDescriptorPool(device_, pool_, nullptr);
    vkDestroyPipelineLayout(device_, pipeline_layout_, nullptr);
    for (VkDescriptorSetLayout layout : set_layouts_) vkDestroyDescriptorSetLayout(device_, layout, nullptr);
    for (VkSampler sampler : samplers_) vkDestroySampler(device_, sampler, nullptr);
}

void BindlessTable::create_samplers(const Capabilities& capabilities) {
    for (const bool anisotropic : {false, capabilities.has_anisotropy}) {
        for (const VkSamplerAddressMode wrap : {VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                                VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT}) {
            const VkSamplerCreateInfo sampler{
                .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                .magFilter = VK_FILTER_LINEAR,
                .minFilter = VK_FILTER_LINEAR,
                .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                .addressModeU = wrap,
                .addressModeV = wrap,
                .addressModeW = wrap,
                .anisotropyEnable = anisotropic,
                .maxAnisotropy = anisotropy,
                .maxLod = VK_LOD_CLAMP_NONE,
            };
            check(vkCreateSampler(device_, &sampler, nullptr, &samplers_.emplace_back()), "create a sampler");
        }
    }
}

void BindlessTable::create_layouts() {
    const std::array table_bindings{
        VkDescriptorSetLayoutBinding{0, types[0], capacities[0], VK_SHADER_STAGE_ALL},
        VkDescriptorSetLayoutBinding{1, types[1], capacities[1], VK_SHADER_STAGE_ALL},
        VkDescriptorSetLayoutBinding{2, VK_DESCRIPTOR_TYPE_SAMPLER, glsl::sampler_count, VK_SHADER_STAGE_ALL,
                                     samplers_.data()},
    };
    constexpr VkDescriptorBindingFlags changing = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                                                  VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                                                  VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
    const std::array<VkDescriptorBindingFlags, 3> flags{changing, changing, 0};
    const VkDescriptorSetLayoutBindingFlagsCreateInfo table_flags{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
        .bindingCount = uint32_t(flags.size()),
        .pBindingFlags = flags.data(),
    };
    const VkDescriptorSetLayoutCreateInfo table{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .pNext = &table_flags,
        .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT,
        .bindingCount = uint32_t(table_bindings.size()),
        .pBindings = table_bindings.data(),
    };
    check(vkCreateDescriptorSetLayout(device_, &table, nullptr, &set_layouts_[0]), "lay out the table of images");

    const VkDescriptorSetLayoutBinding params_binding{0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1,
                                                      VK_SHADER_STAGE_ALL};
    const VkDescriptorSetLayoutCreateInfo params{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1, .pBindings = &params_binding};
    check(vkCreateDescriptorSetLayout(device_, &params, nullptr, &set_layouts_[1]), "lay out shader parameters");

    const VkPipelineLayoutCreateInfo pipeline{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = uint32_t(set_layouts_.size()),
        .pSetLayouts = set_layouts_.data(),
    };
    check(vkCreatePipelineLayout(device_, &pipeline, nullptr, &pipeline_layout_), "lay out pipelines");
}

VkDescriptorSet BindlessTable::allocate(VkDescriptorSetLayout layout) {
    const VkDescriptorSetAllocateInfo request{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool_,
        .descriptorSetCount = 1,
        .pSetLayouts = &layout,
    };
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(vkAllocateDescriptorSets(device_, &request, &set), "allocate a descriptor set");
    return set;
}

uint32_t BindlessTable::add(Binding binding, VkImageView view) {
    const auto kind = uint32_t(binding);
    Slots& slots = slots_[kind];
    if (slots.free.empty()) {
        assert(slots.next < capacities[kind]);
        slots.free.push_back(slots.next++);
    }
    const uint32_t index = slots.free.back();
    slots.free.pop_back();

    const VkDescriptorImageInfo image{.imageView = view, .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    const VkWriteDescriptorSet write{
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set_,
        .dstBinding = kind,
        .dstArrayElement = index,
        .descriptorCount = 1,
        .descriptorType = types[kind],
        .pImageInfo = &image,
    };
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    return index;
}

void BindlessTable::remove(Binding binding, uint32_t index) {
    slots_[size_t(binding)].free.push_back(index);
}

uint32_t BindlessTable::used(Binding binding) const {
    const Slots& slots = slots_[size_t(binding)];
    return slots.next - 1 - uint32_t(slots.free.size());
}

uint32_t BindlessTable::capacity(Binding binding) {
    return capacities[size_t(binding)] - 1;
}

VkDescriptorSet BindlessTable::make_params_set(VkBuffer buffer) {
    VkDescriptorSet set = allocate(set_layouts_[1]);
    const VkDescriptorBufferInfo window{buffer, 0, max_params_bytes};
    const VkWriteDescriptorSet write{
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
        .pBufferInfo = &window,
    };
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    return set;
}

} // namespace hg::gpu
