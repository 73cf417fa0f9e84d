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
    }
    return kinds;
}

} // namespace hg::procgen::town
