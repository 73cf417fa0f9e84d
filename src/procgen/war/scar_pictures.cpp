#include "procgen/war/scar_pictures.h"

#include "core/color.h"
#include "procgen/canvas.h"

#include <algorithm>

namespace hg::procgen {
namespace {

using content::DecalKind, content::Image;

constexpr int picture_side = 256;

struct Paint {
    vec3 color;
    float opacity;
    float height; ///< In texels.
};

/// `paint(point, grain)` takes points from −1 to 1, and noise of deviation 1.
template <typename Painter> DecalKind make_kind(std::string name, const Field& noise, const Painter& paint) {
    const auto paints = make_grid(noise.size, [&](int x, int y) {
        return paint((vec2(x, y) + 0.5f) * (2.0f / picture_side) - 1.0f, noise.at(x, y));
    });
    Image normal =
        Canvas(picture_side, [&](int x, int y) { return Canvas::Texel{.height = paints.at(x, y).height}; }).normals(1);
    Image albedo = make_grid(
        noise.size, [&](int x, int y) { return encode_color(paints.at(x, y).color, paints.at(x, y).opacity); });
    for (size_t i = 0; i < normal.values.size(); ++i) normal.values[i].a = albedo.values[i].a;
    return {std::move(name), std::make_shared<Image>(std::move(albedo)), std::make_shared<Image>(std::move(normal))};
}

/// An octagon of stained slabs, over whose kerb the earth has drifted.
Paint paint_apron(vec2 point, float grain) {
    const vec2 side = glm::abs(point);
    const float reach = std::max({side.x, side.y, 0.68f * (side.x + side.y)}) / apron_share;
    const vec2 slab = glm::floor(point * 5.0f), within = glm::abs(point * 5.0f - slab - 0.5f);
    const float joint = ramp(0.44f, 0.49f, std::max(within.x, within.y));
    const float tone = Random(uint32_t(slab.x + 10 * slab.y + 60)).around(1, 0.2f) * ramp(0.1f, 0.95f, reach);
    return {hex_color(0x686459) * (0.3f + 0.7f * tone) * (1 - 0.5f * joint) * (1 + 0.09f * grain),
            ramp(1.05f, 0.85f, reach + 0.07f * grain), -joint};
}

/// Slabs of concrete, which repeat.
Paint paint_yard(vec2 point, float grain) {
    const vec2 slab = glm::floor(point * 2.0f), within = glm::abs(point * 2.0f - slab - 0.5f);
    const float joint = ramp(0.46f, 0.49f, std::max(within.x, within.y));
    const float tone = Random(uint32_t(slab.x + 4 * slab.y + 60)).around(1, 0.16f);
    return {hex_color(0x7E7C76) * tone * (1 - 0.45f * joint) * (1 + 0.08f * grain), 1, -joint};
}

Paint paint_dirt(vec2 point, float grain) {
    const float reach = std::cbrt(std::pow(std::abs(point.x), 3.0f) + std::pow(std::abs(point.y), 3.0f));
    return {hex_color(0x665E4C) * (1 + 0.1f * grain), ramp(0.92f, 0.55f, reach + 0.07f * grain) * ramp(1, 0.9f, reach),
            0.5f * grain};
}

/// Two dark troughs with the print of cleats, between lips of dry spoil.
Paint paint_ruts(vec2 point, float grain) {
    const float across = std::abs(std::abs(point.x) - 0.56f) + 0.018f * grain, rut = ramp(0.2f, 0.12f, across);
    const float cleat = ramp(-0.5f, 0.5f, std::sin(7 * pi * point.y)), lip = ramp(0.42f, 0.22f, across);
    return {glm::mix(hex_color(0x7C6E58), hex_color(0x362D24) * (1 - 0.35f * cleat), rut) * (1 + 0.12f * grain),
            std::max(rut * (0.75f + 0.25f * cleat), lip * ramp(-1, 1, grain)) * ramp(-1.7f, -0.5f, grain),
            12 * lip - rut * (20 + 3 * cleat) + 1.5f * grain};
}

/// Worn tar with painted lines, between verges of dust.
Paint paint_road(vec2 point, float grain) {
    const float across = std::abs(point.x), tar = ramp(0.74f, 0.68f, across + 0.015f * grain);
    const bool is_line = std::abs(across - 0.58f) < 0.022f || (across < 0.025f && std::abs(point.y) < 0.5f);
    const vec3 surface = hex_color(is_line ? 0xA8A290 : 0x43413F) * (1 + 0.2f * std::cos(20 * across) * across);
    return {glm::mix(hex_color(0x7A6A50), surface, tar) * (1 + 0.1f * grain), ramp(1, 0.78f, across + 0.04f * grain),
            2 * tar};
}

} // namespace

std::vector<DecalKind> paint_scars(uint32_t seed) {
    const Field noise = fractal_noise(picture_side, {16, 16}, 0.8f, seed);
    const auto rays = [&](vec2 point) { return sample_wrapped(noise, 128.0f + 45.0f * glm::normalize(point)); };
    const auto blast = [&](vec2 point, float grain) -> Paint {
        const float radius = glm::length(point), ragged = radius * (1 + 0.2f * rays(point)) + 0.13f * grain;
        return {hex_color(0x302D2B) * (1 + 0.3f * grain), ramp(0.68f, 0.42f, ragged) * ramp(1, 0.8f, radius), 0};
    };
    // Lumps of earth, as many as `share` asks for, each in its own shadow.
    const Cells cells({32, 32}, 1, seed);
    const auto strewn = [&](vec2 point, float share, Paint ground) -> Paint {
        const Cells::Hit cell = cells.at(0.5f * point + 0.5f);
        const float out = glm::length(cell.offset) / (0.3f + 0.16f * cell.trait(1));
        if (cell.trait(0) > 2 * share - 1 || out > 1.4f) return ground;
        return {out < 1 ? hex_color(0x6E604C) * (1 + 0.5f * cell.trait(2)) : hex_color(0x383028),
                std::max(ground.opacity, ramp(1.4f, 1, out)), ground.height + 3.5f * ramp(1.1f, 0.2f, out)};
    };
    // A charred bowl, a broken rim of pale subsoil, and rays of what was thrown out.
    const auto hole = [&](vec2 point, float grain) {
        const float radius = glm::length(point), ragged = radius * (1 + 0.035f * rays(point)) + 0.02f * grain;
        const float out = ragged / rim_share, thrown = radius * (1 + 0.2f * rays(point)) + 0.1f * grain;
        const float pale = ramp(0.55f, 0.9f, out) * ramp(1.35f, 1.1f, out + 0.12f * grain);
        return strewn(point, 0.9f * ramp(0.5f, 1, out) * ramp(0.95f, 0.45f, radius),
                      {glm::mix(hex_color(0x38332E), hex_color(0x7E6E56), pale) * (1 + 0.22f * grain),
                       ramp(0.72f, 0.52f, thrown) * ramp(1, 0.85f, radius),
                       30 * ramp(0.1f, 1.1f, out) + 16 * ramp(1.7f, 0.9f, out) + 1.4f * grain});
    };
    // It is so large that grain would blur, so the ground and the clods on its rim give it that.
    const auto bowl = [&](vec2 point, float /*grain*/) -> Paint {
        const float radius = glm::length(point), out = radius * (1 + 0.03f * rays(point)) / rim_share;
        const float pale = ramp(0.62f, 0.95f, out) * ramp(1.35f, 1.05f, out);
        const float streaks = ramp(0.95f, 0.45f, radius) * ramp(-0.6f, 0.9f, rays(point));
        return {glm::mix(hex_color(0x302C29), hex_color(0x84745A), pale),
                std::max({0.85f * ramp(0.9f, 0.65f, out), 0.55f * pale, 0.75f * streaks}), 0};
    };
    const auto clods = [&](vec2 point, float grain) {
        const float within = ramp(0.95f, 0.2f, glm::length(point) + 0.14f * grain) * ramp(1, 0.9f, glm::length(point));
        return strewn(point, 0.7f * within,
                      {hex_color(0x54483A), 0.75f * within * ramp(-0.2f, 0.3f, grain), 1.6f * grain});
    };
    std::vector kinds{make_kind("ruts", noise, paint_ruts), make_kind("apron", noise, paint_apron),
                      make_kind("road", noise, paint_road), make_kind("yard", noise, paint_yard),
                      make_kind("dirt", noise, paint_dirt), make_kind("blast", noise, blast),
                      make_kind("crater", noise, hole),     make_kind("clods", noise, clods),
                      make_kind("bowl", noise, bowl)};
    for (const Scar stain : {Dirt, Blast, Bowl}) kinds[stain].normal = nullptr; // The ground's own grain shows through.
    return kinds;
}

} // namespace hg::procgen
