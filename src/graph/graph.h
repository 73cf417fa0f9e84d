#pragma once

#include "graph/pass.h"
#include "graph/transient_pool.h"

#include <deque>

namespace hg::graph {

/// One level of an image, read back.
struct Capture {
    std::string name;
    gpu::ImageDesc desc;
    Bytes texels;
};

struct PassTiming {
    std::string name;
    gpu::Queue queue = gpu::Queue::Main;
    double start_ms = 0; ///< From the start of the first pass.
    double duration_ms = 0;
    uint32_t dispatches = 0;
    size_t read_bytes = 0; ///< The whole size of what it only reads.
    size_t written_bytes = 0;
};

struct RunOptions {
    bool barriers_everywhere = false; ///< With one queue: the reference that derived barriers must equal.
    bool async_compute = true;

    /// Called when the frame has finished. Timed passes run in the order in which they were added.
    std::function<void(std::vector<PassTiming>)> on_timings;
};

struct RunCounts {
    int passes = 0;
    int dropped_passes = 0;
    int barriers = 0;
    int dispatches = 0; ///< And draws.
};

/// One frame's work. The result is that of running the passes in the order in which they were added. The graph drops
/// those whose results nobody reads, lets independent ones overlap, and puts barriers and semaphores between the rest.
///
/// Only what a pass declares is tracked. Whatever is written by uploads alone may be used without declaring it.
class Graph {
public:
    Graph(gpu::Device& device, TransientPool& pool);

    /// Transients hold garbage until a pass writes them, and last until the next graph of their pool.
    ImageId create_image(std::string_view name, const gpu::ImageDesc& desc);
    BufferId create_buffer(std::string_view name, size_t size);

    /// A pass that writes an imported resource is never dropped. The owner must stay where it is until `run`.
    ImageId import_image(std::string_view name, const gpu::Image& image);
    BufferId import_buffer(std::string_view name, const gpu::Buffer& buffer);

    /// Another name for the buffer, for a part of it that is written at the same time as the rest. A pass that uses
    /// both parts declares both.
    BufferId part_of(BufferId whole);

    /// Values that this frame's shaders may read.
    template <typename T> gpu::Address stage(const std::vector<T>& values) {
        const gpu::BufferAt staged = device_.stage(gpu::bytes_of(values));
        return staged.buffer->address() + staged.offset;
    }

    Pass& pass(std::string_view name, gpu::Queue queue = gpu::Queue::Main);

    /// Declares for every later pass that it reads the buffer: for tables that all of a frame uses.
    void read_in_later_passes(BufferId buffer) { read_by_all_.push_back(buffer.index); }

    /// The callback gets the contents as they are at this point, once the frame has finished.
    void read_back(BufferId buffer, size_t offset, size_t size, std::function<void(ByteSpan)> callback);
    void capture(ImageId image, std::function<void(Capture)> callback, const gpu::ImageRegion& region = {});

    /// Captures every single-sampled colour image whose name is accepted, as each later pass leaves it. The capture is
    /// named "pass/image". A cube's faces come one below the other; of other arrays, only the first layer.
    void capture_outputs(std::function<bool(std::string_view)> accepts, std::function<void(Capture)> callback);

    /// If so, features add passes that turn their buffers into pictures.
    bool captures_outputs() const { return bool(on_capture_); }

    /// How many of the passes so far write the image.
    int write_count(ImageId image) const;

    /// Keeps the passes that write a transient, for use after `run`.
    const gpu::Image& keep(ImageId image);

    /// Submits the passes. The caller ends the device's frame.
    RunCounts run(const RunOptions& options = {});

    const gpu::ImageDesc& desc(ImageId image) const { return resources_[image.index].desc; }
    ivec2 size(ImageId image) const { return desc(image).size; }
    gpu::Device& device() const { return device_; }

private:
    friend class Pass;

    struct Resource {
        std::pmr::string name;
        gpu::ImageDesc desc;
        const gpu::Image* image = nullptr;
        const gpu::Buffer* buffer = nullptr;
        bool is_kept = false;

        size_t byte_size() const;
    };

    uint32_t add(Resource resource);
    uint32_t import(Resource resource);
    std::function<void(gpu::Commands&)> copy_to_host(size_t size, std::function<void(ByteSpan)> callback,
                                                     std::function<void(gpu::Commands&, gpu::BufferAt)> copy);
    void capture_last_pass();
    void capture_output(ImageId image, const std::string& name);
    std::vector<Pass*> live_passes();
    void prepare_kernels(std::span<Pass* const> passes) const;
    void order_by_depth(std::vector<Pass*>& passes) const;

    gpu::Device& device_;
    TransientPool& pool_;
    std::pmr::monotonic_buffer_resource arena_;     ///< Spares a frame a thousand small allocations.
    std::pmr::vector<Resource> resources_{&arena_}; ///< Index zero is the empty handle.
    std::pmr::deque<Pass> passes_{&arena_};
    std::vector<uint32_t> read_by_all_;
    std::function<bool(std::string_view)> accepts_capture_;
    std::function<void(Capture)> on_capture_;
    bool capturing_ = false;
};

} // namespace hg::graph
