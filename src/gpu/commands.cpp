#include "gpu/commands.h"

#include "core/error.h"
#include "gpu/device.h"
#include "gpu/move_words.layout.h"
#include "gpu/shaders.h"

namespace hg::gpu {
namespace {

constexpr VkPipelineStageFlags2 every_stage = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
constexpr VkAccessFlags2 every_access = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT;

VkBufferImageCopy copy_region(const Image& image, const ImageRegion& region, size_t buffer_offset) {
    const ivec2 size = region.size == ivec2(0) ? image.desc().mip_size(region.mip) : region.size;
    return {
        .bufferOffset = buffer_offset,
        .imageSubresource = {aspects(image.desc().format), uint32_t(region.mip), uint32_t(region.layer), 1},
        .imageOffset = {region.offset.x, region.offset.y, 0},
        .imageExtent = {uint32_t(size.x), uint32_t(size.y), 1},
    };
}

VkRenderingAttachmentInfo attachment(const Image& image, bool clears) {
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = image.attachment(),
            .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
            .loadOp = clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
}

/// A GPU's shaders move bytes three times as fast as its transfer commands, and overlap with other shaders. A CPU's are
/// slower. Returns whether they could be used.
bool move_in_shader(Device& device, Commands& commands, Address source, BufferAt target, size_t size, uint32_t word) {
    constexpr size_t most_threads = 1 << 20;
    const Address to = target.buffer->address() + target.offset, all_bits = source | to | size;
    if (device.capabilities().is_cpu || all_bits % sizeof(uint32_t) != 0) return false;
    const uint32_t words_per_step = all_bits % sizeof(uvec4) == 0 ? 4 : 1;
    const glsl::MoveWordsParams params{source, to, word, uint32_t(size / sizeof(uint32_t) / words_per_step),
                                       words_per_step};
    commands.dispatch(shaders::move_words, device.stage_params(bytes_of(std::span(&params, 1))),
                      uvec3(std::min<size_t>(params.count, most_threads), 1, 1));
    return true;
}

} // namespace

Commands::Commands(Device& device, VkCommandBuffer handle, Queue queue)
    : device_(&device), handle_(handle), queue_(queue) {
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    device.context().check(vkBeginCommandBuffer(handle, &begin), "record commands");
}

void Commands::bind_sets(VkPipelineBindPoint point, Params params, bool has_table) {
    const std::array sets{device_->bindless().set(), params.set};
    const uint32_t first = has_table ? 1 : 0;
    vkCmdBindDescriptorSets(handle_, point, device_->bindless().pipeline_layout(), first, uint32_t(sets.size()) - first,
                            &sets[first], 1, &params.offset);
}

void Commands::bind(VkPipeline compute, Params params) {
    if (compute != bound_compute_) vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_COMPUTE, compute);
    bind_sets(VK_PIPELINE_BIND_POINT_COMPUTE, params, std::exchange(bound_compute_, compute) != VK_NULL_HANDLE);
}

void Commands::bind(const RasterState& state, Params params) {
    vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_GRAPHICS, device_->pipelines().raster(state, formats_));
    bind_sets(VK_PIPELINE_BIND_POINT_GRAPHICS, params, false);
    vkCmdSetStencilReference(handle_, VK_STENCIL_FACE_FRONT_AND_BACK, state.stencil.value_or(0));
}

void Commands::dispatch(const Kernel& kernel, Params params, uvec3 threads) {
    const ComputePipeline& pipeline = device_->pipelines().compute(kernel);
    const uvec3 groups = divide_up(threads, pipeline.group_size);
    if (glm::any(glm::greaterThan(groups, device_->capabilities().max_groups)))
        fail("the frame is too large for this device: {} needs {}x{}x{} workgroups", kernel.shader->name, groups.x,
             groups.y, groups.z);
    bind(pipeline.handle, params);
    vkCmdDispatch(handle_, groups.x, groups.y, groups.z);
}

void Commands::dispatch_indirect(const Kernel& kernel, Params params, BufferAt groups) {
    bind(device_->pipelines().compute(kernel).handle, params);
    vkCmdDispatchIndirect(handle_, groups.buffer->handle(), groups.offset);
}

void Commands::begin_rendering(const RenderTarget& target) {
    formats_ = {.samples = target.samples};
    std::vector<VkRenderingAttachmentInfo> colors;
    for (const Image* image : target.colors) {
        formats_.colors.push_back(image->desc().format);
        colors.push_back(attachment(*image, target.clears_colors));
    }
    VkRenderingAttachmentInfo depth{};
    if (target.depth) {
        formats_.depth = target.depth->desc().format;
        depth = attachment(*target.depth, target.clears_depth);
    }

    const VkRect2D area{{0, 0}, {uint32_t(target.size.x), uint32_t(target.size.y)}};
    const VkRenderingInfo rendering{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = area,
        .layerCount = 1,
        .colorAttachmentCount = uint32_t(colors.size()),
        .pColorAttachments = colors.data(),
        .pDepthAttachment = target.depth ? &depth : nullptr,
        .pStencilAttachment = formats_.depth == Format::Depth32Stencil8 ? &depth : nullptr,
    };
    const VkViewport viewport{0, 0, float(target.size.x), float(target.size.y), 0, 1};
    vkCmdBeginRendering(handle_, &rendering);
    vkCmdSetViewport(handle_, 0, 1, &viewport);
    vkCmdSetScissor(handle_, 0, 1, &area);
}

void Commands::draw(const RasterState& state, Params params, uint32_t vertex_count) {
    bind(state, params);
    vkCmdDraw(handle_, vertex_count, 1, 0, 0);
}

void Commands::draw_indirect(const RasterState& state, Params params, BufferAt arguments) {
    bind(state, params);
    vkCmdDrawIndirect(handle_, arguments.buffer->handle(), arguments.offset, 1, 0);
}

void Commands::end_rendering() {
    vkCmdEndRendering(handle_);
}

void Commands::fill(BufferAt target, size_t size, uint32_t word) {
    if (move_in_shader(*device_, *this, 0, target, size, word)) return;
    vkCmdFillBuffer(handle_, target.buffer->handle(), target.offset, size, word);
}

void Commands::clear(const Image& target, vec4 color) {
    const VkClearColorValue value{{color.r, color.g, color.b, color.a}};
    const VkImageSubresourceRange all{VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0,
                                      VK_REMAINING_ARRAY_LAYERS};
    vkCmdClearColorImage(handle_, target.handle(), VK_IMAGE_LAYOUT_GENERAL, &value, 1, &all);
}

void Commands::copy(BufferAt source, BufferAt target, size_t size) {
    if (!move_in_shader(*device_, *this, source.buffer->address() + source.offset, target, size, 0))
        transfer(source, target, size);
}

void Commands::transfer(BufferAt source, BufferAt target, size_t size) {
    const VkBufferCopy region{source.offset, target.offset, size};
    vkCmdCopyBuffer(handle_, source.buffer->handle(), target.buffer->handle(), 1, &region);
}

void Commands::copy(BufferAt source, const Image& target, const ImageRegion& region) {
    const VkBufferImageCopy copied = copy_region(target, region, source.offset);
    vkCmdCopyBufferToImage(handle_, source.buffer->handle(), target.handle(), VK_IMAGE_LAYOUT_GENERAL, 1, &copied);
}

void Commands::copy(const Image& source, const ImageRegion& region, BufferAt target) {
    const VkBufferImageCopy copied = copy_region(source, region, target.offset);
    vkCmdCopyImageToBuffer(handle_, source.handle(), VK_IMAGE_LAYOUT_GENERAL, target.buffer->handle(), 1, &copied);
}

void Commands::barrier(bool for_host) {
    const VkMemoryBarrier2 memory{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = every_stage,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = for_host ? VK_PIPELINE_STAGE_2_HOST_BIT : every_stage,
        .dstAccessMask = for_host ? VK_ACCESS_2_HOST_READ_BIT : every_access,
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &memory};
    vkCmdPipelineBarrier2(handle_, &dependency);
}

void Commands::change_layout(VkImage image, VkImageAspectFlags aspect, VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier2 change{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = every_stage,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = every_stage,
        .dstAccessMask = every_access,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS},
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &change};
    vkCmdPipelineBarrier2(handle_, &dependency);
}

uint32_t Commands::write_timestamp() {
    const auto [pool, query] = device_->next_timestamp();
    vkCmdWriteTimestamp2(handle_, every_stage, pool, query);
    return query;
}

} // namespace hg::gpu
