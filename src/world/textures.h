#pragma once

#include "content/mipmaps.h"
#include "gpu/device.h"

#include <map>

namespace hg::world {

/// Leaves out the levels that are too large for the device.
gpu::Image upload_levels(gpu::Device& device, gpu::Format format, ivec2 size, std::span<const ByteSpan> levels);

/// Pictures on the device, with mips, each uploaded once.
class Textures {
public:
    explicit Textures(gpu::Device& device) : device_(device) {}

    /// Each returns an index into the bindless table, or zero for no picture.
    uint32_t add_color(const content::SharedImage& image);
    uint32_t add_data(const content::SharedImage& image);
    uint32_t add_blocks(const std::shared_ptr<const content::BlockImage>& image);

    /// Of the largest level that the device holds.
    ivec2 size(uint32_t texture) const { return sizes_.at(texture); }

private:
    /// Holding the pictures keeps their addresses from being used again.
    struct Key {
        std::shared_ptr<const void> image;
        bool srgb = true;

        auto operator<=>(const Key&) const = default;
    };

    template <typename Make> uint32_t find_or_add(const Key& key, Make make);
    gpu::Image upload(const content::Image& image, const content::MipOptions& options);

    gpu::Device& device_;
    std::map<Key, gpu::Image> images_;
    std::map<uint32_t, ivec2> sizes_{{0, ivec2(1)}};
};

} // namespace hg::world
