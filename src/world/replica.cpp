#include "world/replica.h"

#include "core/jobs.h"

#include <algorithm>
#include <cstring>

namespace hg::world {
namespace {

void copy_bytes(uint8_t* target, ByteSpan source) {
    constexpr size_t piece_bytes = size_t(1) << 18, many_pieces = 8;
    if (source.size() < many_pieces * piece_bytes) {
        std::memcpy(target, source.data(), source.size());
        return;
    }
    parallel_for(divide_up(source.size(), piece_bytes), [&](size_t piece) {
        const size_t offset = piece * piece_bytes;
        std::memcpy(target + offset, &source[offset], std::min(piece_bytes, source.size() - offset));
    });
}

} // namespace

template <typename Use> void Replica::take_runs(std::vector<uint8_t>& flags, Use use) {
    for (auto run = std::ranges::find(flags, 1); run != flags.end();) {
        const auto end = std::find(run, flags.end(), 0);
        const size_t offset = size_t(run - flags.begin()) * block_bytes_;
        use(offset, std::min(size_t(end - run) * block_bytes_, size_bytes_ - offset));
        std::fill(run, end, 0);
        run = std::find(end, flags.end(), 1);
    }
}

void Replica::take_staging() {
    const auto free = std::ranges::find_if(stagings_, [](const auto& staging) { return staging->is_free.load(); });
    staging_ = free != stagings_.end() ? *free : stagings_.emplace_back(std::make_shared<Staging>());

    // The host's own memory: `Upload` may lie across the bus, which the device crosses far faster than the game does.
    if (staging_->buffer.size() == 0) staging_->buffer = gpu::Buffer(*device_, capacity_bytes_, gpu::Memory::Readback);
    staging_->is_free = false;
}

void Replica::stage(ByteSpan bytes) {
    if (bytes.size() > capacity_bytes_) {
        capacity_bytes_ = std::max(bytes.size(), capacity_bytes_ * 3 / 2);
        stagings_.clear();
        staging_.reset();
        is_stale_.clear();
    }
    if (bytes.size() > size_bytes_) mark_stale(size_bytes_ / block_bytes_);
    size_bytes_ = bytes.size();
    is_stale_.resize(divide_up(size_bytes_, block_bytes_), true);
    is_staged_.resize(is_stale_.size());
    take_runs(is_stale_, [&](size_t offset, size_t size) {
        if (!staging_) take_staging();
        copy_bytes(&staging_->buffer.mapped()[offset], bytes.subspan(offset, size));
        std::fill_n(&is_staged_[offset / block_bytes_], divide_up(size, block_bytes_), true);
    });
}

gpu::Address Replica::send() {
    if (!staging_) return buffer_.address();
    if (buffer_.size() < capacity_bytes_) {
        buffer_ = gpu::Buffer(*device_, capacity_bytes_);
        stagings_.clear(); // Many arrays are sent only once.
    }
    take_runs(is_staged_,
              [&](size_t offset, size_t size) { device_->upload(buffer_, offset, {&staging_->buffer, offset}, size); });
    device_->when_finished([staging = std::move(staging_)] { staging->is_free = true; });
    return buffer_.address();
}

} // namespace hg::world
