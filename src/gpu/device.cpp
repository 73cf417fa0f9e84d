#include "gpu/device.h"

#include "core/error.h"
#include "core/profile.h"
#include "gpu/host_memory.h"

#include <vma/vk_mem_alloc.h>

#include <algorithm>
#include <cassert>
#include <cstring>

namespace hg::gpu {
namespace {

constexpr size_t max_frames_in_flight = 2;
constexpr size_t staging_block_bytes = size_t(8) << 20;
constexpr size_t staging_alignment = 256; // The most that any device asks of a uniform buffer's offset.
constexpr size_t readback_block_bytes = size_t(64) << 10;
constexpr uint32_t max_timestamps = 4096;

} // namespace

/// What one frame records into, and what must live until it has finished.
struct Device::Frame {
    struct CommandPool {
        VkCommandPool handle = VK_NULL_HANDLE;
        std::vector<VkCommandBuffer> buffers;
        size_t used = 0;
    };

    const Context& context;
    VkDevice device;
    std::array<CommandPool, 2> pools;
    VkQueryPool timestamps = VK_NULL_HANDLE;
    uint32_t timestamp_count = 0;

    // Parameters stay in one reused block; other staged bytes get blocks of their own once it is half full.
    Buffer block;
    VkDescriptorSet params_set = VK_NULL_HANDLE;
    size_t block_used = 0;
    std::deque<Buffer> extra_blocks;
    size_t extra_used = 0;

    // Small readbacks share the first block, which is reused.
    std::deque<Buffer> readbacks;
    size_t readback_used = 0;

    uint64_t last_point = 0;
    std::vector<std::function<void()>> callbacks;
    std::vector<std::unique_ptr<Allocation>> retired;

    explicit Frame(const Context& owner) : context(owner), device(owner.handles().device) {}

    // It delegates so that the destructor runs if it fails.
    explicit Frame(Device& owner) : Frame(owner.context()) {
        block = Buffer(owner, staging_block_bytes + BindlessTable::max_params_bytes, Memory::Upload);
        params_set = owner.bindless_.make_params_set(block.handle());
        for (size_t i = 0; i < owner.families_.size(); ++i) {
            const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                               .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                               .queueFamilyIndex = owner.families_[i]};
            context.check(vkCreateCommandPool(device, &pool, nullptr, &pools[i].handle), "create a command pool");
        }
        const VkQueryPoolCreateInfo queries{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                            .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                            .queryCount = max_timestamps};
        context.check(vkCreateQueryPool(device, &queries, nullptr, &timestamps), "create timestamps");
        vkResetQueryPool(device, timestamps, 0, max_timestamps);
    }
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;

    ~Frame() {
        vkDestroyQueryPool(device, timestamps, nullptr);
        for (const CommandPool& pool : pools) vkDestroyCommandPool(device, pool.handle, nullptr);
    }

    void reset() {
        for (CommandPool& pool : pools) {
            if (std::exchange(pool.used, 0) > 0)
                context.check(vkResetCommandPool(device, pool.handle, 0), "reuse commands");
        }
        if (timestamp_count > 0) vkResetQueryPool(device, timestamps, 0, std::exchange(timestamp_count, 0));
        block_used = readback_used = 0;
        readbacks.resize(std::min<size_t>(readbacks.size(), 1));
        callbacks.clear();
        retired.clear();
    }
};

namespace {

size_t take(size_t& used, size_t size) {
    return std::exchange(used, divide_up(used + size, staging_alignment) * staging_alignment);
}

BufferAt append(const Buffer& block, size_t& used, ByteSpan bytes) {
    const size_t offset = take(used, bytes.size());
    if (!bytes.empty()) std::memcpy(&block.mapped()[offset], bytes.data(), bytes.size());
    return {&block, offset};
}

} // namespace

Device::Device(std::unique_ptr<Context> context)
    : context_(std::move(context)), bindless_(*context_), pipelines_(*context_, bindless_.pipeline_layout()),
      families_{handles().main.family} {
    if (handles().async.queue) families_.push_back(handles().async.family);

    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo semaphore{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
    // Small blocks keep what is taken from the driver close to what is used.
    const size_t budget_bytes = context_->desc().memory_budget_bytes, block_bytes = size_t(64) << 20;
    const VmaAllocatorCreateInfo allocator{
        .flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT,
        .physicalDevice = handles().physical_device,
        .device = handles().device,
        .preferredLargeHeapBlockSize =
            budget_bytes > 0 ? std::clamp(budget_bytes / 32, block_bytes / 64, block_bytes) : block_bytes,
        .pVulkanFunctions = borrows_host_memory(*context_) ? &host_memory_functions() : nullptr,
        .instance = handles().instance,
        .vulkanApiVersion = VK_API_VERSION_1_3,
    };
    try {
        for (VkSemaphore& timeline : timelines_) {
            context_->check(vkCreateSemaphore(handles().device, &semaphore, nullptr, &timeline), "create a semaphore");
        }
        context_->check(vmaCreateAllocator(&allocator, &allocator_), "create the memory allocator");
    } catch (...) {
        destroy();
        throw;
    }
}

Device::~Device() {
    // A lost device fails this wait, and has nothing left to wait for.
    const VkSemaphoreWaitInfo all{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                  .semaphoreCount = uint32_t(timelines_.size()),
                                  .pSemaphores = timelines_.data(),
                                  .pValues = points_.data()};
    vkWaitSemaphores(handles().device, &all, UINT64_MAX);

    destroy();
}

void Device::destroy() {
    current_.reset();
    in_flight_.clear();
    spare_.clear();
    retired_.clear();
    vmaDestroyAllocator(allocator_);
    for (VkSemaphore timeline : timelines_) vkDestroySemaphore(handles().device, timeline, nullptr);
}

Device::Frame& Device::frame() try {
    if (!current_) {
        context_->require_sound();
        if (spare_.empty()) spare_.push_back(std::make_unique<Frame>(*this));
        current_ = std::move(spare_.back());
        spare_.pop_back();
    }
    return *current_;
} catch (const DeviceError& failure) {
    context_->note_failure(failure);
    throw;
}

BufferAt Device::stage(ByteSpan bytes) {
    uploaded_bytes_ += bytes.size();
    Frame& now = frame();
    if (now.block_used + bytes.size() <= staging_block_bytes / 2) return append(now.block, now.block_used, bytes);

    if (now.extra_blocks.empty() || now.extra_used + bytes.size() > now.extra_blocks.back().size()) {
        now.extra_blocks.emplace_back(*this, std::max(bytes.size(), staging_block_bytes), Memory::Upload);
        now.extra_used = 0;
    }
    return append(now.extra_blocks.back(), now.extra_used, bytes);
}

Params Device::stage_params(ByteSpan bytes) {
    assert(bytes.size() <= BindlessTable::max_params_bytes);
    uploaded_bytes_ += bytes.size();
    Frame& now = frame();
    if (now.block_used > staging_block_bytes) fail("the frame has too many passes");
    return {now.params_set, uint32_t(append(now.block, now.block_used, bytes).offset)};
}

BufferAt Device::reserve_readback(size_t size) {
    Frame& now = frame();
    if (now.readbacks.empty()) now.readbacks.emplace_back(*this, readback_block_bytes, Memory::Readback);
    if (now.readback_used + size > readback_block_bytes)
        return {&now.readbacks.emplace_back(*this, size, Memory::Readback)};
    return {&now.readbacks.front(), take(now.readback_used, size)};
}

void Device::order_upload(const void* target, Range range) {
    const auto [earlier, is_first] = unordered_uploads_.emplace(target, range);
    if (is_first) return;
    Range& written = earlier->second;
    if (range.begin < written.end && written.begin < range.end) {
        setup().barrier();
        unordered_uploads_ = {{target, range}};
    } else {
        written = {std::min(written.begin, range.begin), std::max(written.end, range.end)};
    }
}

void Device::upload(const Buffer& target, size_t offset, ByteSpan bytes) {
    if (!bytes.empty()) copy_in_order(stage(bytes), {&target, offset}, bytes.size());
}

void Device::upload(const Buffer& target, size_t offset, BufferAt source, size_t size) {
    uploaded_bytes_ += size;
    copy_in_order(source, {&target, offset}, size);
}

void Device::copy_in_order(BufferAt source, BufferAt target, size_t size) {
    assert(target.offset + size <= target.buffer->size());
    order_upload(target.buffer->handle(), {target.offset, target.offset + size});

    // A copy in a shader takes room among the frame's parameters, and small uploads may come by the ten thousand.
    constexpr size_t least_for_a_shader = size_t(128) << 10;
    if (size >= least_for_a_shader)
        setup().copy(source, target, size);
    else
        setup().transfer(source, target, size);
}

void Device::upload(const Image& target, const ImageRegion& region, ByteSpan bytes) {
    const size_t level = size_t(region.layer) * size_t(target.desc().mips) + size_t(region.mip);
    order_upload(target.handle(), {level, level + 1});
    setup().copy(stage(bytes), target, region);
}

Buffer Device::make_buffer(ByteSpan bytes) {
    Buffer buffer(*this, bytes.size());
    upload(buffer, 0, bytes);
    return buffer;
}

Commands& Device::setup() {
    if (!setup_) {
        setup_ = begin(Queue::Main);
        setup_->barrier();
    }
    return *setup_;
}

Commands Device::begin(Queue queue) {
    Frame::CommandPool& pool = frame().pools[size_t(queue)];
    if (pool.used == pool.buffers.size()) {
        const VkCommandBufferAllocateInfo request{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                  .commandPool = pool.handle,
                                                  .commandBufferCount = 1};
        VkCommandBuffer buffer = VK_NULL_HANDLE;
        context_->check(vkAllocateCommandBuffers(handles().device, &request, &buffer), "allocate commands");
        pool.buffers.push_back(buffer);
    }
    return {*this, pool.buffers[pool.used++], queue};
}

uint64_t Device::submit(const Commands& commands, uint64_t other_point, PresentSync present) {
    context_->require_sound();
    const auto queue = size_t(commands.queue());
    std::vector<VkCommandBufferSubmitInfo> buffers;
    const auto include = [&](const Commands& recorded) {
        context_->check(vkEndCommandBuffer(recorded.handle()), "record commands");
        buffers.push_back({VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr, recorded.handle()});
    };
    if (setup_ && commands.queue() == Queue::Main) {
        setup_->barrier();
        include(*std::exchange(setup_, std::nullopt));
        unordered_uploads_.clear();
    }
    include(commands);

    const auto semaphore = [](VkSemaphore handle, uint64_t point) {
        return VkSemaphoreSubmitInfo{VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr, handle, point,
                                     VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    };
    std::vector<VkSemaphoreSubmitInfo> waits, signals{semaphore(timelines_[queue], points_[queue] + 1)};
    if (other_point > 0) waits.push_back(semaphore(timelines_[1 - queue], other_point));
    if (present.acquired) waits.push_back(semaphore(present.acquired, 0));
    if (present.rendered) signals.push_back(semaphore(present.rendered, 0));
    const VkSubmitInfo2 submission{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .waitSemaphoreInfoCount = uint32_t(waits.size()),
        .pWaitSemaphoreInfos = waits.data(),
        .commandBufferInfoCount = uint32_t(buffers.size()),
        .pCommandBufferInfos = buffers.data(),
        .signalSemaphoreInfoCount = uint32_t(signals.size()),
        .pSignalSemaphoreInfos = signals.data(),
    };
    const QueueHandle& handle = commands.queue() == Queue::Main ? handles().main : handles().async;
    context_->check(vkQueueSubmit2(handle.queue, 1, &submission, VK_NULL_HANDLE), "submit a frame");
    return ++points_[queue];
}

uint64_t Device::flush() {
    return setup_ ? submit(begin(Queue::Main)) : points_[0];
}

void Device::when_finished(std::function<void()> callback) {
    frame().callbacks.push_back(std::move(callback));
}

void Device::end_frame() {
    context_->require_sound();
    Frame& now = frame();
    now.last_point = flush();
    now.extra_blocks.clear();
    {
        const std::lock_guard lock(retired_mutex_);
        now.retired = std::exchange(retired_, {});
    }
    in_flight_.push_back(std::move(current_));
    HG_FRAME_MARK();
    finish_frames(max_frames_in_flight);
}

void Device::poll() {
    finish_frames(in_flight_.size());
}

void Device::wait() {
    end_frame();
    finish_frames(0);
}

void Device::finish_frames(size_t left_in_flight) {
    HG_ZONE("wait for the device");
    while (!in_flight_.empty()) {
        const VkSemaphoreWaitInfo oldest{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                         .semaphoreCount = 1,
                                         .pSemaphores = timelines_.data(),
                                         .pValues = &in_flight_.front()->last_point};
        const uint64_t patience_ns = in_flight_.size() > left_in_flight ? UINT64_MAX : 0;
        const VkResult result = vkWaitSemaphores(handles().device, &oldest, patience_ns);
        context_->check(result, "finish a frame");
        if (result == VK_TIMEOUT) return;

        std::unique_ptr<Frame> finished = std::move(in_flight_.front());
        in_flight_.pop_front();
        finishing_ = finished.get();
        for (const std::function<void()>& callback : finished->callbacks) callback();
        finished->reset();
        spare_.push_back(std::move(finished));
    }
}

std::pair<VkQueryPool, uint32_t> Device::next_timestamp() {
    Frame& now = frame();
    if (now.timestamp_count == max_timestamps) fail("the frame has too many passes to time");
    return {now.timestamps, now.timestamp_count++};
}

double Device::elapsed_ms(uint32_t from, uint32_t to) const {
    const auto ticks_at = [&](uint32_t query) {
        uint64_t ticks = 0;
        context_->check(vkGetQueryPoolResults(handles().device, finishing_->timestamps, query, 1, sizeof(ticks), &ticks,
                                              sizeof(ticks), VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                        "read a timestamp");
        return ticks;
    };
    // A counter may have as few as 36 bits, and then wraps around every hour or so.
    const int unused_bits = 64 - capabilities().timestamp_bits;
    const int64_t ticks = int64_t((ticks_at(to) - ticks_at(from)) << unused_bits) >> unused_bits;
    return double(ticks) * capabilities().timestamp_ns * 1e-6;
}

void Device::retire(std::unique_ptr<Allocation> allocation) {
    const std::lock_guard lock(retired_mutex_);
    retired_.push_back(std::move(allocation));
}

size_t Device::allocated_bytes() const {
    std::array<VmaBudget, VK_MAX_MEMORY_HEAPS> heaps{};
    vmaGetHeapBudgets(allocator_, heaps.data());
    size_t bytes = 0;
    for (const VmaBudget& heap : heaps) bytes += heap.statistics.allocationBytes;
    return bytes;
}

} // namespace hg::gpu
