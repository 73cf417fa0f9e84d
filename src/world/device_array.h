#pragma once

#include "gpu/device.h"

#include <algorithm>

namespace hg::world {

/// A vector whose copy on the device is brought up to date, block by block, when its address is asked for.
template <typename T> class DeviceArray {
public:
    size_t size() const { return values_.size(); }
    const T& operator[](size_t index) const { return values_[index]; }

    T& edit(size_t index) {
        const size_t block = index / block_size;
        if (index < uploaded_ && !is_stale_[block]) {
            is_stale_[block] = true;
            stale_.push_back(block);
        }
        return values_[index];
    }

    /// Returns the index.
    uint32_t add(const T& value) {
        values_.push_back(value);
        return uint32_t(size() - 1);
    }

    void grow(size_t count) { values_.resize(size() + count); }

    gpu::Address upload(gpu::Device& device) {
        if (size() * sizeof(T) > buffer_.size()) {
            // The first size is exact, since most tables are filled once.
            buffer_ = gpu::Buffer(device, std::max(size() * sizeof(T), buffer_.size() * 3 / 2));
            uploaded_ = 0;
        }
        std::ranges::sort(stale_);
        for (const size_t block : stale_) {
            send(device, block * block_size, std::min((block + 1) * block_size, uploaded_));
            is_stale_[block] = false;
        }
        stale_.clear();
        send(device, uploaded_, size());
        uploaded_ = size();
        is_stale_.resize(divide_up(size(), block_size));
        return buffer_.address();
    }

private:
    static constexpr size_t block_size = divide_up(size_t(4096), sizeof(T));

    void send(gpu::Device& device, size_t begin, size_t end) {
        if (begin >= end) return;
        device.upload(buffer_, begin * sizeof(T), gpu::bytes_of(std::span(values_).subspan(begin, end - begin)));
    }

    std::vector<T> values_;
    gpu::Buffer buffer_;
    size_t uploaded_ = 0;
    std::vector<bool> is_stale_;
    std::vector<size_t> stale_;
};

} // namespace hg::world
