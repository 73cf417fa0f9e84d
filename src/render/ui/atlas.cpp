#include "render/ui/atlas.h"

#include "content/mipmaps.h"
#include "core/error.h"

#include <algorithm>

namespace hg::render {
namespace {

constexpr int max_side = 8192;

// An atlas that was full straight after packing would be packed again for each new glyph.
constexpr float max_packed_share = 0.75f;

void upload(gpu::Device& device, const gpu::Image& atlas, ivec2 corner, const AtlasRequest& request) {
    std::vector<content::Image> levels;
    if (request.level > 0) levels = content::make_mipmaps(request.image->texels, {.srgb = false});
    const content::Image& texels = request.level > 0 ? levels[size_t(request.level) - 1] : request.image->texels;
    device.upload(atlas, {.offset = corner, .size = texels.size}, gpu::bytes_of(texels.values));
}

} // namespace

std::optional<ivec2> UiAtlas::allocate(ivec2 size) {
    auto shelf = std::ranges::find_if(shelves_, [&](const Shelf& candidate) {
        return size.y <= candidate.height && 2 * size.y >= candidate.height && candidate.used_width + size.x <= side_;
    });
    if (shelf == shelves_.end()) {
        const int top = shelves_.empty() ? 0 : shelves_.back().top + shelves_.back().height;
        if (size.x > side_ || top + size.y > side_) return {};
        shelf = shelves_.insert(shelves_.end(), {top, size.y});
    }
    shelf->used_width += size.x;
    return ivec2(shelf->used_width - size.x, shelf->top);
}

UiAtlas::Entry* UiAtlas::find_or_add(const AtlasRequest& request) {
    if (const auto found = entries_.find(request.key()); found != entries_.end()) return &found->second;
    const std::optional<ivec2> corner = allocate(request.size());
    return corner ? &entries_.emplace(request.key(), Entry{*corner}).first->second : nullptr;
}

void UiAtlas::repack(std::span<const AtlasRequest> requests) {
    ++repack_count_;
    std::vector<AtlasRequest> tallest_first(requests.begin(), requests.end());
    std::ranges::stable_sort(tallest_first, std::greater(), [](const AtlasRequest& each) { return each.size().y; });
    const int side_before = side_;
    for (; side_ <= max_side; side_ *= 2) {
        entries_.clear();
        shelves_.clear();
        if (!std::ranges::all_of(tallest_first, [&](const AtlasRequest& each) { return find_or_add(each); })) continue;
        const int height = shelves_.back().top + shelves_.back().height;
        if (side_ == max_side || float(height) <= max_packed_share * float(side_)) return;
    }
    entries_.clear();
    shelves_.clear();
    side_ = side_before;
    fail("the canvas's sprites and glyphs do not fit {0}x{0} texels", max_side);
}

std::vector<ivec2> UiAtlas::place(gpu::Device& device, std::span<const AtlasRequest> requests) {
    if (!std::ranges::all_of(requests, [&](const AtlasRequest& each) { return find_or_add(each); })) repack(requests);
    if (!requests.empty() && image_.desc().size.x != side_) {
        image_ = gpu::Image(device, {ivec2(side_), gpu::Format::Rgba8, gpu::Usage::Sampled});

        // A breakdown publishes all of it, so the gaps may not keep what the memory held before.
        device.upload(image_, {}, Bytes(gpu::byte_size(gpu::Format::Rgba8, ivec2(side_))));
    }

    std::vector<ivec2> corners;
    corners.reserve(requests.size());
    for (const AtlasRequest& request : requests) {
        Entry& entry = entries_.at(request.key());
        if (std::exchange(entry.uploaded_version, request.image->version) != request.image->version)
            upload(device, image_, entry.corner, request);
        corners.push_back(entry.corner);
    }
    return corners;
}

} // namespace hg::render
