#include "procgen/war/plating.h"

#include "procgen/canvas.h"

#include <array>
#include <span>
#include <utility>

namespace hg::procgen {
namespace {

using content::Image, content::Vertex;

// From the top: the panels, the same in team colour, the fittings and spots, the chipped edge, and the treads.
constexpr int sheet_side = 1024, band_height = 384, fitting_side = 128, fitting_count = int(Fitting::Tubes) + 1;
constexpr int fitting_top = 2 * band_height, edge_top = fitting_top + fitting_side, tread_top = 920, noise_side = 512;
constexpr float paint_tone = 0.45f, texels_per_m = 52, least_panel_m = 0.22f;

/// Team colour glows faintly, so that it still shows at night.
constexpr float team_glow = 0.1f;

/// Stands for the light that a machine's parts throw on one another, without which its shaded side is black.
constexpr float bounce_glow = 0.028f;

struct Area {
    ivec2 low, size;

    Area inset(int by) const { return {low + by, size - 2 * by}; }
    int depth_of(ivec2 point) const {
        const ivec2 inside = glm::min(point - low, low + size - 1 - point);
        return std::min(inside.x, inside.y);
    }
};

const std::vector<Area>& panels() {
    static const std::vector<Area> all = [] {
        const std::array<std::pair<int, std::vector<int>>, 4> rows{{{192, {64, 96, 128, 192, 224, 320}},
                                                                    {96, {32, 48, 64, 96, 128, 160, 208, 288}},
                                                                    {48, {24, 48, 72, 112, 160, 256, 352}},
                                                                    {24, {24, 40, 64, 96, 160, 256, 384}}}};
        std::vector<Area> areas;
        ivec2 low(0);
        for (const auto& [height, widths] : rows) {
            for (const int width : widths)
                areas.push_back({{std::exchange(low.x, low.x + width), low.y}, {width, height}});
            low = {0, low.y + height};
        }
        return areas;
    }();
    return all;
}

struct Texel {
    float tone = paint_tone;
    float height = 0;
    float paint = 1; ///< Less on bare metal, which takes no team colour.
    float dirt = 0;
    float gloss = 1;
};

/// A panel is one calm plane, with its top upwards. It shows patches of duller paint, chipped rims, and dirt that has
/// run down.
class PanelPainter {
public:
    content::Grid<Texel> band{{sheet_side, band_height}};
    Field chips = fractal_noise(noise_side, {64, 64}, 0.75f, 3);

    void draw_panel(const Area& panel) {
        if (panel.size.x > 150) draw_seam(panel, int(float(panel.size.x) * random_.between(0.3f, 0.7f)));
        if (std::min(panel.size.x, panel.size.y) >= 48 && random_.chance(0.7f)) draw_bolts(panel.inset(9));
        if (std::min(panel.size.x, panel.size.y) >= 96 && random_.chance(0.5f))
            draw_cover({panel.low + ivec2(vec2(panel.size) * (0.2f + 0.3f * random_.in_square())), {34, 22}});
        edit(panel, [&](Texel& texel, ivec2 point) {
            const float chip = wrapped(chips, point.x, point.y), stain = wrapped(stains_, point.x, point.y);
            const float depth = float(panel.depth_of(point)), down = float(point.y - panel.low.y) / float(panel.size.y);
            const float worn = std::max(ramp(-1.3f, -2.4f, depth + 2.2f * chip + stain),
                                        0.7f * ramp(-2.5f, -2.8f, chip + 0.6f * stain));
            const float run = ramp(0.2f, 1.7f, wrapped(streaks_, point.x, point.y)) * (1 - 0.7f * down);
            texel.dirt = std::min(0.8f * run + 0.7f * ramp(0.45f, 1.2f, down + 0.16f * stain + 0.05f * chip), 1.0f);
            texel.tone *= (1 + 0.12f * stain + 0.04f * chip) * glm::mix(0.68f, 1.05f, ramp(0, 15, depth + 3 * stain));
            const float patch = ramp(0.1f, 0.2f, wrapped(stains_, point.x + point.y / 2 + 200, point.y + 90));
            texel.tone = glm::mix(texel.tone * (1.1f - 0.36f * patch), 0.85f, worn);
            texel.gloss = glm::mix(1 - 0.7f * patch, 1.2f, worn);
            texel.paint = 1 - 0.7f * worn;
        });
    }

private:
    template <typename Change> void edit(const Area& area, const Change& change) {
        for (ivec2 point = area.low; point.y < area.low.y + area.size.y; ++point.y)
            for (point.x = area.low.x; point.x < area.low.x + area.size.x; ++point.x)
                change(band.at(point.x, point.y), point);
    }

    void draw_seam(const Area& panel, int at) {
        edit({panel.low, {at, panel.size.y}}, [&](Texel& texel, ivec2 point) {
            const bool is_seam = point.x >= panel.low.x + at - 2;
            texel.tone *= is_seam ? 0.4f : 0.88f;
            texel.height -= is_seam ? 1.2f : 0;
        });
    }

    void draw_cover(const Area& cover) {
        edit(cover, [&](Texel& texel, ivec2 point) {
            texel.tone *= cover.depth_of(point) < 1 ? 0.5f : 1.1f;
            texel.height += cover.depth_of(point) < 1 ? -0.6f : 1;
        });
    }

    void draw_bolts(const Area& area) {
        for (int i = 0, count = area.size.x / 36 + 1; i < 2 * (count + 1); ++i) {
            const ivec2 centre = area.low + ivec2(i / 2 * area.size.x / count, i % 2 * area.size.y);
            edit({centre - 1, ivec2(3)}, [&](Texel& texel, ivec2 point) {
                texel.height += point == centre ? 1.8f : 0.9f;
                texel.tone *= point == centre ? 1.3f : 0.65f;
            });
        }
    }

    Random random_{7};
    Field stains_ = fractal_noise(noise_side, {8, 8}, 0.6f, 1), streaks_ = fractal_noise(noise_side, {64, 4}, 0.6f, 2);
};

/// A rubber tyre, a dished disc with six holes, and a hub.
Texel wheel_texel(vec2 at) {
    const float radius = glm::length(at);
    const vec2 spoke = radius * direction(std::remainder(std::atan2(at.y, at.x), pi / 3));
    if (radius > 0.8f) return {0.16f, 6, 1, 0.5f, 0};
    if (radius > 0.7f) return {0.55f, 7};
    if (radius < 0.24f) return {0.7f, 9 - 90 * radius * radius};
    return {glm::distance(spoke, vec2(0.47f, 0)) < 0.11f ? 0.06f : 0.42f - 0.3f * radius, 7 * radius};
}

/// A toothed rim, a ring of bolts and a stepped cap, with grease between them.
Texel bearing_texel(vec2 at) {
    const float radius = glm::length(at), angle = std::atan2(at.y, at.x);
    const bool is_bolt = glm::distance(radius * direction(std::remainder(angle, pi / 7)), vec2(0.64f, 0)) < 0.045f;
    if (radius > 0.84f) return std::sin(26 * angle) > 0 ? Texel{0.55f, 6} : Texel{0.12f, 3};
    if (radius > 0.77f || std::abs(radius - 0.48f) < 0.04f) return {0.08f, 1};
    return {is_bolt ? 0.9f : radius < 0.3f ? 0.25f : 0.4f, is_bolt ? 8 : 9 - 8 * radius, 1, 0.5f + 0.5f * at.y};
}

Texel fitting_texel(Fitting fitting, vec2 at) {
    const float radius = glm::length(at), square = std::max(std::abs(at.x), std::abs(at.y));
    switch (fitting) {
    case Fitting::Grille: {
        const float slat = glm::fract(3.5f * at.y);
        if (square > 0.86f || std::abs(at.x) < 0.04f) return {0.5f, 5};
        return {slat < 0.5f ? 0.04f : 0.34f, 6 * slat};
    }
    case Fitting::Hatch:
        if (std::abs(at.x) < 0.3f && std::abs(at.y + 0.62f) < 0.2f) return {0.25f, 9};
        if (std::abs(at.x) < 0.25f && std::abs(at.y - 0.35f) < 0.05f) return {0.9f, 9};
        return {radius > 0.8f    ? 0.7f
                : radius > 0.68f ? 0.08f
                                 : paint_tone,
                radius > 0.68f ? 2 : 7 - 9 * radius * radius};
    case Fitting::Wheel: return wheel_texel(at);
    case Fitting::Bearing: return bearing_texel(at);
    case Fitting::Stripes: return {glm::fract(2.5f * at.x + 0.5f * at.y) < 0.5f ? 0.06f : 0.9f};
    case Fitting::Links: {
        const vec2 link = glm::abs(glm::fract(vec2(2, 1) * at) - 0.5f);
        const bool is_gap = link.x > 0.42f || link.y > 0.46f, is_cleat = link.x < 0.12f;
        return {is_gap ? 0.04f : is_cleat ? 0.7f : 0.36f, is_gap ? 0.0f : is_cleat ? 7.0f : 4.0f, 1, 0.9f};
    }
    case Fitting::Tubes: {
        const float bore = glm::length(glm::fract(1.5f * at + 0.5f) - 0.5f);
        return {bore < 0.14f ? 0.8f : bore < 0.33f ? 0.04f : bore < 0.42f ? 0.7f : 0.3f, bore < 0.33f ? 0.0f : 3.0f};
    }
    }
    return {};
}

/// Links of two staggered pads between end connectors, caked with earth.
Texel tread_texel(int x, int y, float noise) {
    const float across = (float(y) - (tread_top + sheet_side) / 2.0f) / 42;
    const float along = glm::fract(float(x) / 256 + (std::abs(across) > 0.76f ? 0.5f : 0.3f * across));
    const float pad = ramp(0.42f, 0.32f, std::abs(along - 0.5f)) * ramp(0.04f, 0.1f, std::abs(across)) *
                      ramp(0.02f, 0.06f, std::abs(std::abs(across) - 0.76f));
    const float cleat = pad * ramp(0.12f, 0.05f, std::abs(along - 0.4f)), earth = ramp(0.1f, 0.7f, noise);
    return {glm::mix(0.1f + 0.24f * pad + 0.4f * cleat, 0.5f, earth), 7 * (pad + cleat) + 2 * noise, 1, earth};
}

content::Grid<Texel> paint_sheet() {
    PanelPainter painter;
    for (const Area& panel : panels()) painter.draw_panel(panel);
    return make_grid(ivec2(sheet_side), [&](int x, int y) -> Texel {
        if (y < fitting_top) return painter.band.at(x, y % band_height);
        if (y >= tread_top) return tread_texel(x, y, wrapped(painter.chips, x / 4, y));
        if (y >= edge_top) return {glm::mix(paint_tone, 1.0f, ramp(0.2f, 0.7f, wrapped(painter.chips, x, y)))};
        if (x >= fitting_count * fitting_side) return {};
        return fitting_texel(Fitting(x / fitting_side),
                             (vec2(x % fitting_side, y - fitting_top) + 0.5f) / (fitting_side / 2.0f) - 1.0f);
    });
}

content::Material make_material() {
    const content::Grid<Texel> sheet = paint_sheet();
    const auto is_near = [](int x, int y, vec2 spot) {
        return glm::distance(vec2(x, y), spot * float(sheet_side)) < 6;
    };
    const auto albedo = [&](int x, int y) {
        const Texel& texel = sheet.at(x, y);
        const float tone = is_near(x, y, glow_spot) ? 1 : texel.tone;
        return encode_color(tone * glm::mix(vec3(1), vec3(0.62f, 0.47f, 0.32f), texel.dirt));
    };
    const auto normal = [&](int x, int y) {
        const vec3 lean(sheet.clamped(x - 1, y).height - sheet.clamped(x + 1, y).height,
                        sheet.clamped(x, y + 1).height - sheet.clamped(x, y - 1).height, 3);
        return u8vec4(glm::normalize(lean) * 127.5f + 128.0f, 255);
    };
    const auto mask = [&](int x, int y) {
        const Texel& texel = sheet.at(x, y);
        const bool is_team = y >= band_height && (y < fitting_top || is_near(x, y, team_spot));
        const float team = is_team ? texel.paint * (1 - 0.15f * texel.dirt) : 0;
        const uint8_t shine = to_byte(texel.tone * texel.gloss * (1 - 0.9f * texel.dirt) * (1 - 0.6f * team));
        return u8vec4(shine, shine, is_near(x, y, glow_spot) ? 255 : to_byte(glm::mix(bounce_glow, team_glow, team)),
                      to_byte(team));
    };
    const auto picture = [](const auto& texel) { return std::make_shared<Image>(make_grid(ivec2(sheet_side), texel)); };
    return {.name = "plating",
            .albedo = picture(albedo),
            .normal = picture(normal),
            .mask = picture(mask),
            .team_multiplies = true,
            .treads = true};
}

const Area& choose_panel(vec2 size_m, uint32_t seed) {
    const Area* best = nullptr;
    float least_cost = infinity;
    for (Random random(seed); const Area& panel : panels()) {
        const vec2 misfit = glm::log(vec2(panel.size) / (size_m * texels_per_m));
        const float cost =
            2 * std::abs(misfit.x - misfit.y) + 0.5f * std::abs(misfit.x + misfit.y) + 0.6f * random.unit();
        if (cost < least_cost) best = &panel, least_cost = cost;
    }
    return *best;
}

/// The panel's length lies along the polygon's longest side, or on a steep polygon along a level one.
void fit_panel(std::span<Vertex> corners) {
    const vec2 spot = corners[0].uv;
    if (spot != paint_spot && spot != team_spot) return;
    const size_t count = corners.size();
    const auto side = [&](size_t i) { return corners[(i + 1) % count].position - corners[i % count].position; };
    const auto worth = [&](size_t i) { return glm::length(side(i)) - 2 * std::abs(side(i).y); };
    size_t base = 0;
    for (size_t i = 1; i < count; ++i)
        if (worth(i) > worth(base) + 1e-3f) base = i;

    const vec3 along = glm::normalize(side(base)), beside = glm::cross(corners[0].normal, along);
    const vec3 across = beside.y > 0 ? -beside : beside;
    const auto flat = [&](vec3 point) { return vec2(glm::dot(point, along), glm::dot(point, across)); };
    vec2 low(infinity), high(-infinity);
    for (const Vertex& corner : corners) {
        low = glm::min(low, flat(corner.position));
        high = glm::max(high, flat(corner.position));
    }
    const vec2 size_m = high - low;
    if (std::min(size_m.x, size_m.y) < least_panel_m) return;

    // A face that is nearly a parallelogram takes the panel's rim on all its sides.
    constexpr std::array<vec2, 4> square{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    const bool is_even = count == 4 && glm::length(side(base) + side(base + 2)) < 0.3f * size_m.x &&
                         glm::length(side(base + 1) + side(base + 3)) < 0.5f * size_m.y;
    const Area& panel = choose_panel(size_m, hash(uint32_t(size_m.x * 23), uint32_t(size_m.y * 23)));
    const vec2 origin(panel.low + ivec2(0, spot == team_spot ? band_height : 0));
    const bool starts_on_top = glm::dot(side(base + 1), across) > 0;
    for (size_t i = 0; i < count; ++i) {
        const size_t corner = (i + 4 - base) % 4;
        const vec2 within =
            is_even ? square[starts_on_top ? corner : 3 - corner] : (flat(corners[i].position) - low) / size_m;
        corners[i].uv = (origin + 0.5f + within * vec2(panel.size - 1)) / float(sheet_side);
    }
}

} // namespace

vec2 fitting_uv(Fitting fitting, vec2 within) {
    const vec2 middle(int(fitting) * fitting_side + fitting_side / 2, fitting_top + fitting_side / 2);
    return (middle + within * (fitting_side / 2.0f - 1)) / float(sheet_side);
}

content::Material plating_material(Faction faction) {
    static const content::Material shared = make_material();
    content::Material material = shared;
    material.mask_factor = faction == Faction::Slabs ? vec4(0.35f, 0.13f, 1, 1) : vec4(0.5f, 0.12f, 1, 1);
    material.roughness = faction == Faction::Slabs ? 0.38f : 0.34f;
    return material;
}

void fit_panels(content::Mesh& mesh) {
    // A pen draws a polygon as a fan over vertices of its own.
    const std::vector<uint32_t>& indices = mesh.indices;
    for (size_t at = 0; at < indices.size();) {
        const uint32_t first = indices[at];
        uint32_t count = 2;
        while (at < indices.size() && indices[at] == first &&
               std::min(indices[at + 1], indices[at + 2]) == first + count - 1 &&
               std::max(indices[at + 1], indices[at + 2]) == first + count)
            ++count, at += 3;
        if (count > 2)
            fit_panel(std::span(mesh.vertices).subspan(first, count));
        else
            at += 3;
    }
    for (Vertex& vertex : mesh.vertices)
        if (vertex.uv == edge_spot) vertex.uv.x = glm::dot(vertex.position, vec3(0.013f, 0.017f, 0.01f));
}

} // namespace hg::procgen
