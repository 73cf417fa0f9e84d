#pragma once

#include "content/ui_image.h"
#include "gpu/device.h"

#include <unordered_map>

namespace hg::render {

/// One level of an image's mipmaps.
struct AtlasRequest {
    const content::UiImage* image = nullptr;
    int level = 0;

    ivec2 size() const { return glm::max(image->texels.size >> level, 1); }
    uint64_t key() const { return image->serial * 16 + uint64_t(level); }
};

/// The sprites and glyphs of a view's recent frames, on shelves in one texture.
class UiAtlas {
public:
    /// Makes all of them present and current, and returns their corners. If one finds no room, the atlas is packed
    /// anew with these alone, growing if it must. Throws if they cannot fit the largest atlas.
    std::vector<ivec2> place(gpu::Device& device, std::span<const AtlasRequest> requests);

    uint32_t texture() const { return image_.texture(); }
    uint32_t repack_count() const { return repack_count_; }

private:
    struct Shelf {
        int top = 0, height = 0, used_width = 0;
    };
    struct Entry {
        ivec2 corner{0};
        std::optional<uint32_t> uploaded_version;
    };

    std::optional<ivec2> allocate(ivec2 size);
    Entry* find_or_add(const AtlasRequest& request);
    void repack(std::span<const AtlasRequest> requests);

    gpu::Image image_;
    int side_ = 1024;
    std::vector<Shelf> shelves_;
    std::unordered_map<uint64_t, Entry> entries_;
    uint32_t repack_count_ = 0;
};

} // namespace hg::render
