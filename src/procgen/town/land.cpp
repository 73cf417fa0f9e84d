#include "procgen/town/land.h"

#include "procgen/canvas.h"
#include "procgen/erosion.h"
#include "procgen/sculpt.h"
#include "procgen/town/designs.h"

#include <algorithm>

namespace hg::procgen::town {
namespace {

constexpr float half_m = map_side_m / 2, plain_m = 5, town_depth_m = 490, town_fringe_m = 120;

vec2 to_metres(vec2 point) {
    return (point + 1.0f) * half_m;
}

float nearness(vec2 point, vec2 centre_m, vec2 radii_m) {
    return ramp(1, 0, glm::length((to_metres(point) - centre_m) / radii_m));
}

/// How far a point lies beside or behind the town.
float beyond_town_m(vec2 point) {
    const vec2 place = to_bay(to_metres(point));
    const float aside_m = (std::abs(place.x) - town_reach) * (bay_radius_m + place.y);
    return glm::length(glm::max(vec2(aside_m, place.y - town_depth_m), 0.0f));
}

/// Roughly the distance from the coast; negative at sea.
float inland_m(const Noise& noise, vec2 point) {
    const float wild = ramp(0, 170, beyond_town_m(point));
    const float ragged_m = 46 * noise.smooth(point, 4.3f) + 42 * noise.rough(point, 7.3f);
    const float island_m =
        850 * (1 - glm::length((to_metres(point) - vec2(1280, 1270)) / vec2(900, 840))) + ragged_m +
        170 * nearness(point, {1790, 1900}, vec2(330)) + 150 * nearness(point, {1620, 480}, vec2(480)) +
        120 * nearness(point, {800, 1900}, vec2(300)) - 420 * nearness(point, {1100, 2330}, {700, 420});
    float skerries_m = -infinity;
    for (const vec3 skerry : {vec3(2130, 1960, 85), vec3(430, 1950, 60), vec3(1960, 2080, 40), vec3(470, 610, 70)})
        skerries_m = std::max(skerries_m,
                              skerry.z - glm::distance(to_metres(point), vec2(skerry)) + 14 * noise.rough(point, 17));
    return std::min(std::max(island_m, skerries_m), to_bay(to_metres(point)).y + 0.5f * wild * ragged_m);
}

/// The town climbs from the water to the cathedral's hill, and on to the palace.
float town_height_m(const Plan& plan, vec2 point_m, float inland_m) {
    const float behind_m = std::max(inland_m - 45, 0.0f);
    const auto hill = [&](vec2 top_m, float radius_m) {
        return ramp(radius_m, 0.25f * radius_m, glm::distance(point_m, top_m));
    };
    return quay_height_m - 0.12f + 0.07f * behind_m * behind_m / (behind_m + 40) +
           ramp(20, 150, inland_m) * (17 * hill(plan.centre_of(Quarter::Cathedral), 210) +
                                      24 * hill(plan.centre_of(Quarter::Palace), 240) + 22 * hill({1420, 1040}, 240));
}

/// Low land that drains to the sea everywhere, on a sandy shelf.
float lowland_m(const Noise& noise, vec2 point) {
    const float coast_m = inland_m(noise, point);
    if (coast_m < 0) {
        const float shelf_m = -coast_m * (0.7f + 1.1f * ramp(-1.5f, 1.5f, noise.smooth(point, 5.7f))) +
                              12 * noise.rough(point, 11) * ramp(0, -80, coast_m);
        const float under_cliffs = nearness(point, {1620, 1880}, vec2(330)) + nearness(point, {1260, 2200}, {420, 520});
        return std::max(-(0.045f + 0.14f * under_cliffs) * shelf_m - 26 * ramp(70, 330, shelf_m), -45.0f);
    }
    const float rolling = 1.6f * noise.smooth(point, 11.3f) + 0.4f * noise.rough(point, 19);
    return plain_m * (1 - std::exp(-coast_m / 40)) + ramp(10, 140, coast_m) * (0.075f * coast_m + rolling);
}

float uplift_m(const Noise& noise, vec2 point) {
    const float ranges = 3 * nearness(point, {1400, 760}, {1050, 560}) + 9 * nearness(point, {1530, 740}, {480, 440}) +
                         5 * nearness(point, {1040, 720}, {340, 340}) +
                         2.6f * nearness(point, {680, 1020}, {320, 340}) +
                         4 * nearness(point, {1900, 980}, {340, 380}) + 1.3f * nearness(point, {1830, 1830}, vec2(230));
    return ranges * (0.7f + 0.6f * noise.ridged(point, 7.4f)) * ramp(10, 150, inland_m(noise, point)) *
           ramp(0, 220, beyond_town_m(point));
}

/// Headlands stand on two steps of cliff. The west of the bay keeps its beach.
float headland_m(const Noise& noise, vec2 point) {
    const float coast_m = inland_m(noise, point);
    if (coast_m < 0) return 0;
    const float favour = noise.smooth(point, 7.2f) - 0.7f * point.y + 4 * nearness(point, {1740, 1900}, vec2(380)) -
                         4 * nearness(point, {900, 1720}, vec2(260));
    const float edge_m = coast_m + 4 * noise.rough(point, 37);
    return 32 * ramp(-0.4f, 0.9f, favour) * (0.85f * ramp(2, 11, edge_m) + 0.15f * ramp(26, 42, edge_m)) *
           ramp(300, 50, coast_m);
}

/// Levels the town, and dredges the harbour between its banks and up to the quay, whose deck hides the step.
float with_port_m(const Plan& plan, const Noise& noise, vec2 point, float wild_m) {
    const float beyond_m = beyond_town_m(point), depth_m = to_bay(to_metres(point)).y;
    if (depth_m > 0 && beyond_m > town_fringe_m) return wild_m;
    const float inland_m = depth_m < -150 ? depth_m : plan.shore.inland_m(to_metres(point));
    if (inland_m > quay_width_m / 2)
        return glm::mix(town_height_m(plan, to_metres(point), inland_m), wild_m,
                        ramp(4, glm::mix(30.0f, town_fringe_m, ramp(10, 150, depth_m)), beyond_m));
    const float banks = ramp(-1.2f, 1.2f, noise.rough(point, 13));
    const float dredged_m =
        std::max(-3.1f + glm::mix(0.3f, 0.075f, banks) * std::min(inland_m, 0.0f), glm::mix(-19.0f, -11.0f, banks));
    return glm::mix(std::min(wild_m + 4 * banks * ramp(-6, -12, wild_m), dredged_m), wild_m,
                    ramp(0, 25 + 0.5f * std::max(-depth_m, 0.0f), beyond_m));
}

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

/// Cuts gullies of that spacing into all slopes. Those of the next, finer pass run down their flanks.
void carve_gullies(content::Heightfield& land, float spacing_m, float depth_m) {
    const Field smooth = blur(land.heights_m, 1, Edge::Clamp);
    for_each_texel(smooth.size, [&](int x, int y) {
        const vec2 uphill = gradient(smooth, x, y) / float(land.cell_m);
        const float strength = ramp(0.15f, 0.8f, glm::length(uphill)) * ramp(4, 60, smooth.at(x, y));
        if (strength > 0)
            land.heights_m.at(x, y) += depth_m * strength * ribs(vec2(x, y) * float(land.cell_m) / spacing_m, uphill);
    });
}

/// Lowers whatever stands steeper than its rock can, which is more at a height. That leaves even flanks, which meet in
/// sharp ridges. It is a distance transform: one sweep down the grid, and one back.
void slump(content::Heightfield& land) {
    Field& heights_m = land.heights_m;
    for (const int way : {1, -1})
        for (int i = 0; i < heights_m.size.x * heights_m.size.y; ++i) {
            const ivec2 ahead(i % heights_m.size.x, i / heights_m.size.x),
                at = way > 0 ? ahead : heights_m.size - 1 - ahead;
            for (const ivec2 step : {ivec2(1, 0), ivec2(0, 1), ivec2(1, 1), ivec2(-1, 1), ivec2(2, 1), ivec2(-2, 1),
                                     ivec2(1, 2), ivec2(-1, 2)}) {
                const float foot_m = heights_m.clamped(at.x - way * step.x, at.y - way * step.y);
                const float slope = 0.68f + 0.95f * ramp(70, 165, foot_m);
                heights_m.at(at.x, at.y) =
                    std::min(heights_m.at(at.x, at.y), foot_m + slope * float(land.cell_m) * glm::length(vec2(step)));
            }
        }
}

/// Hummocks of blown sand behind the beaches.
float dunes_m(const Noise& noise, vec2 point, float height_m) {
    const float share = ramp(0.3f, 2.2f, height_m) * ramp(7, 4, height_m);
    return share > 0 ? share * (2.4f * noise.ridged(point, 31) - 1.1f) : 0;
}

/// Ripples that the wind drives over the waves, as three normal maps that slide each in its own way.
std::vector<content::Ripples> make_ripples(uint32_t seed) {
    constexpr int side = 256;
    const Field heights = blur(fractal_noise(side, {8, 16}, 0.5f, seed), 1, Edge::Wrap);
    const auto normals = std::make_shared<content::Image>(
        Canvas(side, [&](int x, int y) { return Canvas::Texel{.height = heights.at(x, y)}; }).normals(2.6f));
    return {{normals, 23, {0.3f, 0.5f}}, {normals, 13.7f, {-0.25f, 0.3f}}, {normals, 6.1f, {0.2f, -0.1f}}};
}

} // namespace

content::Map make_land(const Plan& plan, uint32_t seed) {
    constexpr int cells = 256;
    const Noise noise(seed);
    content::Heightfield land{sculpt(cells, [&](vec2 point) { return lowland_m(noise, point); }), map_side_m / cells};
    const Field uplift = sculpt(cells, [&](vec2 point) { return uplift_m(noise, point); });
    const Field lowland = land.heights_m;
    erode(land.heights_m, {.steps = 36, .incision = 0.34f, .creep = 0.16f, .base_level = plain_m, .uplift = uplift});

    // Streams would plane the farmland flat.
    for (size_t i = 0; i < lowland.values.size(); ++i)
        land.heights_m.values[i] += std::max(lowland.values[i] - plain_m, 0.0f) * 0.85f;
    slump(land);
    land = refine(land, 2, [&](vec2 point, float rugged) {
        return headland_m(noise, point) + (0.1f + 2 * rugged) * noise.rough(point, 21);
    });
    carve_gullies(land, 170, 19);
    carve_gullies(land, 66, 6.5f);
    erode(land.heights_m, {.steps = 2, .incision = 0.05f, .creep = 0.05f, .base_level = plain_m});
    land = refine(land, 2, [&](vec2 point, float rugged) {
        const float height_m = land.height_at(to_metres(point));
        const float crags_m = rugged > 0 ? rugged * ramp(60, 190, height_m) * 7 * (noise.ridged(point, 33) - 0.5f) : 0;
        return crags_m + dunes_m(noise, point, height_m);
    });
    carve_gullies(land, 24, 2);
    for_each_texel(land.heights_m.size, [&](int x, int y) {
        float& height_m = land.heights_m.at(x, y);
        height_m = with_port_m(plan, noise, vec2(x, y) * float(land.cell_m) / half_m - 1.0f, height_m);
    });

    content::Map map{.terrain = std::move(land),
                     .water = content::Water{.color = vec3(0.008f, 0.038f, 0.06f), .ripples = make_ripples(seed)}};
    cover_land(map, noise, seed);
    return map;
}

} // namespace hg::procgen::town
