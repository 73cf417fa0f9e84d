#include "procgen/landscapes.h"

#include "procgen/dress.h"
#include "procgen/erosion.h"
#include "procgen/sculpt.h"
#include "procgen/segment.h"
#include "procgen/survey.h"

#include <array>
#include <functional>

namespace hg::procgen {
namespace {

using content::Heightfield, content::Map;

void add_starts(Map& map, const std::array<vec2, 2>& points) {
    for (const vec2 point : points)
        map.markers.push_back({content::MarkerKind::Start, "Start " + std::to_string(map.markers.size() + 1),
                               (point + 1.0f) * vec2(map.terrain.size_m() / 2.0)});
}

/// The distance from the line between the starts, along which the armies meet.
float from_front(vec2 point, const std::array<vec2, 2>& starts) {
    const vec2 along = starts[1] - starts[0];
    const float t = share_along(point - starts[0], along);
    return glm::distance(point, starts[0] + t * along);
}

/// 0 at the centre and 1 at the border, with rounded corners.
float towards_border(vec2 point) {
    const vec2 cubed = glm::abs(point * point * point);
    return std::cbrt(glm::length(cubed));
}

constexpr float island_half_m = 1024, island_plain_m = 6;
constexpr float plain_radius = start_clearing_m / island_half_m;

/// The plain lies in the south, so that a camera that looks north has the hills behind the armies.
constexpr std::array<vec2, 2> island_starts{{{-0.33f, 0.27f}, {0.17f, 0.39f}}};

/// Roughly the distance inland from the coast; negative at sea.
float island_inland_m(const Noise& noise, vec2 point) {
    const vec2 warped = point + 0.05f * vec2(noise.smooth(point, 3.4f), noise.smooth(point, 3.6f));
    const float wild = 0.7f - glm::length(warped * vec2(0.97f, 1.05f)) + 0.045f * noise.smooth(warped, 2.6f) +
                       0.065f * noise.rough(warped, 5.3f) - 0.3f * ramp(0.72f, 1, towards_border(point));
    // A smooth maximum keeps the plain on land.
    const float plain = 1.2f * plain_radius - from_front(point, island_starts) + 0.018f * noise.rough(point, 7);
    return island_half_m * 0.5f * (wild + plain + std::hypot(wild - plain, 0.03f));
}

/// 0 on the plain, and 1 in the hills.
float island_wildness(const Noise& noise, vec2 point) {
    const float bays = 0.1f * ramp(-1.5f, 1.5f, noise.rough(point, 6.4f));
    return ramp(0.85f * plain_radius, 2.1f * plain_radius, from_front(point, island_starts) - bays);
}

/// A low shield that drains to the sea everywhere, on a shelf.
float island_shield_m(const Noise& noise, vec2 point) {
    const float inland_m = island_inland_m(noise, point);
    if (inland_m < 0) {
        const float shelf_m = -inland_m * (1.2f - 0.4f * point.y) + 12 * noise.rough(point, 9) * ramp(0, -80, inland_m);
        return glm::mix(-0.04f * shelf_m - 30 * ramp(100, 380, shelf_m), -48.0f, ramp(0.86f, 1, towards_border(point)));
    }
    const float rolling = 0.7f * noise.rough(point, 9.3f) + 0.12f * noise.rough(point, 47);
    return island_plain_m * (1 - std::exp(-inland_m / 60)) + ramp(20, 130, inland_m) * (0.025f * inland_m + rolling);
}

float island_uplift_m(const Noise& noise, vec2 point) {
    const float massif = ramp(0.62f, 0.05f, glm::length((point - vec2(0.08f, -0.27f)) * vec2(0.85f, 1.3f)));
    const float ranges = 1 + 0.2f * noise.smooth(point, 4.4f);
    return island_wildness(noise, point) * ramp(10, 130, island_inland_m(noise, point)) * ranges * (1.2f + 3 * massif);
}

/// Headlands stand on two steps of cliff; the coves between them keep their beaches.
float island_headland_m(const Noise& noise, vec2 point) {
    const float inland_m = island_inland_m(noise, point);
    if (inland_m < 0) return 0;
    const float headland = ramp(-0.5f, 0.9f, noise.smooth(point, 6.2f) - 0.6f * point.y) *
                           ramp(1.05f, 1.6f, from_front(point, island_starts) / plain_radius);
    const float edge_m = inland_m + 3.5f * noise.rough(point, 31);
    return 27 * headland * (0.72f * ramp(5, 20, edge_m) + 0.28f * ramp(26, 42, edge_m)) * ramp(330, 60, inland_m);
}

constexpr float continent_half_m = 40960;
constexpr std::array<vec2, 2> continent_starts{{{-0.08f, 0.03f}, {0.08f, -0.03f}}};

float continent_lowland_m(const Noise& noise, vec2 point) {
    const float heartland = ramp(0.4f, 0.1f, from_front(point, continent_starts));
    const float land_m = 70 + 42 * noise.rough(point, 3.1f) + 30 * noise.rough(point, 9.7f);
    const float offshore = towards_border(point) * (1.02f + 0.05f * std::abs(noise.rough(point, 4.7f)));
    return glm::mix(glm::mix(land_m, 60.0f, 0.8f * heartland), -110.0f, ramp(0.85f, 1.03f, offshore)) +
           2 * noise.rough(point, 90);
}

float continent_uplift_m(const Noise& noise, vec2 point) {
    const float belt = ramp(0.95f, 0, std::abs(noise.smooth(point, 1.5f) + 0.2f * noise.rough(point, 5.3f)));
    const float range = belt * ramp(-1.1f, 0.6f, noise.smooth(point, 2.3f));
    const float hills = ramp(-1, 1.5f, noise.rough(point, 4.1f));
    return (3 + 16 * hills + 125 * range * range) * ramp(0.08f, 0.4f, from_front(point, continent_starts)) *
           ramp(10, 70, continent_lowland_m(noise, point));
}

} // namespace

Map make_island(uint32_t seed) {
    constexpr int cells = 256;
    const Noise noise(seed);
    Heightfield land{sculpt(cells, std::bind_front(island_shield_m, std::cref(noise))), 2 * island_half_m / cells};
    erode(land.heights_m, {.steps = 40,
                           .incision = 0.36f,
                           .creep = 0.3f,
                           .base_level = island_plain_m,
                           .uplift = sculpt(cells, std::bind_front(island_uplift_m, std::cref(noise)))});
    land = refine(land, 2, [&](vec2 point, float rugged) {
        return island_headland_m(noise, point) + (0.25f + 1.2f * rugged) * noise.rough(point, 23);
    });
    erode(land.heights_m, {.steps = 4, .incision = 0.07f, .creep = 0.2f, .base_level = island_plain_m});
    const auto crags = [&](vec2 point, float rugged) {
        return rugged * (4 * noise.ridged(point, 41) + 4 * noise.ridged(point, 19) - 4);
    };

    Map map{.terrain = refine(land, 2, crags), .water = content::Water{}};
    add_starts(map, island_starts);
    dress_heightmap(map, {.seed = seed});
    return map;
}

Map make_continent(uint32_t seed) {
    constexpr int cells = 512;
    constexpr float shore_m = 10;
    const Noise noise(seed);
    Heightfield land{sculpt(cells, std::bind_front(continent_lowland_m, std::cref(noise))),
                     2 * continent_half_m / cells};
    erode(land.heights_m, {.steps = 36,
                           .incision = 0.3f,
                           .creep = 0.25f,
                           .base_level = shore_m,
                           .uplift = sculpt(cells, std::bind_front(continent_uplift_m, std::cref(noise)))});
    land = refine(land, 2, [&](vec2 point, float rugged) { return (3 + 25 * rugged) * noise.rough(point, 61); });
    erode(land.heights_m, {.steps = 3, .incision = 0.1f, .creep = 0.2f, .base_level = shore_m});
    const auto crags = [&](vec2 point, float rugged) {
        return rugged > 0 ? 40 * rugged * (noise.ridged(point, 130) - 0.5f) : 0;
    };

    Map map{.terrain = refine(land, 4, crags), .detail_scale = 3, .water = content::Water{}};
    add_starts(map, continent_starts);
    dress_heightmap(map, {.seed = seed, .prop_count = continent_prop_count});
    return map;
}

} // namespace hg::procgen
