#include "procgen/war/relief.h"

#include "procgen/erosion.h"
#include "procgen/war/theatre.h"

#include <algorithm>

namespace hg::procgen::theatre {
namespace {

constexpr int cells = 320;
constexpr float plain_m = 5, fold_m = 6;

/// Roughly the distance inland from the coast; negative at sea.
float inland_m(const Noise& noise, const Place& place) {
    const vec2 squared = glm::pow(glm::abs((place.plan + vec2(0, 330)) / vec2(2400, 1950)), vec2(2.6f));
    const float island_m = 2000 * (1 - std::pow(squared.x + squared.y, 1 / 2.6f));
    const float ragged_m =
        (90 * noise.smooth(place.point, 4.3f) + 75 * noise.rough(place.point, 9.1f)) * ramp(20, 420, place.wild_m);
    const float coves_m = 11 * noise.rough(place.point, 33);
    const float border_m = half_side_m * (0.88f - std::max(std::abs(place.point.x), std::abs(place.point.y)));
    const float land_m = std::min({island_m, from_bay_m(place.plan), border_m - 120}) + ragged_m + coves_m;
    return std::max(std::min(land_m, border_m + 100), 46 + 0.5f * coves_m - place.wild_m);
}

/// Broad shoals lie off some stretches of the coast, and others fall away at once, as does the bay.
float sea_bed_m(const Noise& noise, vec2 point, float offshore_m) {
    const float shelf_m = 170 * std::exp(0.8f * glm::clamp(noise.smooth(point, 4.7f), -1.3f, 1.1f));
    const float steepness = 1 + 3.4f * ramp(60, -20, from_bay_m(on_plan((point + 1.0f) * half_side_m)));
    const float bars_m = 0.9f * noise.rough(point, 19) * ramp(10, 90, offshore_m);
    return -5 * (1 - std::exp(-offshore_m / shelf_m)) - steepness * ramp(0, 40, offshore_m) + bars_m -
           40 * ramp(0.4f * shelf_m / steepness, 1.1f * shelf_m / steepness + 240, offshore_m);
}

float lowland_m(const Noise& noise, const Place& place) {
    const vec2 point = place.point;
    const float from_sea_m = inland_m(noise, place);
    if (from_sea_m < 0) return sea_bed_m(noise, point, -from_sea_m);
    const float rolling_m = (1 - place.wadi()) * (8 + 3.2f * noise.smooth(point, 11) *
                                                          ramp(120, 450, glm::distance(place.plan, coast().centre)));
    const float level = ramp(0, 250, place.holding_m);
    return plain_m * (1 - std::exp(-from_sea_m / (19 + 13 * ramp(-1, 1, noise.smooth(point, 23))))) +
           ramp(30, 220, from_sea_m) * glm::mix(5.0f, std::max(rolling_m, 0.0f), level);
}

float uplift_m(const Noise& noise, const Place& place) {
    const vec2 point = place.point;
    const float range = ramp(-1000, -1700, place.plan.y) * ramp(2100, 700, std::abs(place.plan.x));
    return ramp(35, 330, place.wild_m - 170 * ramp(-1, 1.5f, noise.smooth(point, 8.9f))) *
           ramp(20, 260, inland_m(noise, place)) * (1.6f + 5.5f * range * (0.4f + 1.3f * noise.ridged(point, 5.3f))) *
           std::max(1 + 0.3f * noise.rough(point, 7.7f), 0.2f);
}

/// Tables of rock in three steps, with gullies in their sides, over a skirt of scree.
float mesa_m(const Noise& noise, const Place& place) {
    const vec2 point = place.point;
    if (place.wild_m < 8 || place.wild_m > 520) return 0;
    const float from_sea_m = inland_m(noise, place);
    const float inside_m = std::min(place.wild_m, from_sea_m + 6) - 8 - 30 * ramp(-1.6f, 1.6f, noise.rough(point, 21)) -
                           110 * ramp(-0.1f, 1.1f, noise.smooth(point, 17.3f)) - 120 * place.wadi();
    if (inside_m < 0) return 0;
    const float edge_m = inside_m - 13 * noise.ridged(point, 67) * ramp(0, 18, inside_m);
    const float steps = 0.26f * ramp(-6, 24, edge_m) * ramp(0, 10, inside_m) + 0.3f * ramp(15, 24, edge_m) +
                        0.26f * ramp(33, 42, edge_m) + 0.18f * ramp(54, 62, edge_m);
    return std::max(46 + 13 * noise.smooth(point, 12.1f), 15.0f) * steps * ramp(520, 200, place.wild_m) *
           (0.4f + 0.6f * ramp(50, 200, from_sea_m));
}

/// Bases stand on level ground, and the beach is smooth.
float folds_m(const Noise& noise, const Place& place) {
    const float open = ramp(0, 130, place.holding_m) * ramp(400, 200, place.wild_m);
    if (open == 0) return 0;
    const float inland = ramp(14, 80, inland_m(noise, place));
    return inland == 0 ? 0 : fold_m * open * inland * fold_at(noise, place.point);
}

} // namespace

float Place::wadi() const {
    const float wind_m = 70 * std::sin(plan.y / 170) + 28 * std::sin(plan.y / 61 + 1);
    const auto from = [&](float x_m, float lean) { return std::abs(plan.x - x_m - lean * plan.y - wind_m); };
    return ramp(75, 12, std::min({from(560, 0.22f), from(-520, -0.3f), from(1020, -0.1f)}));
}

Chart::Chart()
    : distances_(make_grid(ivec2(cells + 1), [](int x, int y) {
          const Distances from = distances_at(on_plan(vec2(x, y) * (2 * half_side_m / cells)));
          return vec4(from.open_m, from.front_m, from.holding_m, from.basin_m);
      })) {}

Place Chart::at(vec2 point) const {
    const vec2 texel = (point + 1.0f) * (cells / 2.0f);
    const ivec2 low = glm::clamp(ivec2(texel), 0, cells - 1);
    const vec2 share = texel - vec2(low);
    const auto row = [&](int y) { return glm::mix(distances_.at(low.x, y), distances_.at(low.x + 1, y), share.x); };
    const vec4 from = glm::mix(row(low.y), row(low.y + 1), share.y);
    return {point, on_plan((point + 1.0f) * half_side_m), from.x, from.y, from.z, from.w};
}

float fold_at(const Noise& noise, vec2 point) {
    const float swell = noise.smooth(point, 37), bank = noise.rough(point, 15.3f);
    return 0.1f + 0.2f * ramp(-2, 2, swell) + 0.3f * ramp(-0.55f, -0.3f, bank) + 0.3f * ramp(0.45f, 0.7f, bank);
}

Soil soil_at(const Noise& noise, const Place& place) {
    const float hinterland = ramp(450, 1500, place.front_m + 170 * noise.smooth(place.point, 5.9f));
    const float patches = place.wild_m < 60 ? noise.rough(place.point, 109) : 0;
    const float heat = ramp(260, 20, place.front_m) * ramp(130, 40, place.wild_m);
    return {place, fold_at(noise, place.point), std::max(hinterland, place.wadi()),
            heat > 0 ? ramp(0.48f, 0.9f, heat * (0.8f + 0.2f * noise.rough(place.point, 47) + 0.14f * patches)) : 0,
            ramp(-1.6f, 1.6f, patches)};
}

content::Heightfield make_relief(const Noise& noise, const Chart& chart) {
    content::Heightfield land{sculpt(cells, [&](vec2 point) { return lowland_m(noise, chart.at(point)); }),
                              2 * half_side_m / cells};
    const Field plain = land.heights_m,
                uplift = sculpt(cells, [&](vec2 point) { return uplift_m(noise, chart.at(point)); });
    // Streams on an even slope would all run side by side.
    const Field knolls = sculpt(cells, [&](vec2 point) { return 14 * noise.ridged(point, 13); });
    for (size_t i = 0; i < plain.values.size(); ++i) land.heights_m.values[i] += knolls.values[i] * uplift.values[i];
    erode(land.heights_m, {.steps = 24, .incision = 0.32f, .creep = 0.25f, .base_level = 11, .uplift = uplift});
    for (size_t i = 0; i < plain.values.size(); ++i)
        if (uplift.values[i] == 0) land.heights_m.values[i] = plain.values[i];

    land = refine(land, 2, [&](vec2 point, float rugged) {
        return rugged * (4 * noise.rough(point, 53) + 22 * noise.ridged(point, 23) - 11);
    });
    erode(land.heights_m, {.steps = 2, .incision = 0.06f, .creep = 0.05f, .base_level = 14});
    return refine(land, 2, [&](vec2 point, float rugged) {
        const float crags_m = rugged > 0 ? 7 * noise.ridged(point, 97) + 9 * noise.ridged(point, 43) - 8 : 0;
        const Place place = chart.at(point);
        return mesa_m(noise, place) + folds_m(noise, place) + rugged * crags_m;
    });
}

} // namespace hg::procgen::theatre
