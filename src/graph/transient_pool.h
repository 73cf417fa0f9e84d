#pragma once

#include "gpu/device.h"

#include <list>

namespace hg::graph {

/// Hands each frame the images and buffers of earlier ones, and frees those that go unused for a while.
class TransientPool {
public:
    explicit TransientPool(gpu::Device& device) : device_(device) {}

    const gpu::Image& image(const gpu::ImageDesc& desc);

    /// Exactly that size, rounded up to whole words.
    const gpu::Buffer& buffer(size_t size);

    /// Makes everything available again.
    void end_frame();

private:
    template <typename Resource> struct Entry {
        Resource resource;
        int idle_frames = 0; ///< Zero while the current frame holds it.
    };

    gpu::Device& device_;
    std::list<Entry<gpu::Image>> images_;
    std::list<Entry<gpu::Buffer>> buffers_;
};

} // namespace hg::graph
