// A heightfield has no edges, and its paint stretches on a steep face. So each bed of rock that crops out of a cliff is
// a ribbon of faces and ledges along its contour, which marching squares find.
#include "procgen/canvas.h"
#include "procgen/rocks.h"
#include "procgen/town/kit.h"
#include "procgen/town/land.h"
#include "procgen/town/mountain.h"

#include <algorithm>
#include <array>
#include <cassert>

namespace hg::procgen::town {
namespace {

/// Both in cells of the heightfield. Each tile is one prop.
constexpr int tile_side = 128, square_side = 2;

constexpr float least_slope = 0.95f, full_slope = 1.4f, picture_repeat_m = 44;
constexpr vec3 turf_color(0.085f, 0.115f, 0.035f);

/// The beds dip steeply across the bands of cliff.
float tilted_level_m(vec2 point_m, float height_m) {
    return bed_level_m(point_m, height_m) + glm::dot(point_m - map_side_m / 2, {-0.27f, -0.12f});
}

/// The levels of the partings between beds, upwards. Runs of thin beds lie between massive ones.
std::vector<float> make_partings() {
    Random random(3);
    std::vector<float> levels_m{-map_side_m / 2};
    while (levels_m.back() < map_side_m / 2)
        levels_m.push_back(levels_m.back() +
                           (levels_m.size() % 3 == 0 ? random.between(11, 22) : random.between(3.5f, 8)));
    return levels_m;
}

/// A cut through one bed: up its face, and back along its ledge into the hill.
struct Section {
    vec3 foot, lip, back;
    vec3 foot_color, lip_color, ledge_color;
    bool shows = false;
};

class Quarry {
public:
    Quarry(const content::Map& map, const Noise& noise)
        : map_(map), land_(map.terrain), noise_(noise), partings_m_(make_partings()) {
        const auto cliff = std::ranges::find(map.layers, "cliff", &content::Layer::name);
        assert(cliff != map.layers.end());
        color_ = mean_color(*cliff->albedo) * cliff->tint;
    }

    /// Each stretch of a contour runs from left to right as seen from below.
    void draw_square(const Pen& pen, ivec2 first) const {
        if (land_.heights_m.at(first.x, first.y) < -4 ||
            glm::length(gradient(land_.heights_m, first.x + 1, first.y + 1)) < 0.6f * float(land_.cell_m) ||
            is_in_port(vec2(first) * float(land_.cell_m)))
            return;
        std::array<vec2, 4> corners_m;
        std::array<float, 4> levels_m;
        for (size_t i = 0; i < 4; ++i) {
            const ivec2 sample = first + square_side * ivec2(i == 1 || i == 2, i >= 2);
            corners_m[i] = vec2(sample) * float(land_.cell_m);
            levels_m[i] = tilted_level_m(corners_m[i], land_.heights_m.at(sample.x, sample.y));
        }
        const auto [lowest_m, highest_m] = std::ranges::minmax(levels_m);
        for (auto bed = size_t(std::ranges::upper_bound(partings_m_, lowest_m) - partings_m_.begin());
             partings_m_[bed] <= highest_m; ++bed) {
            const auto is_above = [&](size_t corner) { return levels_m[corner % 4] >= partings_m_[bed]; };
            const auto crossing = [&](size_t side) {
                const size_t from = side % 4, to = (side + 1) % 4;
                const float share = (partings_m_[bed] - levels_m[from]) / (levels_m[to] - levels_m[from]);
                return section_at(glm::mix(corners_m[from], corners_m[to], share), bed);
            };
            for (size_t side = 0; side < 4; ++side) {
                if (is_above(side) || !is_above(side + 1)) continue;
                size_t exit = side + 1;
                while (is_above(exit + 1)) ++exit;
                draw_stretch(pen, crossing(side), crossing(exit));
            }
        }
    }

private:
    /// That of the terrain's own rock there. The tide darkens it, and salt bleaches the sea cliffs above.
    vec3 rock_color(vec2 point_m, float height_m, size_t bed) const {
        const ivec2 texel(point_m / float(land_.cell_m));
        const vec3 stain = glm::mix(vec3(0.42f, 0.47f, 0.53f), vec3(1.05f, 1.04f, 1),
                                    ramp(-1.3f, 0.6f, noise_.rough(point_m / map_side_m, 95)));
        const float bleach = 0.5f + 0.95f * ramp(-3, 4, height_m) - 0.45f * ramp(30, 70, height_m);
        return Random(uint32_t(bed) + 99).vary(color_, 0.12f, 0.06f) * stain * bleach *
               vec3(map_.tint->clamped(texel.x, texel.y)) / 128.0f;
    }

    /// Where the slope eases, the bed sinks into it.
    Section section_at(vec2 point_m, size_t bed) const {
        const float thickness_m = partings_m_[bed + 1] - partings_m_[bed];
        const float foot_m = partings_m_[bed] - tilted_level_m(point_m, 0);
        const auto rise_m = [&](vec2 step) {
            return land_.height_at(point_m + step) - land_.height_at(point_m - step);
        };
        const vec2 in = glm::normalize(vec2(rise_m({3, 0}), rise_m({0, 3})) + 1e-4f), uv = point_m / map_side_m;
        const float reach_m = 1.5f + 0.5f * thickness_m, behind_m = land_.height_at(point_m + reach_m * in);
        const float bare = ramp(least_slope, full_slope, (behind_m - foot_m) / reach_m + foot_m / 900);

        // Joints run down through all beds, and part them into pillars.
        const ivec2 pillar(point_m / 11.0f);
        const float jut_m =
            Random(hash(uint32_t(pillar.x), uint32_t(pillar.y))).between(0, 2) + Random(uint32_t(bed)).around(0, 0.7f);
        const float top_m = std::min(
            foot_m + thickness_m + 0.09f * thickness_m * noise_.rough(uv + 0.1f * float(bed), 150), behind_m + 1);
        const float run_m = reach_m * std::min((top_m - foot_m) / std::max(behind_m - foot_m, 1.0f), 1.0f);
        const auto at = [&](float inward_m, float y) {
            return vec3(point_m.x, y, point_m.y) + inward_m * vec3(in.x, 0, in.y);
        };

        const vec3 color = rock_color(point_m + 0.5f * reach_m * in, foot_m, bed);
        const float grassy =
            ramp(-0.4f, 0.6f, noise_.rough(uv + 0.1f * float(bed), 60) + 1.5f - 1.5f * bare - foot_m / 400);
        const float parted = ramp(-0.9f, 0.9f, noise_.rough(uv - 0.1f * float(bed), 35));
        return {.foot = at(glm::mix(1.0f, -jut_m, bare), foot_m - 3),
                .lip = at(glm::mix(reach_m, 0.36f * run_m - jut_m, bare), top_m - 1.5f * (1 - bare)),
                .back = at(reach_m + 1.5f, std::min(top_m + 1.5f, behind_m - 0.3f)),
                .foot_color = color * (1 - 0.56f * parted),
                .lip_color = color * (1 + 0.2f * parted),
                .ledge_color = glm::mix(color, turf_color, grassy * ramp(3, 8, foot_m)),
                .shows = bare > 0};
    }

    static void draw_stretch(const Pen& pen, const Section& left, const Section& right) {
        if (!left.shows && !right.shows) return;
        draw_facet(pen, {left.foot, right.foot, right.lip, left.lip},
                   {left.foot_color, right.foot_color, right.lip_color, left.lip_color}, picture_repeat_m);
        draw_facet(pen, {left.lip, right.lip, right.back, left.back},
                   {left.ledge_color, right.ledge_color, 0.7f * right.ledge_color, 0.7f * left.ledge_color},
                   picture_repeat_m);
    }

    const content::Map& map_;
    const content::Heightfield& land_;
    const Noise& noise_;
    std::vector<float> partings_m_;
    vec3 color_;
};

} // namespace

void face_cliffs(content::Map& map, const Noise& noise) {
    const Quarry quarry(map, noise);
    const content::Material stone{.name = "cliff", .mask_factor = {0, 0.03f, 0, 0}, .roughness = 0.9f};
    const ivec2 tiles = map.terrain.cells() / tile_side;
    std::vector<std::pair<vec3, content::SharedModel>> faces(size_t(tiles.x) * size_t(tiles.y));
    for_each_texel(tiles, [&](int x, int y) {
        const ivec2 first = ivec2(x, y) * tile_side, middle = first + tile_side / 2;
        const vec2 middle_m = vec2(middle) * float(map.terrain.cell_m);
        const vec3 origin_m(middle_m.x, map.terrain.heights_m.at(middle.x, middle.y), middle_m.y);
        content::Model model = *build_model(stone, std::array{0.0f}, [&](const Pen& pen, int) {
            const Pen rock = pen.made_of(Matter::Stone).at(-origin_m);
            for (int row = 0; row < tile_side; row += square_side)
                for (int column = 0; column < tile_side; column += square_side)
                    quarry.draw_square(rock, first + ivec2(column, row));
        });
        if (model.levels[0].meshes.empty()) return;
        model.levels.push_back(largest_triangles(model.levels[0]));
        faces[size_t(y) * size_t(tiles.x) + size_t(x)] = {origin_m, std::make_shared<content::Model>(std::move(model))};
    });
    for (const auto& [origin_m, model] : faces) {
        if (!model) continue;
        map.props.push_back({uint32_t(map.prop_kinds.size()), origin_m});
        map.prop_kinds.push_back({stone.name, model});
    }
}

} // namespace hg::procgen::town
