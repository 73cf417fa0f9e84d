#pragma once

#include "content/ui_image.h"
#include "gpu/resources.h"
#include "render/ui/ui.layout.h"

#include <highground/canvas.hpp>

namespace hg::render {

/// Coordinates are held to this many pixels either way, which keeps triangles' subpixels within 32 bits.
constexpr int ui_reach_px = 1 << 21;

/// Bounds are the first pixel and the one past the last.
inline ivec4 overlap(ivec4 a, ivec4 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::min(a.z, b.z), std::min(a.w, b.w)};
}
inline bool is_empty(ivec4 bounds) {
    return bounds.x >= bounds.z || bounds.y >= bounds.w;
}

struct ViewPicture {
    const gpu::Device* device = nullptr;
    const gpu::Image* image = nullptr; ///< Null while the view has none.
};

/// What a primitive reads: texels for the atlas, or else another view's picture.
struct UiSource {
    const content::UiImage* image = nullptr;
    const ViewPicture* view = nullptr;
};

/// A primitive whose source still counts from its own image, and whose position may count from an anchor.
struct DrawItem {
    glsl::UiPrimitive primitive;
    UiSource source;
    int anchor = -1;
};

struct Anchor {
    Position position;
    ivec4 clip; ///< In the picture.
};

/// What a canvas has recorded, in pixels.
class DrawList {
public:
    /// Clips the primitive, and drops it if nothing is left.
    void add(glsl::UiPrimitive primitive, UiSource source = {});

    /// Holds the owner of a source until the list is cleared.
    void keep(std::shared_ptr<const void> owner);

    void push_clip(ivec4 bounds);
    void pop_clip();
    void push_anchor(Position position);
    void pop_anchor();
    void clear();

    const std::vector<DrawItem>& items() const { return items_; }
    const std::vector<Anchor>& anchors() const { return anchors_; }

private:
    static constexpr ivec4 everything{-ui_reach_px, -ui_reach_px, ui_reach_px, ui_reach_px};

    std::vector<DrawItem> items_;
    std::vector<Anchor> anchors_;
    std::vector<std::shared_ptr<const void>> owners_;
    std::vector<ivec4> clips_{everything};
    size_t anchor_depth_ = 0; ///< The number of clips when the open anchor had added its own; zero without one.
};

} // namespace hg::render

struct hg::Canvas::State {
    render::DrawList list;
    float scale = 1;
};
