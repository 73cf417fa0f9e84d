#pragma once

#include "core/files.h"
#include "gpu/pipelines.h"
#include "gpu/resources.h"

namespace hg::gpu {

/// A dispatch's or a draw's parameters, already in device-visible memory.
struct Params {
    VkDescriptorSet set = VK_NULL_HANDLE;
    uint32_t offset = 0;
};

struct BufferAt {
    const Buffer* buffer = nullptr;
    size_t offset = 0;
};

/// What is drawn to. Without any attachment, `size` and `samples` alone drive the rasteriser.
struct RenderTarget {
    ivec2 size{0};
    int samples = 1;
    std::vector<const Image*> colors;
    const Image* depth = nullptr;
    bool clears_colors = false; ///< To zero.
    bool clears_depth = false;  ///< To zero, which is infinitely far; the stencil too.
};

/// Records into one command buffer of the current frame. Only `barrier` orders anything.
class Commands {
public:
    Commands(Device& device, VkCommandBuffer handle, Queue queue);

    /// Starts enough workgroups to hold that many threads.
    void dispatch(const Kernel& kernel, Params params, uvec3 threads);
    void dispatch_indirect(const Kernel& kernel, Params params, BufferAt groups);

    void begin_rendering(const RenderTarget& target);
    void draw(const RasterState& state, Params params, uint32_t vertex_count);
    void draw_indirect(const RasterState& state, Params params, BufferAt arguments);
    void end_rendering();

    void fill(BufferAt target, size_t size, uint32_t word);
    void clear(const Image& target, vec4 color);
    void copy(BufferAt source, BufferAt target, size_t size);
    void transfer(BufferAt source, BufferAt target, size_t size); ///< The same, but never in a shader.
    void copy(BufferAt source, const Image& target, const ImageRegion& region);
    void copy(const Image& source, const ImageRegion& region, BufferAt target);

    /// Everything recorded before finishes, and its writes become visible, before anything after starts.
    void barrier(bool for_host = false);
    void change_layout(VkImage image, VkImageAspectFlags aspect, VkImageLayout from, VkImageLayout to);

    /// Notes when all earlier commands have finished; see Device::elapsed_ms.
    uint32_t write_timestamp();

    /// Call it after binding anything through `handle`.
    void forget_bindings() { bound_compute_ = VK_NULL_HANDLE; }

    VkCommandBuffer handle() const { return handle_; }
    Queue queue() const { return queue_; }

private:
    void bind_sets(VkPipelineBindPoint point, Params params, bool has_table);
    void bind(VkPipeline compute, Params params);
    void bind(const RasterState& state, Params params);

    Device* device_;
    VkCommandBuffer handle_;
    Queue queue_;
    TargetFormats formats_;
    VkPipeline bound_compute_ = VK_NULL_HANDLE; ///< If there is one, the table of images is bound too.
};

} // namespace hg::gpu
