#include "procgen/skin.h"

#include "procgen/random.h"
#include "procgen/segment.h"

#include <algorithm>

namespace hg::procgen {
namespace {

/// Like an artist's, these colours are mixed in sRGB.
vec3 rgb(uint32_t hex) {
    return vec3(hex >> 16, hex >> 8 & 255, hex & 255) / 255.0f;
}

const vec3 ink = rgb(0x07090C);
const vec2 towards_light = glm::normalize(vec2(-0.45f, -0.9f));

/// One texel's coats of paint.
struct Paint {
    vec4 premultiplied{0};

    /// `depth_px` is how far the texel's centre lies inside the coat's edge.
    void coat(float depth_px, vec3 color, float opacity = 1) {
        premultiplied = glm::mix(premultiplied, vec4(color, 1), opacity * glm::clamp(depth_px + 0.5f, 0.0f, 1.0f));
    }
};

content::Image paint_image(ivec2 size, const std::function<void(Paint&, vec2)>& painter) {
    content::Image image(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            Paint paint;
            painter(paint, vec2(x, y) + 0.5f);
            const vec4 sum = paint.premultiplied;
            if (sum.a > 0) image.at(x, y) = glm::clamp(vec4(vec3(sum) / sum.a, sum.a), 0.0f, 1.0f) * 255.0f + 0.5f;
        }
    }
    return image;
}

/// From −1 where the nearest edge of the shape faces away from the light to 1 where it faces it.
float edge_light(const auto& depth, vec2 at, float step) {
    return (depth(at - towards_light * step) - depth(at + towards_light * step)) / (2 * step);
}

vec3 brass(float light) {
    return light < 0 ? glm::mix(rgb(0x9A7840), rgb(0x5E4622), -light) : glm::mix(rgb(0x9A7840), rgb(0xE8CC8C), light);
}

/// A rectangle with cut corners that fills a sprite.
struct Plate {
    float scale;
    ivec2 size;
    float chamfer_px;

    Plate(float px_per_unit, vec2 size_units, float chamfer_units)
        : scale(px_per_unit), size(glm::max(glm::round(size_units * scale), 3.0f)), chamfer_px(px(chamfer_units)) {}

    /// Whole pixels, so that every trim is sharp.
    float px(float units) const { return std::max(std::round(units * scale), 1.0f); }
    vec2 from_corner(vec2 at) const { return glm::min(at, vec2(size) - at); }

    float operator()(vec2 at) const {
        const vec2 gap = from_corner(at);
        return std::min({gap.x, gap.y, (gap.x + gap.y - chamfer_px) / std::numbers::sqrt2_v<float>});
    }
};

struct ButtonColors {
    uint32_t top, bottom, trim;
    float relief;
};

constexpr std::array<ButtonColors, 4> button_colors{{
    {0x46566A, 0x222C38, 0x8C7446, 1},
    {0x5C7590, 0x2E3F52, 0xE0BC70, 1},
    {0x161D26, 0x2C3A4A, 0xF0CE82, -0.6f},
    {0x292D32, 0x1E2125, 0x484B4E, 0.3f},
}};

float circle(vec2 at, vec2 centre, float radius) {
    return radius - glm::distance(at, centre);
}

float polygon(vec2 at, std::initializer_list<vec2> corners) {
    float gap = infinity;
    bool inside = false;
    vec2 from = *std::prev(corners.end());
    for (const vec2 to : corners) {
        const vec2 along = to - from, offset = at - from;
        const float share = share_along(offset, along);
        gap = std::min(gap, glm::length(offset - along * share));
        if ((from.y > at.y) != (to.y > at.y) && offset.x < along.x * offset.y / along.y) inside = !inside;
        from = to;
    }
    return inside ? gap : -gap;
}

/// Paints one texel of an icon, which spans −1 to 1 with y down.
struct Icon {
    Paint& paint;
    vec2 at;
    float px_per_unit;

    /// A bevelled shape with a dark outline.
    void solid(uint32_t top, uint32_t bottom, const std::function<float(vec2)>& depth, float outline = 0.07f) const {
        const float inside = depth(at);
        paint.coat((inside + outline) * px_per_unit, ink, 0.9f);
        const float bevel = (1 - glm::smoothstep(0.04f, 0.13f, inside)) * edge_light(depth, at, 0.02f);
        const vec3 body = glm::mix(rgb(top), rgb(bottom), glm::clamp(0.5f + 0.55f * at.y + 0.2f * at.x, 0.0f, 1.0f));
        paint.coat(inside * px_per_unit, glm::mix(body, vec3(bevel > 0 ? 1 : 0), 0.4f * std::abs(bevel)));
    }
    void facet(uint32_t top, uint32_t bottom, std::initializer_list<vec2> corners, float outline = 0.07f) const {
        solid(top, bottom, [&](vec2 p) { return polygon(p, corners); }, outline);
    }
    void disc(uint32_t top, uint32_t bottom, vec2 centre, float radius, float outline = 0.07f) const {
        solid(top, bottom, [&](vec2 p) { return circle(p, centre, radius); }, outline);
    }
};

void paint_gold(const Icon& icon) {
    for (const vec2 centre : {vec2(0.27f, -0.24f), vec2(-0.24f, 0.24f)}) {
        icon.disc(0xFFE488, 0xC8861C, centre, 0.62f);
        icon.paint.coat(circle(icon.at, centre, 0.42f) * icon.px_per_unit, rgb(0xA86A10), 0.55f);
        const vec2 x(0.2f, 0), y(0, 0.3f);
        icon.facet(0xFFF0B0, 0xF0BC48, {centre - x, centre - y, centre + x, centre + y}, 0);
    }
}

void paint_metal(const Icon& icon) {
    for (const vec2 c : {vec2(-0.45f, 0.36f), vec2(0.45f, 0.36f), vec2(0, -0.3f)}) {
        icon.facet(0xE4EEF6, 0x6C8094,
                   {c + vec2(-0.3f, -0.3f), c + vec2(0.3f, -0.3f), c + vec2(0.45f, 0.3f), c + vec2(-0.45f, 0.3f)});
    }
}

void paint_wood(const Icon& icon) {
    for (const vec2 centre : {vec2(-0.45f, 0.38f), vec2(0.45f, 0.38f), vec2(0, -0.38f)}) {
        icon.disc(0x94602E, 0x5A3618, centre, 0.44f);
        const float gap = glm::distance(icon.at, centre), ring = 0.5f + 0.5f * std::cos(gap * 36);
        icon.paint.coat((0.32f - gap) * icon.px_per_unit, glm::mix(rgb(0xEAC48C), rgb(0xB8864C), ring));
    }
}

void paint_person(const Icon& icon, vec2 neck, float size, uint32_t top, uint32_t bottom) {
    icon.solid(top, bottom, [&](vec2 p) {
        return std::min(circle(p, neck + vec2(0, 0.66f * size), 0.62f * size), neck.y + 0.8f * size - p.y);
    });
    icon.disc(top, bottom, neck - vec2(0, 0.33f * size), 0.35f * size);
}

void paint_shield(const Icon& icon) {
    const auto depth = [](vec2 p) {
        const vec2 half(std::abs(p.x), p.y);
        const float side = half.y < -0.25f ? 0.72f - half.x : circle(half, {-0.55f, -0.25f}, 1.27f);
        return std::min(side, (half.y + 0.88f - 0.3f * half.x) * 0.96f);
    };
    icon.solid(0xF0F4F8, 0x8494A4, depth);
    icon.paint.coat((depth(icon.at) - 0.16f) * icon.px_per_unit,
                    rgb(icon.at.x < 0 ? 0x4C8CDC : 0x2C60AC) * (1 - 0.25f * icon.at.y));
}

} // namespace

SkinFrame paint_panel(float scale) {
    const Plate plate(scale, vec2(104), 7);
    const float line = plate.px(1), trim_end = line + plate.px(2), band_end = trim_end + line + plate.px(3);
    Random random(1);
    const auto painter = [&](Paint& paint, vec2 at) {
        const float depth = plate(at), light = edge_light(plate, at, 0.5f), grain = random.around(0, 0.007f);
        paint.coat(depth, ink);
        paint.coat(depth - line, brass(light * 0.8f - (depth > (line + trim_end) / 2 ? 0.35f : 0)));
        paint.coat(depth - trim_end, ink);
        paint.coat(depth - trim_end - line, rgb(0x323D4A) * (1 + 0.22f * light) + grain);
        paint.coat(depth - band_end,
                   rgb(0x1B232D) * (0.5f + 0.5f * glm::smoothstep(0.0f, 9 * scale, depth - band_end)) + grain);

        // A riveted gusset braces each corner.
        const vec2 corner = plate.from_corner(at);
        const float gusset = std::min(depth - line, (plate.px(18) - corner.x - corner.y) * 0.707f);
        paint.coat(std::min(gusset + line, depth), ink);
        paint.coat(gusset, brass(depth < trim_end ? light * 0.8f : 0.25f - 0.5f * at.y / float(plate.size.y)));
        const auto rivet = [&](vec2 p) { return circle(plate.from_corner(p), vec2(6.6f * scale), 1.4f * scale); };
        paint.coat(rivet(at) + 0.6f * scale, ink, 0.6f);
        paint.coat(rivet(at), brass(0.5f + 0.5f * edge_light(rivet, at, 0.5f)));
    };
    return {paint_image(plate.size, painter), int(plate.px(20))};
}

SkinFrame paint_inset(float scale) {
    const Plate plate(scale, vec2(16), 2);
    const auto painter = [&](Paint& paint, vec2 at) {
        const float depth = plate(at);
        paint.coat(depth, rgb(0x35414F) * (1 - 0.4f * edge_light(plate, at, 0.5f)));
        paint.coat(depth - plate.px(1), glm::mix(ink * 0.5f, rgb(0x0E131A), glm::smoothstep(scale, 4 * scale, depth)));
    };
    return {paint_image(plate.size, painter), int(plate.px(5))};
}

SkinFrame paint_button(ButtonState state, float scale) {
    const ButtonColors& colors = button_colors.at(size_t(state));
    const Plate plate(scale, {24, 40}, 4);
    const float line = plate.px(1);
    const auto painter = [&](Paint& paint, vec2 at) {
        const float depth = plate(at), light = edge_light(plate, at, 0.5f) * colors.relief;
        const vec3 body = glm::mix(rgb(colors.top), rgb(colors.bottom), at.y / float(plate.size.y));
        paint.coat(depth, ink);
        paint.coat(depth - line, rgb(colors.trim) * (1 + 0.25f * light));
        paint.coat(depth - 2 * line, body * (1 + 0.45f * light));
        paint.coat(depth - 3 * line, body);
    };
    return {paint_image(plate.size, painter), int(plate.px(7))};
}

SkinFrame paint_bar(float scale) {
    const Plate plate(scale, {12, 12}, 1);
    const auto painter = [&](Paint& paint, vec2 at) {
        const float down = at.y / float(plate.size.y), shade = down < 0.45f ? 1 - 0.25f * down : 0.88f - 0.3f * down;
        paint.coat(plate(at), vec3(shade));
    };
    return {paint_image(plate.size, painter), int(plate.px(2))};
}

content::Image paint_icon(SkinIcon icon, int side) {
    return paint_image(ivec2(side), [&](Paint& paint, vec2 texel) {
        const float half = float(side) / 2;
        const Icon brush{paint, texel / half - 1.0f, half};
        switch (icon) {
        case SkinIcon::Gold: return paint_gold(brush);
        case SkinIcon::Metal: return paint_metal(brush);
        case SkinIcon::Wood: return paint_wood(brush);
        case SkinIcon::Shield: return paint_shield(brush);
        case SkinIcon::Energy:
            return brush.facet(0xB8F4FF, 0x1C9CF0,
                               {{-0.12f, -0.88f},
                                {0.5f, -0.88f},
                                {0.17f, -0.22f},
                                {0.62f, -0.22f},
                                {-0.3f, 0.9f},
                                {-0.08f, 0.16f},
                                {-0.56f, 0.16f}});
        case SkinIcon::People:
            paint_person(brush, {0.4f, -0.1f}, 0.8f, 0xA8B4A0, 0x5C6C58);
            return paint_person(brush, {-0.25f, 0.02f}, 1, 0xFAEED0, 0xB8A47C);
        }
    });
}

} // namespace hg::procgen
