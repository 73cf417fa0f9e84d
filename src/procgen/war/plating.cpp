#include "procgen/war/plating.h"

#include "procgen/canvas.h"

#include <array>
#include <span>
#include <utility>

namespace hg::procgen {
namespace {

using content::Image, content::Vertex;

// From the top: the panels, the same in team colour, the spots, and the treads.
constexpr int sheet_side = 1024, band_height = 384, tread_top = 920;
constexpr float paint_tone = 0.64f, texels_per_m = 60, least_panel_m = 0.2f;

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
        const std::array<std::pair<int, std::vector<int>>, 4> rows{{{192, {192, 192, 256, 384}},
                                                                    {96, {96, 96, 96, 128, 160, 192, 256}},
                                                                    {48, {48, 48, 64, 96, 96, 144, 208, 320}},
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
    float paint = 1; ///< Zero on bare metal, which takes no team colour.
};

class PanelPainter {
public:
    content::Grid<Texel> band{{sheet_side, band_height}};

    void draw_panel(const Area& panel) {
        const int rim = panel.size.y >= 96 ? 7 : 4;
        if (panel.size.y > 24) draw_plates(panel.inset(rim), 0);
        edit(panel, [&](Texel& texel, ivec2 point) {
            const float chip = chips_.at(point.x, point.y);
            const float worn = std::max(ramp(4, 1, float(panel.depth_of(point)) + 2.6f * chip), ramp(-1.7f, -2, chip));
            texel = {glm::mix(texel.tone, 1.0f, 0.9f * worn), texel.height, texel.paint * (1 - 0.5f * worn)};
        });
    }

private:
    template <typename Change> void edit(const Area& area, const Change& change) {
        for (ivec2 point = area.low; point.y < area.low.y + area.size.y; ++point.y)
            for (point.x = area.low.x; point.x < area.low.x + area.size.x; ++point.x)
                change(band.at(point.x, point.y), point);
    }

    /// With a dark seam around it, and its corners cut.
    void draw_plate(const Area& plate, float rise, float tone) {
        const int cut = std::min(plate.size.x, plate.size.y) / 7;
        edit(plate, [&](Texel& texel, ivec2 point) {
            const ivec2 inside = glm::min(point - plate.low, plate.low + plate.size - 1 - point);
            const float depth = std::min(float(plate.depth_of(point)), 0.7f * float(inside.x + inside.y - cut));
            if (depth < 0) return;
            texel.height += depth < 1.2f ? -1.2f : rise * ramp(1, 4, depth);
            texel.tone *= depth < 2.2f ? 0.25f : depth < 4 ? 1.3f : tone;
        });
    }

    void draw_bolts(const Area& area) {
        for (int i = 0, count = area.size.x / 22 + 1; i < 2 * (count + 1); ++i) {
            const ivec2 centre = area.low + ivec2(i / 2 * area.size.x / count, i % 2 * area.size.y);
            edit({centre - 1, ivec2(3)}, [&](Texel& texel, ivec2 point) {
                texel.height += point == centre ? 1.6f : 0.7f;
                texel.tone *= point == centre ? 1.2f : 0.7f;
            });
        }
    }

    void draw_vent(const Area& area) {
        edit(area, [&](Texel& texel, ivec2 point) {
            const int slat = (point.x - area.low.x) % 6;
            texel = {slat < 3 ? 0.1f : 0.5f, texel.height - 2 + 0.5f * float(slat), 0};
        });
    }

    /// Warning stripes, or a stencil of bars that passes for lettering.
    void draw_marking(const Area& area, bool is_striped) {
        const uint32_t letters = random_.bits();
        edit({area.low, glm::min(area.size, {40, 9})}, [&](Texel& texel, ivec2 point) {
            const ivec2 at = point - area.low;
            if (is_striped) texel = {(at.x + at.y) % 10 < 5 ? 0.16f : 1, texel.height, 0};
            if (!is_striped && at.x % 8 < 6 && (hash(letters, uint32_t(at.x / 2 * 4 + at.y / 3)) & 3) != 0)
                texel = {1, texel.height, 0};
        });
    }

    void draw_plates(const Area& area, int depth) {
        const int axis = area.size.x >= area.size.y ? 0 : 1;
        if (area.size[axis] > 62 + 22 * depth + int(random_.below(40))) {
            Area first = area, second = area;
            first.size[axis] = int(float(area.size[axis]) * random_.between(0.3f, 0.7f));
            second.low[axis] += first.size[axis];
            second.size[axis] -= first.size[axis];
            draw_plates(first, depth + 1);
            draw_plates(second, depth + 1);
            return;
        }
        const float rise = random_.between(0.5f, 2);
        draw_plate(area, rise, random_.chance(0.28f) ? 0.55f : random_.between(0.82f, 1.15f));
        if (std::min(area.size.x, area.size.y) < 30) return;
        const uint32_t fitting = random_.below(8);
        const Area inner = area.inset(std::min(area.size.x, area.size.y) / 4);
        if (fitting == 0) draw_vent(inner);
        if (fitting == 1 || fitting == 2) draw_plate(inner, -1.5f, 0.85f);
        if (fitting == 3 || fitting == 4) draw_marking(area.inset(9), fitting == 3);
        if (fitting == 2 || fitting > 5) draw_bolts(area.inset(8));
    }

    Random random_{7};
    Field chips_ = fractal_noise(sheet_side, {64, 64}, 0.8f, 3);
};

content::Material make_material() {
    PanelPainter painter;
    for (const Area& panel : panels()) painter.draw_panel(panel);
    const Field grime = fractal_noise(sheet_side, {32, 16}, 0.7f, 1);
    const auto is_near = [](int x, int y, vec2 spot) {
        return glm::distance(vec2(x, y), spot * float(sheet_side)) < 6;
    };
    const auto texel_at = [&](int x, int y) -> Texel {
        if (y < 2 * band_height) return painter.band.clamped(x, y % band_height);
        if (y >= tread_top) return {x % 256 < 80 ? 0.2f : 1, 0, 0};
        return {is_near(x, y, glow_spot) ? 1 : paint_tone};
    };
    const auto dirt_at = [&](int x, int y) { return y < 2 * band_height ? ramp(-0.3f, 1.3f, grime.at(x, y)) : 0; };

    const auto albedo = [&](int x, int y) {
        return encode_color(texel_at(x, y).tone * glm::mix(vec3(1), vec3(0.5f, 0.4f, 0.29f), dirt_at(x, y)));
    };
    const auto normal = [&](int x, int y) {
        const vec3 lean(texel_at(x - 1, y).height - texel_at(x + 1, y).height,
                        texel_at(x, y + 1).height - texel_at(x, y - 1).height, 3);
        return u8vec4(glm::normalize(lean) * 127.5f + 128.0f, 255);
    };
    const auto mask = [&](int x, int y) {
        const Texel texel = texel_at(x, y);
        const float shine = y >= tread_top ? 0.3f : std::pow(texel.tone, 3.0f) * (1 - 0.9f * dirt_at(x, y));
        const bool is_team = y >= band_height && (y < 2 * band_height || is_near(x, y, team_spot));
        return u8vec4(to_byte(shine), to_byte(shine), is_near(x, y, glow_spot) ? 255 : 0,
                      is_team ? to_byte(texel.paint * (1 - 0.28f * dirt_at(x, y))) : 0);
    };
    const auto picture = [](const auto& texel) { return std::make_shared<Image>(make_grid(ivec2(sheet_side), texel)); };
    return {.name = "plating",
            .albedo = picture(albedo),
            .normal = picture(normal),
            .mask = picture(mask),
            .mask_factor = {0.14f, 0.2f, 1, 1},
            .roughness = 0.62f,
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

/// The panel's length lies along the polygon's longest side.
void fit_panel(std::span<Vertex> corners) {
    const vec2 spot = corners[0].uv;
    if (spot != paint_spot && spot != team_spot) return;
    const size_t count = corners.size();
    const auto side = [&](size_t i) { return corners[(i + 1) % count].position - corners[i % count].position; };
    size_t longest = 0;
    for (size_t i = 1; i < count; ++i)
        if (glm::length(side(i)) > 1.001f * glm::length(side(longest))) longest = i;

    const vec3 along = glm::normalize(side(longest)), across = glm::cross(corners[0].normal, along);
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
    const bool is_even = count == 4 && glm::length(side(longest) + side(longest + 2)) < 0.3f * size_m.x &&
                         glm::length(side(longest + 1) + side(longest + 3)) < 0.5f * size_m.y;
    const Area& panel = choose_panel(size_m, hash(uint32_t(size_m.x * 23), uint32_t(size_m.y * 23)));
    const vec2 origin(panel.low + ivec2(0, spot == team_spot ? band_height : 0));
    for (size_t i = 0; i < count; ++i) {
        const vec2 within = is_even ? square[(i + 4 - longest) % 4] : (flat(corners[i].position) - low) / size_m;
        corners[i].uv = (origin + 0.5f + within * vec2(panel.size - 1)) / float(sheet_side);
    }
}

} // namespace

const content::Material& plating_material() {
    static const content::Material material = make_material();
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
}

} // namespace hg::procgen
