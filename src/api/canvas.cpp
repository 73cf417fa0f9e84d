#include "api/canvas_state.h"
#include "api/convert.h"
#include "core/error.h"
#include "render/ui/shapes.h"

#include <algorithm>

namespace hg {
namespace {

using render::snap;

constexpr int max_sprite_side = 4096;
constexpr float min_scale = 0.25f, max_scale = 16;

void require_inside(TexelRect part, ivec2 size) {
    if (part.x < 0 || part.y < 0 || part.width < 1 || part.height < 1 || part.width > size.x - part.x ||
        part.height > size.y - part.y) {
        fail("{}x{} texels at ({}, {}) are not part of a sprite of {}x{}", part.width, part.height, part.x, part.y,
             size.x, size.y);
    }
}

uint32_t packed(Color color) {
    api::check_color(color);
    return render::pack_color(color);
}

/// Each edge is snapped by itself, so rectangles that touch in units touch in pixels. A negative size is empty.
ivec4 to_pixels(UiRect rect, float scale) {
    api::require_finite("a rectangle", {rect.x, rect.y, rect.width, rect.height});
    return {snap(vec2(rect.x, rect.y) * scale), snap(vec2(rect.x + rect.width, rect.y + rect.height) * scale)};
}

render::SpritePatch whole_patch(render::DrawList& list, const Sprite& sprite, Color tint) {
    if (!sprite) fail("an empty sprite cannot be drawn");
    list.keep(sprite.state());
    return {sprite.state()->source(), {0, 0, sprite.state()->size}, packed(tint)};
}

} // namespace

void api::check_color(Color color) {
    require_finite("a colour", {color.r, color.g, color.b, color.a});
}

void api::check_display_scale(float scale) {
    api::require_within("a display scale", scale, min_scale, max_scale);
}

Sprite::Sprite(const Picture& picture) : state_(std::make_shared<State>()) {
    const auto [width, height] = picture.size;
    if (std::min(width, height) < 1 || std::max(width, height) > max_sprite_side)
        fail("a sprite must have 1 to {} texels a side, not {}x{}", max_sprite_side, width, height);
    state_->size = {width, height};
    state_->image.texels = content::Image(state_->size);
    update(picture);
}

Size Sprite::size() const {
    return state_ ? Size{state_->size.x, state_->size.y} : Size();
}

void Sprite::update(const Picture& patch, int x, int y) {
    if (!state_ || state_->view.device) fail("only a sprite that was made from a picture can be updated");
    require_inside({x, y, patch.size.width, patch.size.height}, state_->size);
    const content::SharedImage image = api::to_image(patch, "a sprite");
    if (!image) fail("a sprite needs eight-bit colours");
    for (int row = 0; row < image->size.y; ++row) {
        for (int column = 0; column < image->size.x; ++column) {
            const uvec4 texel = image->at(column, row);
            state_->image.texels.at(x + column, y + row) = uvec4((uvec3(texel) * texel.a + 127u) / 255u, texel.a);
        }
    }
    ++state_->image.version;
}

Canvas::Canvas(float scale) : state_(std::make_unique<State>()) {
    clear(scale);
}
Canvas::Canvas(Canvas&&) noexcept = default;
Canvas& Canvas::operator=(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

void Canvas::clear() {
    state_->list.clear();
}

void Canvas::clear(float new_scale) {
    api::check_display_scale(new_scale);
    state_->scale = new_scale;
    clear();
}

float Canvas::scale() const {
    return state_->scale;
}

void Canvas::rectangle(UiRect rect, Color color) {
    render::add_fill(state_->list, to_pixels(rect, scale()), packed(color));
}

void Canvas::frame(UiRect rect, float width, Color color) {
    api::require_positive("a frame's width", width);
    const int width_px = std::max(snap(vec2(width * scale())).x, 1);
    render::add_frame_of(state_->list, to_pixels(rect, scale()), width_px, packed(color));
}

void Canvas::line(Vec2 from, Vec2 to, float width, Color color) {
    api::require_finite("a line", {from.x, from.y, to.x, to.y});
    api::require_positive("a line's width", width);
    render::add_line(state_->list, to_glm(from) * scale(), to_glm(to) * scale(), width * scale(), packed(color));
}

void Canvas::sprite(const Sprite& sprite, UiRect rect, const SpriteStyle& style) {
    api::require_finite("a sprite's rotation", {style.rotation});
    const ivec4 bounds = to_pixels(rect, scale());
    render::SpritePatch patch = whole_patch(state_->list, sprite, style.tint);
    if (const std::optional<TexelRect>& part = style.source) {
        require_inside(*part, sprite.state()->size);
        patch.texels = {part->x, part->y, part->width, part->height};
    }
    if (style.rotation == 0) return render::add_patch(state_->list, patch, bounds);
    const vec2 size = vec2(rect.width, rect.height) * scale();
    render::add_rotated_patch(state_->list, patch, vec2(rect.x, rect.y) * scale() + size / 2.0f, size, style.rotation);
}

void Canvas::panel(const NineSlice& slices, UiRect rect, Color tint) {
    const render::SpritePatch patch = whole_patch(state_->list, slices.sprite, tint);
    api::check_display_scale(slices.texels_per_unit);
    const Size size = slices.sprite.size();
    if (std::min({slices.left, slices.top, slices.right, slices.bottom}) < 0 ||
        slices.left >= size.width - slices.right || slices.top >= size.height - slices.bottom) {
        fail("a panel's borders must leave a middle in its sprite of {}x{}", size.width, size.height);
    }
    render::add_nine_slice(state_->list, patch, to_pixels(rect, scale()),
                           {slices.left, slices.top, slices.right, slices.bottom}, scale() / slices.texels_per_unit,
                           slices.repeats);
}

TextMetrics Canvas::text(const Font& font, std::string_view text, Vec2 at, const TextStyle& style) {
    api::check_text(text, style);
    api::require_finite("a text's position", {at.x, at.y});
    state_->list.keep(font.state());
    return render::add_text(state_->list, *font.state(), text, to_glm(at), style, scale());
}

void Canvas::triangles(std::span<const UiVertex> vertices, std::span<const uint16_t> indices, const Sprite& sprite) {
    if (indices.size() % 3 != 0) fail("{} indices do not make whole triangles", indices.size());
    for (const uint16_t index : indices) {
        if (index >= vertices.size()) fail("index {} is not among {} vertices", index, vertices.size());
        const UiVertex& vertex = vertices[index];
        api::require_finite("a vertex", {vertex.position.x, vertex.position.y, vertex.uv.x, vertex.uv.y});
    }
    const render::SpritePatch patch = sprite ? whole_patch(state_->list, sprite, {}) : render::SpritePatch();
    for (size_t i = 0; i < indices.size(); i += 3) {
        render::add_triangle(state_->list, patch,
                             {vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]}, scale());
    }
}

void Canvas::push_clip(UiRect rect) {
    state_->list.push_clip(to_pixels(rect, scale()));
}

void Canvas::pop_clip() {
    state_->list.pop_clip();
}

void Canvas::push_anchor(Position position) {
    api::require_finite("an anchor", {position.x, position.y, position.z});
    state_->list.push_anchor(position);
}

void Canvas::pop_anchor() {
    state_->list.pop_anchor();
}

} // namespace hg
