#pragma once

#include "gpu/bindless.h"
#include "gpu/commands.h"
#include "gpu/context.h"
#include "gpu/pipelines.h"
#include "gpu/resources.h"

#include <deque>
#include <mutex>

struct VmaAllocator_T;

namespace hg::gpu {

template <typename T> ByteSpan bytes_of(std::span<T> values) {
    return {reinterpret_cast<const uint8_t*>(values.data()), values.size_bytes()};
}

template <typename T> ByteSpan bytes_of(const std::vector<T>& values) {
    return bytes_of(std::span(values));
}

/// Binary semaphores of a swapchain, ours or a host's, for one submission.
struct PresentSync {
    VkSemaphore acquired = VK_NULL_HANDLE;
    VkSemaphore rendered = VK_NULL_HANDLE;
};

/// Memory, queues and frames in flight. One thread at a time may use it. Every owner must die before it does.
class Device {
public:
    explicit Device(std::unique_ptr<Context> context);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    /// Both take effect, in call order, before the next submitted commands. The bytes are copied at once.
    void upload(const Buffer& target, size_t offset, ByteSpan bytes);
    void upload(const Image& target, const ImageRegion& region, ByteSpan bytes);

    /// As those, from memory that the caller has filled and keeps until the frame has finished.
    void upload(const Buffer& target, size_t offset, BufferAt source, size_t size);
    Buffer make_buffer(ByteSpan bytes);

    /// Copies that shaders may read until the current frame has finished.
    BufferAt stage(ByteSpan bytes);
    Params stage_params(ByteSpan bytes);

    /// Room that the device can copy to, and that `when_finished` callbacks of the current frame can read.
    BufferAt reserve_readback(size_t size);

    /// Commands that run before the next submitted ones.
    Commands& setup();
    Commands begin(Queue queue);

    /// Starts once the other queue has reached `other_point`. Returns the point that this queue reaches with it.
    uint64_t submit(const Commands& commands, uint64_t other_point = 0, PresentSync present = {});

    /// Submits what `setup` has recorded, and returns the main queue's latest point.
    uint64_t flush();

    /// Called on this thread, by `end_frame`, `poll` or `wait`, once the current frame has finished.
    void when_finished(std::function<void()> callback);

    /// The main queue must have waited for all of the frame's async work. Blocks while too many frames are in flight.
    void end_frame();

    /// Calls back for the frames that have finished, without waiting.
    void poll();

    /// Ends the frame, and waits for all frames.
    void wait();

    /// Inside a `when_finished` callback: between two `Commands::write_timestamp` of that frame.
    double elapsed_ms(uint32_t from, uint32_t to) const;
    std::pair<VkQueryPool, uint32_t> next_timestamp();

    /// This, and so making and destroying buffers, is safe on any thread.
    void retire(std::unique_ptr<Allocation> allocation);

    size_t allocated_bytes() const;
    size_t uploaded_bytes() const { return uploaded_bytes_; } ///< Since the device was made.

    bool has_async_queue() const { return families_.size() > 1; }
    std::span<const uint32_t> queue_families() const { return families_; }
    const Context& context() const { return *context_; }
    const Handles& handles() const { return context_->handles(); }
    const Capabilities& capabilities() const { return context_->capabilities(); }
    VmaAllocator_T* allocator() const { return allocator_; }
    BindlessTable& bindless() { return bindless_; }
    Pipelines& pipelines() { return pipelines_; }

private:
    struct Frame;
    struct Range {
        size_t begin = 0;
        size_t end = 0;
    };

    void destroy();
    Frame& frame();
    void finish_frames(size_t left_in_flight);
    void order_upload(const void* target, Range range);
    void copy_in_order(BufferAt source, BufferAt target, size_t size);

    std::unique_ptr<Context> context_;
    BindlessTable bindless_;
    Pipelines pipelines_;
    VmaAllocator_T* allocator_ = nullptr;
    std::vector<uint32_t> families_;
    std::array<VkSemaphore, 2> timelines_{};
    std::array<uint64_t, 2> points_{};

    std::unique_ptr<Frame> current_;
    std::deque<std::unique_ptr<Frame>> in_flight_;
    std::vector<std::unique_ptr<Frame>> spare_;
    const Frame* finishing_ = nullptr;
    std::mutex retired_mutex_;
    std::vector<std::unique_ptr<Allocation>> retired_;

    std::optional<Commands> setup_;
    std::map<const void*, Range> unordered_uploads_;
    size_t uploaded_bytes_ = 0;
};

} // namespace hg::gpu
