#include "procgen/town/land.h"

#include "procgen/dress.h"
#include "procgen/erosion.h"
#include "procgen/sculpt.h"
#include "procgen/town/designs.h"

namespace hg::procgen::town {
namespace {

constexpr float half_m = map_side_m / 2, plain_m = 5, town_depth_m = 490;

vec2 to_metres(vec2 point) {
    return (point + 1.0f) * half_m;
}

float nearness(vec2 point, vec2 centre_m, vec2 radii_m) {
    return ramp(1, 0, glm::length((to_metres(point) - centre_m) / radii_m));
}

/// How far a point lies beside or behind the town.
float beyond_town_m(vec2 point) {
    const vec2 place = to_quay(to_metres(point));
    const float aside_m = (std::abs(place.x) - quay_reach) * (quay_radius_m + place.y);
    return glm::length(glm::max(vec2(aside_m, place.y - town_depth_m), 0.0f));
}

/// Roughly the distance from the coast; negative at sea.
float inland_m(const Noise& noise, vec2 point) {
    const float wild = ramp(0, 170, beyond_town_m(point));
    const float ragged_m = 34 * noise.smooth(point, 4.3f) + 26 * noise.rough(point, 8.1f);
    const float island_m = 850 * (1 - glm::length((to_metres(point) - vec2(1280, 1270)) / vec2(940, 860))) + ragged_m +
                           170 * nearness(point, {1790, 1900}, vec2(330)) +
                           120 * nearness(point, {800, 1900}, vec2(300));
    return std::min(island_m, to_quay(to_metres(point)).y + 0.6f * wild * ragged_m);
}

float town_height_m(vec2 point) {
    const float behind_m = std::max(to_quay(to_metres(point)).y - 70, 0.0f);
    return quay_height_m - 0.12f + 0.062f * behind_m * behind_m / (behind_m + 40) +
           7 * ramp(0, 90, behind_m) * nearness(point, {1400, 1310}, vec2(260));
}

/// Low land that drains to the sea everywhere, on a sandy shelf.
float lowland_m(const Noise& noise, vec2 point) {
    const float coast_m = inland_m(noise, point);
    if (coast_m < 0) {
        const float shelf_m =
            -coast_m * (1.1f + 0.35f * noise.smooth(point, 5.7f)) + 12 * noise.rough(point, 11) * ramp(0, -80, coast_m);
        return std::max(-0.045f * shelf_m - 26 * ramp(90, 380, shelf_m), -45.0f);
    }
    const float rolling = 1.6f * noise.smooth(point, 11.3f) + 0.4f * noise.rough(point, 19);
    return plain_m * (1 - std::exp(-coast_m / 40)) + ramp(10, 140, coast_m) * (0.055f * coast_m + rolling);
}

float uplift_m(const Noise& noise, vec2 point) {
    const float ranges = 5.6f * nearness(point, {1420, 740}, {640, 420}) + 4 * nearness(point, {900, 800}, {400, 340}) +
                         2.6f * nearness(point, {1960, 1080}, {260, 330}) +
                         1.8f * nearness(point, {1830, 1830}, vec2(230));
    return ranges * (1 + 0.18f * noise.smooth(point, 5.4f)) * ramp(10, 110, inland_m(noise, point)) *
           ramp(0, 130, beyond_town_m(point));
}

/// Headlands stand on two steps of cliff. The west of the bay keeps its beach.
float headland_m(const Noise& noise, vec2 point) {
    const float coast_m = inland_m(noise, point);
    if (coast_m < 0) return 0;
    const float favour = noise.smooth(point, 7.2f) - 0.7f * point.y + 4 * nearness(point, {1740, 1900}, vec2(380)) -
                         4 * nearness(point, {900, 1720}, vec2(260));
    const float edge_m = coast_m + 4 * noise.rough(point, 37);
    return 28 * ramp(-0.4f, 0.9f, favour) * (0.7f * ramp(3, 17, edge_m) + 0.3f * ramp(26, 42, edge_m)) *
           ramp(300, 50, coast_m);
}

/// Levels the town, and dredges the harbour up to the quay, whose deck hides the step.
float with_port_m(vec2 point, float wild_m) {
    const vec2 place = to_quay(to_metres(point));
    const float beyond_m = beyond_town_m(point);
    if (place.y > 5)
        return glm::mix(town_height_m(point), wild_m,
                        ramp(4, glm::mix(30.0f, 120.0f, ramp(10, 150, place.y)), beyond_m));
    return glm::mix(std::min(wild_m, -6 + 0.02f * place.y), wild_m, ramp(0, 25 - 0.5f * place.y, beyond_m));
}

} // namespace

vec2 from_quay(float bearing, float inland_m) {
    return bay_centre_m + (quay_radius_m + inland_m) * vec2(std::sin(bearing), -std::cos(bearing));
}

vec2 to_quay(vec2 point_m) {
    const vec2 offset = point_m - bay_centre_m;
    return {std::atan2(offset.x, -offset.y), glm::length(offset) - quay_radius_m};
}

content::Map make_land(uint32_t seed) {
    constexpr int cells = 256;
    const Noise noise(seed);
    content::Heightfield land{sculpt(cells, [&](vec2 point) { return lowland_m(noise, point); }), map_side_m / cells};
    const Field uplift = sculpt(cells, [&](vec2 point) { return uplift_m(noise, point); });
    const Field lowland = land.heights_m;
    erode(land.heights_m, {.steps = 40, .incision = 0.26f, .creep = 0.3f, .base_level = plain_m, .uplift = uplift});

    // Streams would plane the farmland flat.
    for (size_t i = 0; i < lowland.values.size(); ++i)
        land.heights_m.values[i] += std::max(lowland.values[i] - plain_m, 0.0f) * 0.85f;
    land = refine(land, 2, [&](vec2 point, float rugged) {
        return headland_m(noise, point) + (0.1f + 1.3f * rugged) * noise.rough(point, 27);
    });
    erode(land.heights_m, {.steps = 3, .incision = 0.05f, .creep = 0.2f, .base_level = plain_m});
    land = refine(land, 2, [&](vec2 point, float rugged) {
        return rugged > 0 ? rugged * (4 * noise.ridged(point, 47) + 6 * noise.ridged(point, 21) - 5) : 0;
    });
    for_each_texel(land.heights_m.size, [&](int x, int y) {
        float& height_m = land.heights_m.at(x, y);
        height_m = with_port_m(vec2(x, y) * float(land.cell_m) / half_m - 1.0f, height_m);
    });

    content::Map map{.terrain = std::move(land), .water = content::Water{}};
    dress_heightmap(map, {.seed = seed});
    return map;
}

} // namespace hg::procgen::town
