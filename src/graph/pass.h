#pragma once

#include "gpu/device.h"

#include <memory_resource>
#include <string>
#include <utility>
#include <variant>

namespace hg::graph {

class Graph;

/// Handles into one graph. An empty one binds as zero, which shaders take as absent.
struct ImageId {
    uint32_t index = 0;
    explicit operator bool() const { return index != 0; }
};

struct BufferId {
    uint32_t index = 0;
    explicit operator bool() const { return index != 0; }
};

struct Attachments {
    ivec2 size{0};
    int samples = 1;
    std::vector<ImageId> colors;
    ImageId depth;
    bool clears_colors = false;
    bool clears_depth = false;
};

/// Commands that may all run at once, so none may depend on another. Binding a resource declares its use.
class Pass {
public:
    Pass(Graph& graph, std::string_view name, gpu::Queue queue);

    uint32_t sample(ImageId image);
    uint32_t sample_stencil(ImageId image);
    uint32_t write(ImageId image, int mip = 0);
    gpu::Address read(BufferId buffer);
    gpu::Address write(BufferId buffer); ///< Covers reading too.

    template <typename Params> void dispatch(const gpu::Kernel& kernel, uvec3 threads, const Params& params) {
        dispatch_threads(kernel, threads, stage(params));
    }
    template <typename Params> void dispatch(const gpu::Kernel& kernel, ivec2 threads, const Params& params) {
        dispatch(kernel, uvec3(threads, 1), params);
    }
    template <typename Params> void dispatch(const gpu::Kernel& kernel, size_t threads, const Params& params) {
        dispatch(kernel, uvec3(threads, 1, 1), params);
    }

    /// `groups` holds three workgroup counts at `offset`.
    template <typename Params>
    void dispatch_indirect(const gpu::Kernel& kernel, BufferId groups, size_t offset, const Params& params) {
        dispatch_groups(kernel, groups, offset, stage(params));
    }

    /// Makes this a raster pass, which may only draw.
    void draw_to(const Attachments& attachments);

    template <typename Params> void draw(const gpu::RasterState& state, uint32_t vertex_count, const Params& params) {
        draw_vertices(state, vertex_count, stage(params));
    }
    template <typename Params>
    void draw_indirect(const gpu::RasterState& state, BufferId arguments, size_t offset, const Params& params) {
        draw_arguments(state, arguments, offset, stage(params));
    }

    /// A size of zero means all of the buffer.
    void fill(BufferId target, uint32_t word, size_t offset = 0, size_t size = 0);
    void clear(ImageId target, vec4 color);
    void copy(BufferId source, size_t source_offset, BufferId target, size_t target_offset, size_t size);
    void copy(BufferId source, size_t offset, ImageId target, const gpu::ImageRegion& region);

    /// For commands that this class has no word for. They may use only what the pass has declared, and `reads` and
    /// `writes` declare without binding.
    void record(std::function<void(gpu::Commands&)>&& commands) { commands_.emplace_back(std::move(commands)); }
    const gpu::Image& reads(ImageId image) { return use(image, reads_); }
    const gpu::Image& writes(ImageId image) { return use(image, writes_); }
    const gpu::Buffer& reads(BufferId buffer) { return use(buffer, reads_); }
    const gpu::Buffer& writes(BufferId buffer) { return use(buffer, writes_); }

    /// Keeps the pass although nothing in the graph reads what it writes.
    void keep() { is_kept_ = true; }

    template <typename T> void assign(BufferId target, const T& value) { assign_bytes(target, bytes_of(value)); }

private:
    friend class Graph;
    friend class Schedule;

    using Uses = std::pmr::vector<uint32_t>;

    struct Dispatch {
        gpu::Kernel kernel;
        gpu::Params params;
        uvec3 threads{0};
        gpu::BufferAt groups; ///< In place of `threads`.

        void operator()(gpu::Commands& commands) const;
    };

    template <typename T> static ByteSpan bytes_of(const T& value) {
        static_assert(std::is_trivially_copyable_v<T>);
        return gpu::bytes_of(std::span(&value, 1));
    }
    template <typename Params> gpu::Params stage(const Params& params) { return stage_bytes(bytes_of(params)); }

    gpu::Params stage_bytes(ByteSpan bytes);
    void assign_bytes(BufferId target, ByteSpan bytes);
    void dispatch_threads(const gpu::Kernel& kernel, uvec3 threads, gpu::Params params);
    void dispatch_groups(const gpu::Kernel& kernel, BufferId groups, size_t offset, gpu::Params params);
    void draw_vertices(const gpu::RasterState& state, uint32_t vertex_count, gpu::Params params);
    void draw_arguments(const gpu::RasterState& state, BufferId arguments, size_t offset, gpu::Params params);

    /// Of what it only reads, and of what it writes.
    std::pair<size_t, size_t> used_bytes() const;

    const gpu::Image& use(ImageId image, Uses& uses);
    const gpu::Buffer& use(BufferId buffer, Uses& uses);

    Graph& graph_;
    std::pmr::string name_;
    gpu::Queue queue_;
    Uses reads_;
    Uses writes_;
    std::optional<gpu::RenderTarget> target_;
    std::pmr::vector<std::variant<Dispatch, std::function<void(gpu::Commands&)>>> commands_;
    int dispatch_count_ = 0;
    int depth_ = 0; ///< The length of the longest chain of passes that it depends on.
    bool writes_to_host_ = false;
    bool is_kept_ = false;
};

} // namespace hg::graph
