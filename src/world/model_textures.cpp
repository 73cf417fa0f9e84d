#include "world/model_textures.h"

#include "core/jobs.h"

namespace hg::world {
namespace {

constexpr int least_side = 4;

// Bounds the memory that mips take on their way to the device.
constexpr size_t pictures_per_batch = 16;

ivec2 size_within(ivec2 size, int max_side) {
    while (std::max(size.x, size.y) > max_side) size = glm::max(size / 2, 1);
    return size;
}

std::vector<content::Image> make_levels(const ModelTextures::Source& source, int max_side) {
    content::Image top = *source.image;
    for (size_t i = 0; source.alpha && i < top.values.size(); ++i) top.values[i].a = source.alpha->values[i].a;
    std::vector<content::Image> levels = content::make_mipmaps(top, {source.srgb, source.alpha_cutoff});
    levels.insert(levels.begin(), std::move(top));
    std::erase_if(levels, [&](const content::Image& level) { return std::max(level.size.x, level.size.y) > max_side; });
    return levels;
}

} // namespace

uint32_t ModelTextures::add(const Source& source) {
    if (!source.image) return 0;
    const auto [found, is_new] = handles_.emplace(source, uint32_t(pictures_.size()));
    if (is_new) pictures_.push_back({source});
    return found->second;
}

size_t ModelTextures::bytes_within(int max_side) const {
    size_t bytes = 0;
    for (const Picture& picture : std::span(pictures_).subspan(1))
        bytes += gpu::byte_size(gpu::Format::Rgba8, size_within(picture.source.image->size, max_side)) * 4 / 3;
    return bytes;
}

void ModelTextures::upload(std::span<Picture* const> pictures) {
    std::vector<std::vector<content::Image>> levels(pictures.size());
    parallel_for(pictures.size(), [&](size_t i) { levels[i] = make_levels(pictures[i]->source, max_side_); });
    for (size_t i = 0; i < pictures.size(); ++i) {
        std::vector<ByteSpan> bytes;
        for (const content::Image& level : levels[i]) bytes.push_back(gpu::bytes_of(level.values));
        const gpu::Format format = pictures[i]->source.srgb ? gpu::Format::Rgba8Srgb : gpu::Format::Rgba8;
        pictures[i]->image = upload_levels(device_, format, levels[i].front().size, bytes);
    }
}

void ModelTextures::settle() {
    while (max_side_ > least_side && bytes_within(max_side_) > budget_bytes_) max_side_ /= 2;
    std::vector<Picture*> stale;
    for (Picture& picture : std::span(pictures_).subspan(1)) {
        if (!picture.image || picture.image.desc().size != size_within(picture.source.image->size, max_side_))
            stale.push_back(&picture);
    }
    for (size_t first = 0; first < stale.size(); first += pictures_per_batch)
        upload(std::span(stale).subspan(first, std::min(pictures_per_batch, stale.size() - first)));
}

} // namespace hg::world
