#include "world/replica.h"

#include <algorithm>
#include <cstring>

namespace hg::world {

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
    if (staging_->buffer.size() == 0) staging_->buffer = gpu::Buffer(*device_, capacity_bytes_, gpu::Memory::Upload);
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
        std::memcpy(&staging_->buffer.mapped()[offset], &bytes[offset], size);
        std::fill_n(&is_staged_[offset / block_bytes_], divide_up(size, block_bytes_), true);
    });
}

gpu::Address Replica::send() {
    if (!staging_) return buffer_.address();
    if (buffer_.size() < capacity_bytes_) buffer_ = gpu::Buffer(*device_, capacity_bytes_);
    take_runs(is_staged_,
              [&](size_t offset, size_t size) { device_->upload(buffer_, offset, {&staging_->buffer, offset}, size); });
    device_->when_finished([staging = std::move(staging_)] { staging->is_free = true; });
    return buffer_.address();
}

} // namespace hg::world
