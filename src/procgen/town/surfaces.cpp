#include "procgen/town/surfaces.h"

#include "core/color.h"
#include "procgen/canvas.h"

namespace hg::procgen::town {
namespace {

/// Rows of a crop, with a mean of one half.
content::DecalKind paint_furrows() {
    constexpr int side = 256, rows = 8;
    const Field grain = fractal_noise(side, ivec2(32), 0.95f, 1), patches = fractal_noise(side, {16, 2}, 0.6f, 2);
    const Canvas canvas(side, [&](int x, int y) {
        const float crop = ramp(-1, 0.1f, std::sin(2 * pi * rows * float(x) / side) + 0.3f * grain.at(x, y));
        const vec3 color = glm::mix(vec3(0.4f, 0.37f, 0.37f), vec3(0.54f), crop);
        return Canvas::Texel{color * (1 + 0.12f * grain.at(x, y) + 0.11f * patches.at(x, y)),
                             1.5f * crop + 0.4f * grain.at(x, y)};
    });
    const auto albedo = [&](int x, int y) { return encode_color(canvas.texels().at(x, y).color); };
    return {"furrows", std::make_shared<content::Image>(make_grid(ivec2(side), albedo)),
            std::make_shared<content::Image>(canvas.normals(0.5f))};
}

/// Trodden ground, with a mean of one half.
content::DecalKind paint_earth() {
    constexpr int side = 256;
    const Field grain = fractal_noise(side, ivec2(64), 0.9f, 3), patches = fractal_noise(side, ivec2(4), 0.75f, 4);
    const auto albedo = [&](int x, int y) {
        return encode_color(vec3(0.5f + 0.05f * grain.at(x, y) + 0.035f * patches.at(y, x)),
                            0.88f + 0.14f * patches.at(x, y));
    };
    return {"earth", std::make_shared<content::Image>(make_grid(ivec2(side), albedo))};
}

/// Six beds between paths, each with rows of its own crop. Its colours are its own.
content::DecalKind paint_garden() {
    constexpr int side = 128;
    constexpr std::array<uint32_t, 6> crops{0x70943C, 0x5C4834, 0x547C58, 0xB09C54, 0x486828, 0x88A048};
    const Field grain = fractal_noise(side, ivec2(32), 0.9f, 7);
    const auto albedo = [&](int x, int y) {
        const vec2 at = vec2(x, y) / float(side) * vec2(3, 2), within = glm::fract(at);
        const auto bed = size_t(at.x) + 3 * size_t(at.y);
        const float rows = std::sin(2 * pi * (bed % 2 == 0 ? 4 * within.x : 6 * within.y));
        const vec3 crop =
            glm::mix(hex_color(0x48382A), hex_color(crops[bed]), ramp(-0.6f, 0, rows + 0.4f * grain.at(x, y)));
        return encode_color((within.x < 0.12f || within.y < 0.08f ? hex_color(0x8C7854) : crop) *
                            (1 + 0.12f * grain.at(y, x)));
    };
    return {"garden", std::make_shared<content::Image>(make_grid(ivec2(side), albedo))};
}

/// Ruts that wander along v, with mud in them and ragged grass beside them. Its mean is one half.
content::DecalKind paint_track() {
    constexpr int side = 128;
    const Field grain = fractal_noise(side, {8, 16}, 0.8f, 8), sway = fractal_noise(side, {1, 2}, 0.4f, 9);
    const auto albedo = [&](int x, int y) {
        const float aside = std::abs(float(x) / side - 0.5f + 0.035f * sway.at(0, y)),
                    from_rut = std::abs(aside - 0.19f);
        const float mud =
            ramp(0.05f, 0.01f, from_rut) * ramp(-0.8f, 0.8f, sway.at(side / 2, y) + 0.4f * grain.at(x, y));
        return encode_color(vec3(0.55f + 0.05f * grain.at(y, x) - 0.3f * mud),
                            ramp(0.17f, 0.06f, from_rut + 0.04f * grain.at(x, y)));
    };
    return {"track", std::make_shared<content::Image>(make_grid(ivec2(side), albedo))};
}

/// Blotches and specks that leave most of the ground bare.
content::DecalKind paint_grime() {
    constexpr int side = 256;
    const Field specks = fractal_noise(side, ivec2(64), 0.9f, 5), blotches = fractal_noise(side, ivec2(4), 0.7f, 6);
    const auto albedo = [&](int x, int y) {
        return encode_color(vec3(0.5f + 0.08f * specks.at(y, x)),
                            ramp(-0.5f, 1.5f, blotches.at(x, y) + 0.45f * specks.at(x, y)));
    };
    return {"grime", std::make_shared<content::Image>(make_grid(ivec2(side), albedo))};
}

} // namespace

std::optional<Stuff> stuff_of(Cover cover) {
    if (cover == Cover::Flags) return Stuff::Flags;
    if (cover == Cover::Setts || cover == Cover::Inlay) return Stuff::Setts;
    return std::nullopt;
}

std::vector<content::DecalKind> paint_surfaces() {
    std::vector<content::DecalKind> kinds;
    const content::DecalKind earth = paint_earth();
    for (int index = 0; index <= int(Cover::Stain); ++index) {
        content::DecalKind& kind = kinds.emplace_back(earth);
        if (const std::optional<Stuff> stuff = stuff_of(Cover(index)))
            kind = {material_of(*stuff).name, material_of(*stuff).albedo, material_of(*stuff).normal};
        if (Cover(index) == Cover::Grime) kind = paint_grime();
        if (Cover(index) == Cover::Furrows) kind = paint_furrows();
        if (Cover(index) == Cover::Garden) kind = paint_garden();
        if (Cover(index) == Cover::Track) kind = paint_track();
    }
    return kinds;
}

} // namespace hg::procgen::town
