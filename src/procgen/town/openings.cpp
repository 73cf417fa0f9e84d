// The sheet of windows and doors. Each is painted over the unit square, with v downwards.
#include "procgen/canvas.h"
#include "procgen/segment.h"
#include "procgen/town/stuff.h"

#include <array>

namespace hg::procgen::town {
namespace {

constexpr int side = 512;

struct Look {
    vec3 color{0};
    float height = 0;
    float glass = 0;
    float glow = 0;
};

/// How far the point is from the nearest border of a grid of panes, as a share of the whole.
vec2 from_bars(vec2 uv, ivec2 panes) {
    const vec2 within = glm::fract(uv * vec2(panes));
    return glm::min(within, 1.0f - within) / vec2(panes);
}

/// The wall's thickness shades the top and the sides.
float reveal(vec2 uv) {
    return (0.2f + 0.8f * ramp(0.02f, 0.2f, uv.y)) * (0.45f + 0.55f * ramp(0, 0.12f, std::min(uv.x, 1 - uv.x)));
}

enum class Dressing : uint8_t { Bare, Curtains, Blind, Ajar, Drapes };
constexpr uint32_t dressings = 5;

Look glazed(vec2 uv, ivec2 panes, vec2 bar, vec3 frame, Dressing dressing = Dressing::Bare) {
    const vec2 border = from_bars(uv, {1, 1}), inner = from_bars(uv, panes);
    const bool is_frame = border.x < 2.4f * bar.x || border.y < 2.4f * bar.y;
    if (!is_frame && dressing == Dressing::Ajar && uv.y > 0.52f) return {vec3(0.012f), -2, 0, 0.8f};
    if (is_frame || inner.x < bar.x || inner.y < bar.y) return {frame * reveal(uv), 2};

    const ivec2 pane(uv * vec2(panes));
    const float sheen =
        Random(hash(uint32_t(pane.x + 8 * pane.y), uint32_t(dressing))).between(0.4f, 1.6f) * (1.4f - uv.y);
    Look look{vec3(0.035f, 0.055f, 0.075f) * sheen * reveal(uv), 0, 1, 0.55f + 0.45f * uv.y};
    const bool is_curtain = dressing == Dressing::Curtains || dressing == Dressing::Drapes;
    if ((is_curtain && border.x < 0.4f - 0.24f * ramp(0, 0.7f, uv.y)) ||
        (dressing == Dressing::Blind && uv.y < 0.58f)) {
        const vec3 cloth = dressing == Dressing::Drapes ? vec3(0.16f, 0.04f, 0.03f) : vec3(0.34f, 0.29f, 0.21f);
        look.color = cloth * (1 + 0.25f * std::sin(90 * (is_curtain ? uv.x : uv.y))) * reveal(uv);
        look.glass = 0.4f;
        look.glow *= 0.55f;
    }
    return look;
}

Look door(vec2 uv) {
    if (uv.y < 0.2f) return glazed({uv.x, uv.y * 5}, {3, 1}, {0.02f, 0.05f}, vec3(0.7f));
    const vec2 inner = from_bars({uv.x, (uv.y - 0.2f) / 0.8f}, {2, 2});
    const float panel = ramp(0.05f, 0.08f, std::min(0.7f * inner.x, inner.y));
    return {vec3(0.78f - 0.2f * panel - 1.2f * panel * (1 - panel)) * reveal(uv), 2 - 2 * panel};
}

Look gate(vec2 uv) {
    const bool is_strap = std::abs(std::abs(uv.y - 0.55f) - 0.25f) < 0.015f || std::abs(uv.x - 0.5f) < 0.012f;
    const float plank = ramp(0, 0.015f, from_bars(uv, {8, 1}).x) * Random(uint32_t(uv.x * 8)).between(0.7f, 1);
    return {vec3(is_strap ? 0.08f : 0.25f + 0.55f * plank) * reveal(uv), 1.5f * plank};
}

Look clock(vec2 uv) {
    const vec2 p = 2.0f * uv - 1.0f;
    const auto on_hand = [&](vec2 tip) { return glm::distance(p, tip * share_along(p, tip)) < 0.05f; };
    const float radius = glm::length(p);
    const bool is_numeral = radius > 0.6f && radius < 0.78f && std::cos(12 * std::atan2(p.y, p.x)) > 0.6f;
    if (radius > 0.86f) return {{0.6f, 0.42f, 0.12f}, 2};
    return {is_numeral || on_hand({0.55f, -0.35f}) || on_hand({-0.35f, -0.25f}) ? vec3(0.03f) : vec3(0.78f)};
}

Look look_of(Opening opening, Dressing dressing, vec2 uv) {
    constexpr vec3 white(0.74f, 0.72f, 0.66f);
    switch (opening) {
    case Opening::Sash: return glazed(uv, {2, 3}, {0.03f, 0.015f}, white, dressing);
    case Opening::Casement: return glazed(uv, {2, 2}, {0.032f, 0.024f}, white, dressing);
    case Opening::Shopfront: return glazed(uv, {3, 2}, {0.014f, 0.014f}, vec3(0.2f, 0.15f, 0.1f));
    case Opening::Factory: return glazed(uv, {4, 6}, {0.016f, 0.008f}, vec3(0.3f, 0.33f, 0.3f));
    case Opening::Lancet: return glazed(uv, {3, 6}, {0.028f, 0.005f}, vec3(0.45f, 0.42f, 0.36f));
    case Opening::Door: return door(uv);
    case Opening::Gate: return gate(uv);
    case Opening::Clock: return clock(uv);
    }
    return {};
}

} // namespace

ivec2 cell_of(Opening opening, uint32_t variant) {
    const auto dressing = int(opening <= Opening::Casement ? variant % dressings : 0);
    if (dressing > 0) return {dressing - 1, 2 + int(opening)};
    return {int(opening) % opening_cells.x, int(opening) / opening_cells.x};
}

content::Material paint_openings() {
    const auto looks = make_grid(ivec2(side), [](int x, int y) {
        const vec2 at = (vec2(x, y) + 0.5f) / float(side) * vec2(opening_cells);
        const ivec2 cell(at);
        if (cell.y >= 2) return look_of(Opening(cell.y - 2), Dressing(cell.x + 1), glm::fract(at));
        return look_of(Opening(cell.y * opening_cells.x + cell.x), Dressing::Bare, glm::fract(at));
    });
    const auto picture = [&](auto texel) {
        return std::make_shared<content::Image>(
            make_grid(looks.size, [&](int x, int y) { return texel(looks.at(x, y)); }));
    };
    const Canvas relief(side, [&](int x, int y) { return Canvas::Texel{.height = looks.at(x, y).height}; });
    return {.name = "openings",
            .albedo = picture([](const Look& look) { return encode_color(look.color); }),
            .normal = std::make_shared<content::Image>(relief.normals(0.7f)),
            .mask = picture([](const Look& look) {
                return u8vec4(to_byte(look.glass), to_byte(0.1f + 0.9f * look.glass), to_byte(look.glow), 0);
            }),
            .albedo_factor = {vec3(1.25f), 1},
            .mask_factor = {0.7f, 0.7f, 1, 0},
            .roughness = 0.3f,
            .glows_at_night = true};
}

} // namespace hg::procgen::town
