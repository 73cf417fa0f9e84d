#pragma once

#include "gpu/device.h"

#include <atomic>

namespace hg::world {

/// The device's copy of an array that the game's thread writes. That thread also copies the changed blocks to where the
/// device can fetch them, so the thread that renders only records commands. The owner keeps the two threads apart.
class Replica {
public:
    Replica(gpu::Device& device, size_t block_bytes) : device_(&device), block_bytes_(block_bytes) {}

    void mark_stale(size_t block) {
        if (block < is_stale_.size()) is_stale_[block] = true;
    }

    /// Takes the stale blocks, and whatever the array has grown by. It must never shrink.
    void stage(ByteSpan bytes);

    /// Brings the device up to the last `stage`.
    gpu::Address send();

    size_t size_bytes() const { return size_bytes_; }

private:
    /// Staged blocks lie at their own offsets.
    struct Staging {
        gpu::Buffer buffer;
        std::atomic<bool> is_free = true;
    };

    /// Calls `use(offset, size)` for each run of blocks whose flag is set, and clears the flags.
    template <typename Use> void take_runs(std::vector<uint8_t>& flags, Use use);
    void take_staging();

    gpu::Device* device_;
    size_t block_bytes_;
    size_t size_bytes_ = 0;
    size_t capacity_bytes_ = 0;
    std::vector<uint8_t> is_stale_;
    std::vector<uint8_t> is_staged_;
    std::vector<std::shared_ptr<Staging>> stagings_;
    std::shared_ptr<Staging> staging_; ///< Absent while nothing is staged.
    gpu::Buffer buffer_;
};

} // namespace hg::world
