#include "procgen/canvas.h"

#include "core/color.h"

#include <array>

namespace hg::procgen {

void Canvas::cover(int x, int y, const Texel& paint, float coverage) {
    Texel& texel = wrapped(texels_, x, y);
    if (paint.height < texel.height) return;
    coverage = std::min(coverage, 1.0f);
    texel = {glm::mix(texel.color, paint.color, coverage), glm::mix(texel.height, paint.height, coverage)};
}

void Canvas::stroke(const Tip& from, const Tip& to) {
    const float reach = std::max(from.radius, to.radius) + 0.5f;
    const ivec2 low = floor_to_int(glm::min(from.position, to.position) - reach) + 1;
    const ivec2 high = floor_to_int(glm::max(from.position, to.position) + reach);
    const vec2 along = to.position - from.position, gauge = along / (glm::dot(along, along) + 1e-6f);
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x) {
            const vec2 offset = vec2(x, y) - from.position;
            const float t = std::min(std::max(glm::dot(offset, gauge), 0.0f), 1.0f);
            const vec2 across = offset - along * t;
            if (glm::dot(across, across) > reach * reach) continue;
            const float inside = glm::mix(from.radius, to.radius, t) + 0.5f - glm::length(across);
            if (inside <= 0) continue;
            cover(x, y, {glm::mix(from.color, to.color, t), glm::mix(from.height, to.height, t) + 0.4f * inside},
                  inside);
        }
}

void Canvas::stone(vec2 centre, float radius, vec3 color, Random& random) {
    std::array<vec2, 6> faces;
    vec2 facing = direction(random.angle());
    for (vec2& face : faces) {
        face = facing / random.between(0.55f, 1);
        facing = glm::mat2(0.5f, 0.866f, -0.866f, 0.5f) * facing;
    }
    const vec2 tilt = (random.in_square() - 0.5f) * 0.7f;
    const float base = std::min(height_at(centre), height_at(centre + radius)) * 0.9f;
    const ivec2 low = floor_to_int(centre - radius * 1.15f), high = floor_to_int(centre + radius * 1.15f) + 1;
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x) {
            const vec2 offset = vec2(x, y) - centre;
            float outward = 0;
            for (const vec2 face : faces) outward = std::max(outward, glm::dot(offset, face));
            const float inside = radius + 0.5f - outward;
            if (inside <= 0) continue;
            const float top = std::min(inside * 0.9f, 0.45f * radius + glm::dot(offset, tilt) + 0.1f * inside);
            cover(x, y, {color * random.around(1, 0.12f), base + 0.2f * radius + top}, inside);
        }
}

Field Canvas::occlusion(float strength) const {
    const Field heights = make_grid(texels_.size, [&](int x, int y) { return texels_.at(x, y).height; });
    const Field near = blur(heights, 2, Edge::Wrap), far = blur(near, 8, Edge::Wrap);
    return make_grid(texels_.size, [&](int x, int y) {
        const float depth = 0.6f * near.at(x, y) + 0.25f * far.at(x, y) - 0.85f * heights.at(x, y);
        return depth > 0 ? 1 / (1 + strength * depth) : 1 + std::min(-0.3f * strength * depth, 0.25f);
    });
}

content::Image Canvas::normals(float relief) const {
    return make_grid(texels_.size, [&](int x, int y) {
        const auto height = [&](int east, int south) { return wrapped(texels_, x + east, y + south).height; };
        const vec3 normal =
            glm::normalize(vec3(height(-1, 0) - height(1, 0), height(0, 1) - height(0, -1), 2 / relief));
        return u8vec4(normal * 127.5f + 128.0f, 255);
    });
}

u8vec4 encode_color(vec3 linear, float alpha) {
    return {srgb8_from_linear(linear.r), srgb8_from_linear(linear.g), srgb8_from_linear(linear.b), to_byte(alpha)};
}

vec3 decode_color(u8vec4 texel) {
    return {linear_from_srgb8(texel.r), linear_from_srgb8(texel.g), linear_from_srgb8(texel.b)};
}

vec3 mean_color(const content::Image& image) {
    dvec3 sum(0);
    for (const u8vec4 texel : image.values) sum += decode_color(texel);
    return sum / double(image.values.size());
}

} // namespace hg::procgen
