#pragma once

#include "content/mipmaps.h"
#include "gpu/device.h"

#include <map>

namespace hg::world {

/// Pictures on the device, with mips, each uploaded once.
class Textures {
public:
    explicit Textures(gpu::Device& device) : device_(device) {}

    /// Each returns an index into the bindless table, or zero for no picture.
    uint32_t add_color(const content::SharedImage& image, std::optional<float> alpha_cutoff = {});
    uint32_t add_data(const content::SharedImage& image);
    uint32_t add_blocks(const std::shared_ptr<const content::BlockImage>& image);

    /// The colour of one picture with the alpha of another of its size.
    uint32_t add_color_with_alpha(const content::SharedImage& color, const content::SharedImage& alpha);

    /// Of the largest level that the device holds.
    ivec2 size(uint32_t texture) const { return sizes_.at(texture); }

private:
    /// Holding the pictures keeps their addresses from being used again.
    struct Key {
        std::shared_ptr<const void> image;
        std::shared_ptr<const void> alpha;
        bool srgb = true;
        float alpha_cutoff = -1;

        auto operator<=>(const Key&) const = default;
    };

    template <typename Make> uint32_t find_or_add(const Key& key, Make make);
    gpu::Image upload(const content::Image& image, const content::MipOptions& options);
    gpu::Image upload_levels(gpu::Format format, ivec2 size, std::span<const ByteSpan> levels);

    gpu::Device& device_;
    std::map<Key, gpu::Image> images_;
    std::map<uint32_t, ivec2> sizes_{{0, ivec2(1)}};
};

} // namespace hg::world
