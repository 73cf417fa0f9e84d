#include "procgen/town/mountain.h"

#include "procgen/segment.h"
#include "procgen/town/plan.h"

#include <array>

namespace hg::procgen::town {
namespace {

/// A place on a crest, as x, z and height, and the earlier one that it is joined to.
struct Knot {
    vec3 top_m;
    size_t from;
};

/// The main crest runs from the summit to the east and to the west. Spurs follow, most of them towards the town.
constexpr std::array<Knot, 26> knots{{
    {{1510, 715, 254}, 0}, {{1595, 760, 190}, 0}, {{1680, 790, 222}, 1}, {{1780, 870, 140}, 2}, {{1880, 960, 100}, 3},
    {{1970, 1070, 50}, 4}, {{1415, 690, 222}, 0}, {{1290, 650, 118}, 6}, {{1170, 665, 128}, 7}, {{1070, 710, 176}, 8},
    {{930, 770, 118}, 9},  {{780, 900, 98}, 10},  {{670, 1040, 70}, 11}, {{1475, 805, 184}, 0}, {{1430, 890, 100}, 13},
    {{1335, 770, 140}, 6}, {{1270, 850, 96}, 15}, {{1660, 875, 160}, 2}, {{1625, 960, 90}, 17}, {{1080, 805, 126}, 9},
    {{1040, 900, 84}, 19}, {{900, 900, 90}, 10},  {{1590, 590, 160}, 0}, {{1660, 480, 80}, 22}, {{1790, 720, 120}, 2},
    {{1020, 590, 90}, 9},
}};

/// Levels of a band of hard rock, and of the soft ground to either side that gives up its slope to the cliff.
struct Band {
    float lowest_m, foot_m, top_m, highest_m;
};
constexpr std::array<Band, 2> bands{{{77, 122, 150, 160}, {160, 170, 210, 255}}};

/// How much steeper than the slope a hard bed stands.
constexpr float cliff_gain = 2.5f;

constexpr float lowest_scree_m = 85;

/// From −1 to 1: sharp ribs between round gullies, which run down the slope. Each cell of a jittered grid draws stripes
/// along it, as in Gabor noise, and so they fork and join where cells meet.
float ribs(vec2 point, vec2 uphill) {
    const vec2 across = 2 * pi * glm::normalize(vec2(-uphill.y, uphill.x));
    vec2 wave(1e-6f);
    for (int i = 0; i < 9; ++i) {
        const ivec2 cell = floor_to_int(point) + ivec2(i % 3, i / 3) - 1;
        const vec2 offset =
            point - vec2(cell) - 0.25f - 0.5f * Random(hash(uint32_t(cell.x), uint32_t(cell.y))).in_square();
        const float weight = 1.5f - glm::dot(offset, offset);
        if (weight > 0) wave += weight * weight * direction(glm::dot(offset, across));
    }
    return 1.2f - std::sqrt(2 - 2 * wave.x / (glm::length(wave) + 0.4f));
}

vec2 fall_at(const content::Heightfield& land, vec2 point) {
    const ivec2 sample = floor_to_int(point + 0.5f);
    return -gradient(land.heights_m, sample.x, sample.y) / float(land.cell_m);
}

/// Whether a gully leaves a cliff at that sample.
bool is_chute(const content::Heightfield& land, vec2 point) {
    const auto height_m = [&](vec2 at) {
        const ivec2 sample = floor_to_int(at + 0.5f);
        return land.heights_m.clamped(sample.x, sample.y);
    };
    const vec2 fall = fall_at(land, point);
    if (height_m(point) < lowest_scree_m || glm::length(fall) < 0.3f) return false;
    const vec2 down = 5.0f * glm::normalize(fall), aside = 1.6f * vec2(down.y, -down.x);
    return height_m(point - down) > height_m(point) + 15 && height_m(point + 2.0f * down) > height_m(point) - 24 &&
           height_m(point + aside) + height_m(point - aside) > 2 * height_m(point) + 6;
}

/// Each stone keeps to one side of the fall line, so that together they fan out.
void roll_stones(const content::Heightfield& land, vec2 chute, Random& random, Field& tracks) {
    const float reach = random.between(16, 40);
    for (int stone = 0; stone < 60; ++stone) {
        const float veer = random.around(0, 0.55f);
        vec2 point = chute, heading = fall_at(land, chute);
        for (int step = int(reach * random.between(0.5f, 1) * std::cos(veer)); step > 0; --step) {
            const vec2 fall = fall_at(land, point);
            heading = glm::normalize(heading + 0.15f * (fall + veer * vec2(fall.y, -fall.x)));
            point += heading + veer * vec2(heading.y, -heading.x);
            if (point != glm::clamp(point, vec2(0), vec2(land.cells()))) break;
            tracks.at(int(point.x), int(point.y)) += 1;
        }
    }
}

} // namespace

float ridges_m(const Noise& noise, vec2 point_m) {
    const vec2 uv = point_m / map_side_m;
    const vec2 warped_m = point_m + 9.0f * vec2(noise.smooth(uv, 23), noise.smooth(uv, 25));
    float highest_m = -infinity;
    for (const Knot& knot : std::span(knots).subspan(1)) {
        const vec3 from = knots[knot.from].top_m, along = knot.top_m - from;
        const vec3 crest = from + along * share_along(warped_m - vec2(from), vec2(along));
        const float aside_m = glm::distance(warped_m, vec2(crest));
        highest_m = std::max(highest_m, crest.z - 0.36f * aside_m - 0.55f * crest.z * aside_m / (aside_m + 150));
    }
    return highest_m;
}

void carve_gullies(content::Heightfield& land, float spacing_m, float depth_m) {
    const Field smooth = blur(land.heights_m, 1, Edge::Clamp);
    for_each_texel(smooth.size, [&](int x, int y) {
        const vec2 uphill = gradient(smooth, x, y) / float(land.cell_m);
        const float strength = ramp(0.15f, 0.8f, glm::length(uphill)) * ramp(4, 60, smooth.at(x, y));
        if (strength > 0)
            land.heights_m.at(x, y) += depth_m * strength * ribs(vec2(x, y) * float(land.cell_m) / spacing_m, uphill);
    });
}

float bed_level_m(vec2 point_m, float height_m) {
    return height_m - 0.05f * (point_m.x - knots[0].top_m.x) + 9 * std::sin(0.012f * point_m.x + 0.007f * point_m.y);
}

float terraced_m(const Noise& noise, vec2 point_m, float height_m) {
    const vec2 uv = point_m / map_side_m;
    const float level_m = bed_level_m(point_m, height_m) + 1.6f * noise.rough(uv, 70);
    for (size_t i = 0; i < bands.size(); ++i) {
        const Band& band = bands[i];
        if (level_m < band.lowest_m || level_m > band.highest_m) continue;
        const float middle_m = (band.foot_m + band.top_m) / 2, half_m = band.top_m - middle_m;
        const float end_m = std::abs((level_m < middle_m ? band.lowest_m : band.highest_m) - middle_m);
        const float apart_m = std::abs(level_m - middle_m), rim_m = half_m / cliff_gain;
        const float shift_m = (half_m - rim_m) * std::min(apart_m / rim_m, (end_m - apart_m) / (end_m - rim_m));
        const float unbroken = ramp(-1.7f, -0.2f, noise.smooth(uv + 0.1f * float(i), 14));
        return height_m + std::copysign(shift_m, level_m - middle_m) * unbroken;
    }
    return height_m;
}

Field shed_scree(content::Heightfield& land, Random random) {
    Field tracks(land.heights_m.size);
    for (int attempt = 0; attempt < 25'000; ++attempt) {
        const vec2 point = random.in_square() * vec2(land.cells());
        if (is_chute(land, point)) roll_stones(land, point, random, tracks);
    }
    Field shares = blur(tracks, 1, Edge::Clamp);
    const Field smooth_m = blur(land.heights_m, 3, Edge::Clamp);
    for_each_texel(shares.size, [&](int x, int y) {
        float &share = shares.at(x, y), &height_m = land.heights_m.at(x, y);
        share = ramp(0.5f, 2.2f, share);
        height_m += share * std::max(smooth_m.at(x, y) + 0.5f - height_m, 0.0f);
    });
    return shares;
}

} // namespace hg::procgen::town
