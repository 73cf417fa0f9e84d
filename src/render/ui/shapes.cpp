#include "render/ui/shapes.h"

#include "core/color.h"

namespace hg::render {
namespace {

/// The pixels whose centres lie in the box.
ivec4 pixels_in(vec2 low, vec2 high) {
    return {snap(low - 1.0f / glsl::ui_subpixels), snap(high)};
}

/// The four cuts along one axis of a nine-slice. Borders that do not fit shrink in proportion.
std::array<int, 4> cuts(int begin, int end, int first_border, int last_border) {
    const int excess = first_border + last_border - (end - begin);
    if (excess <= 0) return {begin, begin + first_border, end - last_border, end};
    const int middle = begin + int(int64_t(end - begin) * first_border / (first_border + last_border));
    return {begin, middle, middle, end};
}

} // namespace

uint32_t pack_color(Color color) {
    const auto encode = [](float linear) { return uint32_t(srgb8_from_linear(glm::clamp(linear, 0.0f, 1.0f))); };
    const auto alpha = uint32_t(std::lround(glm::clamp(color.a, 0.0f, 1.0f) * 255));
    return encode(color.r) | encode(color.g) << 8 | encode(color.b) << 16 | alpha << 24;
}

void add_fill(DrawList& list, ivec4 bounds, uint32_t color) {
    list.add({.bounds = bounds, .colors = {color}, .kind = glsl::ui_fill});
}

void add_frame_of(DrawList& list, ivec4 bounds, int width, uint32_t color) {
    if (is_empty(bounds)) return;
    const auto x = cuts(bounds.x, bounds.z, width, width), y = cuts(bounds.y, bounds.w, width, width);
    add_fill(list, {x[0], y[0], x[3], y[1]}, color);
    add_fill(list, {x[0], y[1], x[1], y[2]}, color);
    add_fill(list, {x[2], y[1], x[3], y[2]}, color);
    add_fill(list, {x[0], y[2], x[3], y[3]}, color);
}

void add_line(DrawList& list, vec2 from, vec2 to, float width, uint32_t color) {
    const float reach = width / 2 + 0.5f;
    list.add({.bounds = pixels_in(glm::min(from, to) - reach, glm::max(from, to) + reach),
              .points = {from, to, vec2(width / 2, 0)},
              .colors = {color},
              .kind = glsl::ui_line});
}

void add_patch(DrawList& list, const SpritePatch& patch, ivec4 bounds, vec2 period) {
    if (is_empty(bounds) || patch.texels.z <= 0 || patch.texels.w <= 0) return;
    const glm::bvec2 repeats = glm::greaterThan(period, vec2(0));
    const vec2 span = glm::mix(vec2(bounds.z - bounds.x, bounds.w - bounds.y), period, repeats);
    const vec2 step = vec2(patch.texels.z, patch.texels.w) / span;
    list.add({.bounds = bounds,
              .source = patch.texels,
              .points = {vec2(bounds), vec2(repeats)},
              .texels = {vec2(0), vec2(step.x, 0), vec2(0, step.y)},
              .colors = {patch.tint},
              .kind = glm::any(repeats) ? glsl::ui_repeated : glsl::ui_sprite},
             patch.source);
}

void add_rotated_patch(DrawList& list, const SpritePatch& patch, vec2 centre, vec2 size, float rotation) {
    if (std::min(size.x, size.y) < 1 / glsl::ui_subpixels) return;
    const float cosine = std::cos(rotation), sine = std::sin(rotation);
    const vec2 texels(patch.texels.z, patch.texels.w), step = texels / size;
    const vec2 reach = (std::abs(cosine) * size + std::abs(sine) * vec2(size.y, size.x)) / 2.0f + 1.0f;
    list.add({.bounds = pixels_in(centre - reach, centre + reach),
              .source = patch.texels,
              .points = {centre, 1.0f / step},
              .texels = {texels / 2.0f, vec2(cosine, -sine) * step, vec2(sine, cosine) * step},
              .colors = {patch.tint},
              .kind = glsl::ui_rotated},
             patch.source);
}

void add_nine_slice(DrawList& list, const SpritePatch& patch, ivec4 bounds, ivec4 borders, float px_per_texel,
                    bool repeats) {
    if (is_empty(bounds)) return;
    const ivec2 first = snap(vec2(borders) * px_per_texel), last = snap(vec2(borders.z, borders.w) * px_per_texel);
    const auto x = cuts(bounds.x, bounds.z, first.x, last.x), y = cuts(bounds.y, bounds.w, first.y, last.y);
    const auto u = cuts(0, patch.texels.z, borders.x, borders.z), v = cuts(0, patch.texels.w, borders.y, borders.w);

    // A whole number of pixels makes every repeat the same.
    const vec2 period = repeats ? glm::max(snap(vec2(u[2] - u[1], v[2] - v[1]) * px_per_texel), 1) : ivec2(0);
    for (size_t row = 0; row < 3; ++row) {
        for (size_t column = 0; column < 3; ++column) {
            const ivec4 texels(u[column], v[row], u[column + 1] - u[column], v[row + 1] - v[row]);
            add_patch(list, {patch.source, texels, patch.tint}, {x[column], y[row], x[column + 1], y[row + 1]},
                      period * vec2(column == 1, row == 1));
        }
    }
}

void add_triangle(DrawList& list, const SpritePatch& patch, std::array<UiVertex, 3> corners, float scale) {
    glsl::UiPrimitive primitive{.source = patch.texels, .kind = glsl::ui_triangle};
    for (size_t i = 0; i < 3; ++i) {
        const vec2 position = vec2(corners[i].position.x, corners[i].position.y) * scale;
        const vec2 held = glm::clamp(position, float(-ui_reach_px), float(ui_reach_px));
        primitive.points[i] = glm::floor(held * glsl::ui_subpixels + 0.5f) / glsl::ui_subpixels;
        primitive.texels[i] = vec2(corners[i].uv.x, corners[i].uv.y) * vec2(patch.texels.z, patch.texels.w);
        primitive.colors[i] = corners[i].color;
    }
    const auto [a, b, c] = primitive.points;
    const dvec2 ab = dvec2(b) - dvec2(a), ac = dvec2(c) - dvec2(a);
    const double area = ab.x * ac.y - ab.y * ac.x;
    if (area == 0) return;
    if (area < 0) {
        std::swap(primitive.points[1], primitive.points[2]);
        std::swap(primitive.texels[1], primitive.texels[2]);
        std::swap(primitive.colors[1], primitive.colors[2]);
    }
    primitive.bounds = pixels_in(glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c)));
    list.add(primitive, patch.source);
}

} // namespace hg::render
