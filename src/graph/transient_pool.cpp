#include "graph/transient_pool.h"

#include <algorithm>

namespace hg::graph {
namespace {

// Long enough to keep what only some frames need, such as a bake's scratch space.
constexpr int max_idle_frames = 120;

// Beyond this, idle memory is freed at once: one-time bakes take much, and a window being resized asks for new sizes
// in every frame.
// Buffers get more, for the lists with which some frames redraw shadows.
constexpr size_t max_idle_image_bytes = size_t(32) << 20, max_idle_buffer_bytes = size_t(128) << 20;

size_t bytes_in(const gpu::Buffer& buffer) {
    return buffer.size();
}

size_t bytes_in(const gpu::Image& image) {
    const gpu::ImageDesc& desc = image.desc();
    return gpu::byte_size(desc.format, desc.size) * size_t(desc.samples * std::max(desc.layers, 1));
}

const auto& take(auto& entries, auto matches, auto create) {
    const auto found = std::ranges::find_if(
        entries, [&](const auto& entry) { return entry.idle_frames > 0 && matches(entry.resource); });
    if (found == entries.end()) return entries.emplace_back(create()).resource;
    found->idle_frames = 0;
    return found->resource;
}

void age(auto& entries, size_t max_idle_bytes) {
    entries.sort([](const auto& a, const auto& b) { return a.idle_frames < b.idle_frames; });
    size_t idle_bytes = 0;
    entries.remove_if([&](auto& entry) {
        if (entry.idle_frames > 0) idle_bytes += bytes_in(entry.resource);
        return ++entry.idle_frames > max_idle_frames || idle_bytes > max_idle_bytes;
    });
}

} // namespace

const gpu::Image& TransientPool::image(const gpu::ImageDesc& desc) {
    return take(
        images_, [&](const gpu::Image& image) { return image.desc() == desc; },
        [&] { return Entry<gpu::Image>{gpu::Image(device_, desc)}; });
}

const gpu::Buffer& TransientPool::buffer(size_t size) {
    const size_t rounded = divide_up(std::max<size_t>(size, 1), size_t(4)) * 4;
    return take(
        buffers_, [&](const gpu::Buffer& buffer) { return buffer.size() == rounded; },
        [&] { return Entry<gpu::Buffer>{gpu::Buffer(device_, rounded)}; });
}

void TransientPool::end_frame() {
    age(images_, max_idle_image_bytes);
    age(buffers_, max_idle_buffer_bytes);
}

} // namespace hg::graph
