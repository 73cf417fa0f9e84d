#include "procgen/landscapes.h"

#include "procgen/dress.h"
#include "procgen/erosion.h"
#include "procgen/random.h"
#include "procgen/survey.h"

#include <array>

namespace hg::procgen {
namespace {

using content::Heightfield, content::Map;

/// Noises of deviation 1 over the plane. A frequency counts their largest features in one unit.
class Noise {
public:
    explicit Noise(uint32_t seed)
        : smooth_(fractal_noise(side, ivec2(features), 0.25f, hash(seed, 1))),
          rough_(fractal_noise(side, ivec2(features), 0.5f, hash(seed, 2))) {}

    float smooth(vec2 point, float frequency) const { return sample(smooth_, point, frequency); }
    float rough(vec2 point, float frequency) const { return sample(rough_, point, frequency); }

    /// From 0 to 1, with sharp crests.
    float ridged(vec2 point, float frequency) const { return std::exp(-1.1f * std::abs(rough(point, frequency))); }

private:
    static constexpr int side = 512, features = 8;

    /// Each frequency turns and shifts the tile, so that it is unrelated to the others.
    static float sample(const Field& tile, vec2 point, float frequency) {
        const vec2 turned(0.92f * point.x + 0.39f * point.y, 0.92f * point.y - 0.39f * point.x);
        return sample_wrapped(tile, turned * (frequency * side / features) + 131 * frequency);
    }

    Field smooth_;
    Field rough_;
};

/// A square grid of `height(point)`, for points from −1 to 1.
template <typename Height> Field sculpt(int cells, const Height& height) {
    return make_grid(ivec2(cells + 1), [&](int x, int y) { return height(vec2(x, y) * (2 / float(cells)) - 1.0f); });
}

void add_starts(Map& map, const std::array<vec2, 2>& points) {
    for (const vec2 point : points)
        map.markers.push_back({content::MarkerKind::Start, "Start " + std::to_string(map.markers.size() + 1),
                               (point + 1.0f) * vec2(map.terrain.size_m() / 2.0)});
}

/// 1 within `radius` of either start, falling to 0 at `outer` times that.
float near_start(vec2 point, const std::array<vec2, 2>& starts, float radius, float outer) {
    return ramp(outer, 1, std::min(glm::distance(point, starts[0]), glm::distance(point, starts[1])) / radius);
}

constexpr float island_half_m = 1024, island_plain_m = 7;
constexpr float plain_radius = start_clearing_m / island_half_m;

/// The plains lie in the south, so that a camera that looks north has the hills behind the armies.
constexpr std::array<vec2, 2> island_starts{{{-0.31f, 0.3f}, {0.31f, 0.33f}}};

/// Roughly the distance inland from the coast; negative at sea.
float island_inland_m(const Noise& noise, vec2 point) {
    const float wild = 0.63f - glm::length(point * vec2(0.95f, 1.03f)) + 0.05f * noise.smooth(point, 2.1f) +
                       0.05f * noise.rough(point, 4.3f);
    float inland = wild - 0.25f * ramp(0.72f, 1, std::max(std::abs(point.x), std::abs(point.y)));
    inland -= 0.2f * ramp(0.26f, 0, glm::distance(point, vec2(0, 0.62f)));
    for (const vec2 start : island_starts) {
        // A smooth maximum with a disc keeps each start on land.
        const float disc = 1.3f * plain_radius - glm::distance(point, start) + 0.012f * noise.rough(point, 7);
        inland = 0.5f * (inland + disc + std::hypot(inland - disc, 0.03f));
    }
    return inland * island_half_m;
}

float island_height(const Noise& noise, vec2 point) {
    const float inland_m = island_inland_m(noise, point);
    const float wildness = 1 - near_start(point, island_starts, plain_radius, 2.1f);
    const float headland =
        ramp(-0.3f, 0.7f, 0.6f * noise.rough(point, 4.3f) + 0.6f * noise.smooth(point, 3.3f) - point.y) *
        (1 - near_start(point, island_starts, 1.2f * plain_radius, 1.5f));
    if (inland_m < 0) {
        const float shelf_m = -inland_m * (1 + 0.8f * headland) + 12 * noise.rough(point, 9) * ramp(0, -80, inland_m);
        const float rim = ramp(0.8f, 1, std::max(std::abs(point.x), std::abs(point.y)));
        return glm::mix(-0.032f * shelf_m - 30 * ramp(110, 380, shelf_m), -48.0f, rim);
    }
    const float beach = island_plain_m * (1 - std::exp(-inland_m / 75));
    const float cliff_m = inland_m + 3.5f * noise.rough(point, 31);
    const float cliff =
        headland * (26 + 6 * noise.smooth(point, 8)) * (0.75f * ramp(4, 20, cliff_m) + 0.25f * ramp(24, 40, cliff_m));
    const float hills = ramp(10, 220, inland_m) * (24 + 9 * noise.rough(point, 5.2f));
    const float massif = ramp(0.62f, 0.02f, glm::length((point - vec2(0, -0.22f)) * vec2(0.8f, 1.25f)));
    const float peaks = massif * ramp(0, 260, inland_m) * (90 + 135 * noise.ridged(point, 2.7f));
    return beach + cliff + wildness * (hills + peaks) + 0.35f * noise.rough(point, 12) * ramp(20, 90, inland_m);
}

constexpr float continent_half_m = 40960;
constexpr std::array<vec2, 2> continent_starts{{{-0.08f, 0.03f}, {0.08f, -0.03f}}};

float continent_height(const Noise& noise, vec2 point) {
    const float heartland = near_start(point, continent_starts, 0.12f, 3.5f);
    const float lowland = 95 + 60 * noise.rough(point, 3.1f) + 32 * noise.rough(point, 9.7f);
    const float range = ramp(0.1f, 1.7f, noise.smooth(point, 1.9f) + 0.3f * noise.rough(point, 5.3f)) * (1 - heartland);
    const float hills = ramp(40, 220, lowland) * 260 * noise.ridged(point, 14);
    const float peaks = range * (900 + 2000 * noise.ridged(point, 6.1f) + 600 * noise.ridged(point, 17));
    const float land = glm::mix(lowland + hills, 70 + 12 * noise.rough(point, 21), 0.9f * heartland) + peaks;
    return glm::mix(
        land, -120.0f,
        ramp(0.86f, 1, std::max(std::abs(point.x), std::abs(point.y)) + 0.025f * std::abs(noise.rough(point, 8))));
}

/// Multiplies the resolution, and adds crags of the given height and frequency to steep ground.
Heightfield refine(const Heightfield& coarse, int factor, const Noise& noise, float crag_m, float frequency) {
    const Field ruggedness = make_grid(coarse.heights_m.size, [&](int x, int y) {
        return ramp(0.35f, 1.1f, glm::length(gradient(coarse.heights_m, x, y)) / float(coarse.cell_m));
    });
    const auto height = [&](vec2 point) {
        const vec2 uv = 0.5f * point + 0.5f;
        const float rugged = sample_spanning(ruggedness, uv);
        const float crags = rugged > 0 ? rugged * crag_m * (noise.ridged(point, frequency) - 0.5f) : 0;
        return coarse.height_at(dvec2(uv) * coarse.size_m()) + crags;
    };
    return {sculpt(coarse.cells().x * factor, height), coarse.cell_m / factor};
}

} // namespace

Map make_island(uint32_t seed) {
    constexpr int cells = 512;
    const Noise noise(seed);
    Heightfield coarse{sculpt(cells, [&](vec2 point) { return island_height(noise, point); }),
                       2 * island_half_m / cells};
    erode(coarse.heights_m, {.steps = 14, .incision = 0.03f, .creep = 0.22f, .base_level = island_plain_m});

    Map map{.terrain = refine(coarse, 2, noise, 4.5f, 37), .water = content::Water{}};
    add_starts(map, island_starts);
    dress_heightmap(map, {.seed = seed});
    return map;
}

Map make_continent(uint32_t seed) {
    constexpr int cells = 1024;
    const Noise noise(seed);
    Heightfield coarse{sculpt(cells, [&](vec2 point) { return continent_height(noise, point); }),
                       2 * continent_half_m / cells};
    erode(coarse.heights_m, {.steps = 10, .incision = 0.05f, .creep = 0.2f, .base_level = 12});

    Map map{.terrain = refine(coarse, 4, noise, 50, 110), .detail_scale = 3, .water = content::Water{}};
    add_starts(map, continent_starts);
    dress_heightmap(map, {.seed = seed, .prop_count = continent_prop_count});
    return map;
}

} // namespace hg::procgen
