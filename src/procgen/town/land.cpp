#include "procgen/town/land.h"

#include "procgen/canvas.h"
#include "procgen/erosion.h"
#include "procgen/sculpt.h"
#include "procgen/town/designs.h"
#include "procgen/town/mountain.h"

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

/// Of the foothills.
float uplift_m(const Noise& noise, vec2 point) {
    const float ranges = 2.6f * nearness(point, {1400, 760}, {1050, 560}) +
                         2 * nearness(point, {680, 1020}, {320, 340}) + 1.6f * nearness(point, {1830, 1830}, vec2(230));
    return ranges * (0.7f + 0.6f * noise.ridged(point, 7.4f)) * ramp(10, 150, inland_m(noise, point)) *
           ramp(0, 220, beyond_town_m(point));
}

/// What the mountain adds to the land. It gives way to the coast and to the town.
float mountain_m(const Noise& noise, vec2 point, float land_m) {
    constexpr float fillet_m = 14;
    if (land_m <= 0 || point.y > 0.1f) return 0;
    const float above_m = ridges_m(noise, to_metres(point)) - land_m;
    if (above_m < -fillet_m) return 0;
    return (above_m > fillet_m ? above_m : (above_m + fillet_m) * (above_m + fillet_m) / (4 * fillet_m)) *
           ramp(0, 150, inland_m(noise, point));
}

/// The fort's rock has a level top, and cliffs on all sides but that of the ramp to its gate.
float with_fort_rock_m(const Noise& noise, vec2 point, float land_m) {
    const vec2 offset_m = to_metres(point) - fort_site.centre_m;
    if (glm::length(offset_m) > 130) return land_m;
    const vec2 ahead = fort_site.at({0, 1}) - fort_site.centre_m;
    const vec2 local_m(glm::dot(offset_m, {ahead.y, -ahead.x}), glm::dot(offset_m, ahead));
    const float beyond_m = glm::length(glm::max(glm::abs(local_m) - fort_site.size_m / 2.0f, 0.0f));
    const float run_m = 13 + 3 * noise.rough(point, 47) + 55 * ramp(16, 4, std::abs(local_m.y)) * float(local_m.x > 0);
    return glm::mix(land_m, fort_level_m, ramp(3 + run_m, 3, beyond_m) * ramp(0, 8, land_m));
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
    erode(land.heights_m, {.steps = 24, .incision = 0.34f, .creep = 0.16f, .base_level = plain_m, .uplift = uplift});

    // Streams would plane the farmland flat.
    for (size_t i = 0; i < lowland.values.size(); ++i)
        land.heights_m.values[i] += std::max(lowland.values[i] - plain_m, 0.0f) * 0.85f;
    land = refine(land, 2, [&](vec2 point, float rugged) {
        return headland_m(noise, point) + mountain_m(noise, point, land.height_at(to_metres(point))) +
               (0.1f + 2 * rugged) * noise.rough(point, 21);
    });
    carve_gullies(land, 120, 11);
    carve_gullies(land, 64, 4);
    land = refine(land, 2, [&](vec2 point, float) {
        const float rough_m = sample_spanning(land.heights_m, 0.5f * point + 0.5f);
        if (rough_m < foothills_m) return dunes_m(noise, point, rough_m);
        const float height_m = land.height_at(to_metres(point));
        return terraced_m(noise, to_metres(point), height_m) - height_m;
    });
    carve_gullies(land, 46, 5.5f);
    for_each_texel(land.heights_m.size, [&](int x, int y) {
        const vec2 point = vec2(x, y) * float(land.cell_m) / half_m - 1.0f;
        float& height_m = land.heights_m.at(x, y);
        height_m = with_fort_rock_m(noise, point, with_port_m(plan, noise, point, height_m));
    });
    const Field scree = shed_scree(land, Random(seed));

    content::Map map{.terrain = std::move(land),
                     .water = content::Water{.color = vec3(0.008f, 0.038f, 0.06f), .ripples = make_ripples(seed)}};
    cover_land(map, scree, noise, seed);
    return map;
}

} // namespace hg::procgen::town
