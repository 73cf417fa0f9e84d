#include "procgen/war/theatre.h"

#include "procgen/field.h"
#include "procgen/random.h"
#include "procgen/segment.h"

#include <algorithm>

namespace hg::procgen::theatre {
namespace {

constexpr float avenue_m = 48, gap_m = 38, trail_half_width_m = 14;
constexpr float station_m = 10, overrun_m = 200, straight_m = 260;
constexpr vec2 basin_centre{170, -290};
constexpr float basin_radius_m = 470;

/// Chaikin's corner cutting. The ends stay.
template <typename Point> std::vector<Point> rounded(std::vector<Point> points, int rounds) {
    for (int round = 0; round < rounds; ++round) {
        std::vector<Point> finer{points.front()};
        for (size_t i = 1; i < points.size(); ++i)
            for (const float share : {0.25f, 0.75f}) finer.push_back(glm::mix(points[i - 1], points[i], share));
        finer.push_back(points.back());
        points = std::move(finer);
    }
    return points;
}

/// `lanes` has, from the south, a digit for the files of each lane of companies, 'a' for an avenue and a space for a
/// gap.
Sector make_sector(vec2 centre, float bearing, std::string_view lanes, std::vector<vec3> east, std::vector<vec3> west) {
    const vec2 axis = direction(bearing);
    Sector sector{
        centre, axis, {}, 0, {Route(centre, axis, 1, std::move(east)), Route(centre, axis, -1, std::move(west))}};
    for (const char lane : lanes) {
        const int files = lane == 'a' || lane == ' ' ? 0 : lane - '0';
        const float width_m = lane == ' ' ? gap_m : files == 0 ? avenue_m : float(files) * file_spacing_m;
        if (lane != ' ') sector.lanes.push_back({-sector.width_m - width_m / 2, files});
        sector.width_m += width_m;
    }
    for (Lane& lane : sector.lanes) lane.aside_m += sector.width_m / 2;
    return sector;
}

/// Ground within a radius of a line. The ends' z are the radii there.
struct Capsule {
    vec3 from, to;

    float distance_m(vec2 point) const {
        const vec2 way(to - from);
        const float share = share_along(point - vec2(from), way);
        const vec3 nearest = glm::mix(from, to, share);
        return glm::distance(point, vec2(nearest)) - nearest.z;
    }
};

std::vector<Capsule> open_ways() {
    constexpr int pieces = 14;
    constexpr float verge_m = 6;
    std::vector<Capsule> ways;
    for (const Sector& sector : sectors())
        for (const Route& route : sector.routes) {
            const auto station = [&](int piece) {
                const float back_m = (route.length_m() + 50) * float(piece) / pieces;
                const vec2 middle = route.point(back_m, 0);
                return vec3(middle, verge_m + glm::distance(middle, route.point(back_m, sector.width_m / 2)));
            };
            for (int piece = 0; piece < pieces; ++piece) ways.push_back({station(piece), station(piece + 1)});
        }
    for (const std::vector<vec2>& trail : trails())
        for (size_t i = 1; i < trail.size(); ++i)
            ways.push_back({{trail[i - 1], trail_half_width_m}, {trail[i], trail_half_width_m}});
    return ways;
}

} // namespace

Route::Route(vec2 centre, vec2 axis, float side, std::vector<vec3> knots) {
    const auto on_axis = [&](float back_m) { return vec3(centre + side * back_m * axis, 1); };
    knots.insert(knots.begin(), {on_axis(-overrun_m), on_axis(0), on_axis(straight_m)});
    const std::vector<vec3> curve = rounded(std::move(knots), 6);
    float next_m = 0;
    for (size_t i = 1; i < curve.size(); ++i) {
        const vec2 way(curve[i] - curve[i - 1]);
        const float piece_m = glm::length(way);
        while (next_m < piece_m) {
            const vec3 at = glm::mix(curve[i - 1], curve[i], next_m / piece_m);
            stations_.push_back({vec2(at), side * at.z * right_of(way / piece_m)});
            next_m += station_m;
        }
        next_m -= piece_m;
    }
    length_m_ = float(stations_.size() - 1) * station_m - overrun_m;
}

vec2 Route::point(float back_m, float aside_m) const {
    const float along = (back_m + overrun_m) / station_m;
    const auto index = size_t(std::clamp(int(along), 0, int(stations_.size()) - 2));
    const Station &first = stations_[index], &second = stations_[index + 1];
    return glm::mix(first.point + aside_m * first.aside, second.point + aside_m * second.aside, along - float(index));
}

vec2 Route::file_point(float back_m, float aside_m) const {
    return point(back_m, aside_m + 4.5f * ramp(480, 200, back_m) * std::sin(back_m / 34 + aside_m / 70));
}

bool Sector::is_coast() const {
    return this == &coast();
}

vec2 Sector::point(vec2 along_and_aside_m) const {
    return centre + along_and_aside_m.x * axis + along_and_aside_m.y * right_of(axis);
}

float Sector::front_m(float aside_m, double time_s) const {
    constexpr double period_s = 200;
    const float north_m = coast().centre.y - centre.y - aside_m;
    const float phase = 2 * pi * float(glm::fract(time_s / period_s));
    return front_swing_m * (0.45f * std::sin(north_m / 230) + 0.55f * std::sin(north_m / 390 - phase));
}

const std::vector<Sector>& sectors() {
    static const std::vector<Sector> all{
        make_sector({-150, 620}, 0.55f, "7a7", {{350, 920, 0.8f}, {680, 1060, 0.64f}, {1010, 1040, 0.64f}},
                    {{-700, 330, 0.7f}, {-1020, 450, 0.64f}, {-1340, 420, 0.64f}}),
        make_sector({42, 305}, 0.4f, "7 7", {{600, 420, 0.7f}, {880, 520, 0.6f}, {1060, 770, 0.6f}},
                    {{-560, 90, 0.6f}, {-950, 70, 0.6f}, {-1320, 190, 0.6f}}),
        make_sector({150, -110}, 0.1f, "9a9", {{760, 60, 0.75f}, {1050, 0, 0.64f}, {1270, -90, 0.64f}},
                    {{-520, -270, 0.8f}, {-880, -200, 0.64f}, {-1220, -290, 0.64f}}),
        make_sector({230, -470}, 0.1f, "7 7 7", {{800, -620, 0.66f}, {1080, -560, 0.58f}, {1300, -420, 0.58f}},
                    {{-420, -660, 0.75f}, {-830, -760, 0.58f}, {-1240, -590, 0.58f}}),
        make_sector({-200, -1120}, -0.3f, "6a5", {{360, -1330, 0.7f}, {650, -1170, 0.64f}, {900, -1130, 0.64f}},
                    {{-730, -1120, 0.7f}, {-990, -1260, 0.64f}}),
    };
    return all;
}

const std::vector<Holding>& holdings() {
    using enum Holding::Use;
    const auto outpost = [](size_t number, vec2 place_m) {
        const Sector& sector = sectors()[number];
        const vec2 way = place_m.x > 0 ? -sector.axis : sector.axis;
        return Holding{Outpost, place_m.x < 0, sector.point(place_m), 48, std::atan2(way.y, way.x)};
    };
    static const std::vector<Holding> all{
        outpost(0, {215, -190}),
        outpost(0, {-215, -178}),
        outpost(1, {330, -205}),
        outpost(2, {-130, 215}),
        outpost(3, {170, -250}),
        outpost(3, {-260, -290}),
        outpost(4, {240, 165}),
        {Rings, 0, {1530, -250}, 270, pi},
        {Airfield, 0, {1230, 990}, 200, 2.3f},
        {Blocks, 0, {1070, -1130}, 165, 2.9f},
        {Blocks, 1, {-1480, -440}, 270, 0.3f},
        {Rings, 1, {-1530, 320}, 190, 0},
        {Airfield, 1, {-1170, -1330}, 175, -0.7f},
        {Camp, 0, {2020, 20}, 265, 3.5f},
        {Camp, 0, {1700, 640}, 240, 2.7f},
        {Camp, 0, {1640, -900}, 250, 2.3f},
        {Camp, 0, {720, 1480}, 205, 4.2f},
        {Camp, 1, {-2090, -640}, 365, 0.3f},
        {Camp, 1, {-2080, 60}, 365, -0.2f},
        {Camp, 1, {-1680, -1170}, 350, 0.7f},
        {Camp, 1, {-1800, 720}, 290, -0.6f},
    };
    return all;
}

const std::vector<std::vector<vec2>>& trails() {
    const auto trail = [](std::vector<vec2> knots) { return rounded(std::move(knots), 2); };
    static const std::vector<std::vector<vec2>> all{
        trail({{1370, 850}, {1440, 560}, {1330, 300}, {1500, 20}}),
        trail({{1790, -190}, {1900, -330}, {1850, -640}, {1730, -720}}),
        trail({{1480, -510}, {1400, -760}, {1230, -860}, {1170, -1010}}),
        trail({{-1500, 130}, {-1420, 0}, {-1560, -80}, {-1520, -180}}),
        trail({{-1400, -700}, {-1250, -900}, {-1300, -1050}, {-1220, -1170}}),
        trail({{1960, 20}, {1900, -80}, {1860, -170}, {1770, -200}}),
        trail({{1660, 630}, {1560, 640}, {1500, 560}, {1410, 560}}),
        trail({{1730, 590}, {1830, 430}, {1800, 260}, {1990, 70}}),
        trail({{1730, -720}, {1700, -790}, {1640, -850}}),
        trail({{760, 1440}, {880, 1370}, {930, 1230}, {1090, 1130}}),
        trail({{640, 420}, {760, 300}, {690, 200}, {760, 90}}),
        trail({{420, -680}, {520, -880}, {400, -1050}, {480, -1220}}),
    };
    return all;
}

float from_thickets_m(vec2 point) {
    constexpr std::array<Capsule, 6> thickets{{{{-2480, -250, 120}, {-1850, -320, 40}},
                                               {{-2150, -1060, 110}, {-1700, -830, 45}},
                                               {{-2300, 480, 120}, {-1820, 370, 45}},
                                               {{-2260, -660, 75}, {-2050, -560, 35}},
                                               {{-1640, -1420, 90}, {-1560, -1180, 40}},
                                               {{-1900, 900, 60}, {-1700, 740, 35}}}};
    float nearest_m = infinity;
    for (const Capsule& thicket : thickets) nearest_m = std::min(nearest_m, thicket.distance_m(point));
    return nearest_m;
}

Distances distances_at(vec2 point) {
    static const std::vector<Capsule> ways = open_ways();
    const float basin_m = glm::distance(point, basin_centre) - basin_radius_m;
    Distances from{basin_m, infinity, infinity, basin_m};
    for (const Capsule& way : ways) from.open_m = std::min(from.open_m, way.distance_m(point));
    for (const Holding& holding : holdings()) {
        const float distance_m = glm::distance(point, holding.centre) - holding.radius_m;
        from.open_m = std::min(from.open_m, distance_m);
        if (holding.use > Holding::Camp) from.holding_m = std::min(from.holding_m, distance_m);
    }
    from.open_m = std::max(from.open_m, -from_thickets_m(point));
    vec2 last = sectors().front().point({0, sectors().front().width_m});
    for (const Sector& sector : sectors()) {
        from.front_m = std::min(from.front_m, Capsule{{last, 0}, {sector.centre, 0}}.distance_m(point));
        last = sector.centre;
    }
    return from;
}

float from_bay_m(vec2 point) {
    constexpr float radius_m = 1100, shore_m = 170;
    return glm::distance(point, coast().point({0, shore_m + radius_m})) - radius_m;
}

vec2 on_map(vec2 point) {
    static const vec2 east = direction(-heading);
    return point.x * east + point.y * right_of(east) + half_side_m;
}

vec2 on_plan(vec2 xz_m) {
    static const vec2 east = direction(-heading);
    return {glm::dot(xz_m - half_side_m, east), glm::dot(xz_m - half_side_m, right_of(east))};
}

vec2 on_coast(vec2 along_and_aside_m) {
    return on_map(coast().point(along_and_aside_m));
}

float yaw_of(vec2 way) {
    return std::atan2(way.x, way.y) + heading;
}

} // namespace hg::procgen::theatre
