#include "world/textures.h"

namespace hg::world {

using content::SharedImage;

template <typename Make> uint32_t Textures::find_or_add(const Key& key, Make make) {
    if (!key.image) return 0;
    auto found = images_.find(key);
    if (found == images_.end()) {
        found = images_.emplace(key, make()).first;
        sizes_[found->second.texture()] = found->second.desc().size;
    }
    return found->second.texture();
}

gpu::Image upload_levels(gpu::Device& device, gpu::Format format, ivec2 size, std::span<const ByteSpan> levels) {
    while (levels.size() > 1 && std::max(size.x, size.y) > device.capabilities().max_image_side) {
        levels = levels.subspan(1);
        size = glm::max(size / 2, 1);
    }
    gpu::Image image(device, {size, format, gpu::Usage::Sampled, int(levels.size())});
    for (size_t mip = 0; mip < levels.size(); ++mip) device.upload(image, {.mip = int(mip)}, levels[mip]);
    return image;
}

gpu::Image Textures::upload(const content::Image& image, const content::MipOptions& options) {
    const std::vector<content::Image> mips = content::make_mipmaps(image, options);
    std::vector<ByteSpan> levels{gpu::bytes_of(image.values)};
    for (const content::Image& mip : mips) levels.push_back(gpu::bytes_of(mip.values));
    return upload_levels(device_, options.srgb ? gpu::Format::Rgba8Srgb : gpu::Format::Rgba8, image.size, levels);
}

uint32_t Textures::add_color(const SharedImage& image) {
    return find_or_add({.image = image}, [&] { return upload(*image, {}); });
}

uint32_t Textures::add_data(const SharedImage& image) {
    return find_or_add({.image = image, .srgb = false}, [&] { return upload(*image, {.srgb = false}); });
}

uint32_t Textures::add_blocks(const std::shared_ptr<const content::BlockImage>& image) {
    return find_or_add({.image = image}, [&] {
        const ivec2 size = image->levels.front().size * 4;
        std::vector<ByteSpan> levels;
        for (const content::Grid<uint64_t>& blocks : image->levels) {
            if (blocks.size != divide_up(glm::max(size >> int(levels.size()), 1), 4)) break;
            levels.push_back(gpu::bytes_of(blocks.values));
        }
        return upload_levels(device_, gpu::Format::Bc1Srgb, size, levels);
    });
}

} // namespace hg::world
