#include "procgen/town/crofts.h"

#include <algorithm>

namespace hg::procgen::town {
namespace {

using enum Kind;

constexpr float track_width_m = 5.4f, greatest_fall_m = 9, yard_depth_m = 12.5f;

/// What lies behind the cottage: beds, an orchard or a paddock.
void till(Works& works, const Plot& ground) {
    const float lot = works.random.unit();
    const auto spot = [&](vec2 uv) { return ground.at((uv - 0.5f) * ground.size_m); };
    if (lot < 0.62f) {
        lay_garden(works, ground);
        if (lot < 0.3f) works.plant(Species::Broadleaf, spot({lot < 0.15f ? 0 : 1, 0}), 0.5f + lot);
    } else if (lot < 0.85f) {
        for (int tree = 0; tree < 6; ++tree)
            works.plant(Species::Broadleaf, spot((vec2(tree % 3, tree / 3) + 0.5f) / vec2(3, 2)), 0.42f);
    } else {
        works.lay(Cover::Earth, ground, 0x8C7C48, 0.3f * ground.size_m.y, 0.8f);
        works.put(works.any(Haystack), spot({0.2f, 0.3f}), 0);
        for (const float across : {0.45f, 0.6f, 0.85f}) {
            const vec2 place = works.random.in_square();
            works.put(works.any(Sheep), spot({across, place.y}), 2 * pi * place.x, 1.2f);
        }
    }
}

bool can_hold_croft(const Works& works, const Plot& plot) {
    std::array<float, 4> heights_m;
    std::ranges::transform(plot.corners(), heights_m.begin(), [&](vec2 corner) { return works.height_m(corner); });
    const auto [lowest_m, highest_m] = std::ranges::minmax(heights_m);
    return lowest_m > 2.5f && highest_m - lowest_m < greatest_fall_m &&
           works.use_of({plot.centre_m, plot.size_m - 2.4f, plot.yaw}) == Use::Wild;
}

} // namespace

void lay_garden(Works& works, const Plot& plot) {
    const uint32_t turns = works.random.below(4);
    const vec2 size_m = turns % 2 == 0 ? plot.size_m : vec2(plot.size_m.y, plot.size_m.x);
    works.lay(Cover::Garden, {plot.centre_m, size_m, plot.yaw + pi / 2 * float(turns)}, 0xB4B4AC, 0.4f);
}

void enclose(Works& works, const Quad& ground) {
    const uint32_t style = works.random.below(5);
    walk_round(ground, style < 3 ? fence_length_m : 3, [&](vec2 point, vec2 out) {
        if (works.use_of({point, vec2(1)}) == Use::Taken) return;
        if (style < 3)
            works.put(works.town.catalogue.find(Fence, style), point, yaw_of(out) + works.random.around(0, 0.06f),
                      1.15f);
        else
            works.plant(Species::Bush, point, 0.78f);
    });
}

void build_croft(Works& works, const Quad& ground) {
    const Plot plot = ground.plot();
    const vec2 half = plot.size_m / 2.0f;
    const float hand = works.random.chance(0.5f) ? 1 : -1, turn = works.random.chance(0.35f) ? -hand * pi / 2 : 0;
    const Plot yard{plot.at({0, half.y - yard_depth_m / 2 + 1}), {plot.size_m.x + 5, yard_depth_m + 7}, plot.yaw};
    works.lay(Cover::Earth, yard, works.random.chance(0.5f) ? 0x847050 : 0x6C5C44, 5);

    const uint32_t cottage = works.any(Cottage);
    const vec2 size_m = works.town.catalogue[cottage].size_m;
    const vec2 reach_m = (turn == 0 ? size_m : vec2(size_m.y, size_m.x)) / 2.0f + 1.8f;
    Plot house{plot.at((half - reach_m) * vec2(hand, 1)), size_m, plot.yaw + turn + works.random.around(0, 0.1f)};
    for (int step = 0; step < 5 && !holds(ground, house); ++step)
        house.centre_m = glm::mix(house.centre_m, plot.centre_m, 0.3f);
    if (holds(ground, house)) works.put(cottage, house.centre_m, house.yaw);
    works.try_put(works.any(Shed), plot.at({hand * (2.6f - half.x), half.y - 9}), plot.yaw + hand * pi / 2);
    works.try_put(works.any(works.random.chance(0.5f) ? Laundry : Cargo), plot.at({hand * (4 - half.x), half.y - 3.5f}),
                  plot.yaw + 0.3f);
    works.claim({plot.at({-hand, half.y}), {3, 2}, plot.yaw}, Use::Taken);
    till(works, {plot.at({0, -yard_depth_m / 2}), plot.size_m - vec2(2, yard_depth_m + 1.5f), plot.yaw});
    enclose(works, ground);
    works.claim(plot, Use::Taken);
}

void line_with_crofts(Works& works, const Plot& way, float share) {
    const int count = std::max(int(way.size_m.y / 17), 1);
    for (const float side : {-1.0f, 1.0f})
        for (int i = 0; i < count; ++i) {
            const vec2 size_m(std::max(way.size_m.y / float(count) - 0.6f, 15.0f), works.random.between(21, 32));
            const Plot plot{way.at({side * (way.size_m.x + size_m.y + 1) / 2,
                                    way.size_m.y * ((float(i) + 0.5f) / float(count) - 0.5f)}),
                            size_m, way.yaw - side * pi / 2};
            if (works.random.chance(share) && can_hold_croft(works, plot)) build_croft(works, {plot.corners()});
        }
}

void lay_track(Works& works, vec2 from_m, vec2 to_m) {
    const Plot track = Plot::between(from_m, to_m, track_width_m);
    works.lay(Cover::Track, {track.centre_m, track.size_m + vec2(1, 4), track.yaw}, 0x948058, 0.7f);
    works.claim(track, Use::Taken);
}

} // namespace hg::procgen::town
