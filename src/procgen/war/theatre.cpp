#include "procgen/war/theatre.h"

#include "procgen/field.h"

namespace hg::procgen::theatre {
namespace {

float lane_width_m(char lane) {
    return lane == 'a' ? 48 : files_in_lane * file_spacing_m;
}

float closeness(float x_m) {
    return 1 - 0.33f * ramp(280, 750, std::abs(x_m));
}

float bend_m(float x_m) {
    return 120 * std::sin(x_m / 640);
}

/// Each army has pushed the other back along a part of the front.
float salient_m(float z_m) {
    const float north_m = corridors[0].z_m - z_m;
    return 135 * std::sin(north_m / 265 - 0.3f) * ramp(60, 420, north_m);
}

vec2 outpost_north_of(size_t corridor) {
    const float x_m = 215 + 45 * float(corridor % 2);
    const Corridor &south = corridors[corridor], &north = corridors[corridor + 1];
    return (south.point(x_m, -south.width_m() / 2) + north.point(x_m, north.width_m() / 2)) / 2.0f;
}

} // namespace

float Corridor::width_m() const {
    float sum_m = 0;
    for (const char lane : lanes) sum_m += lane_width_m(lane);
    return sum_m;
}

vec2 Corridor::point(float x_m, float aside_m) const {
    const float back_m = std::abs(x_m);
    const float meander_m = 52 * std::sin(x_m / 215 + z_m) * ramp(330, 700, back_m) * ramp(gate_m, 1050, back_m);
    return {x_m, z_m + flare_m * ramp(250, 1300, back_m) + meander_m + aside_m * closeness(x_m)};
}

std::vector<Lane> lanes() {
    std::vector<Lane> all;
    for (const Corridor& corridor : corridors) {
        float edge_m = corridor.width_m() / 2;
        for (const char lane : corridor.lanes) {
            all.push_back({&corridor, edge_m - lane_width_m(lane) / 2, lane == 'a'});
            edge_m -= lane_width_m(lane);
        }
    }
    return all;
}

std::vector<vec2> outposts() {
    std::vector<vec2> all;
    for (size_t i = 0; i + 1 < corridors.size(); ++i) all.push_back(outpost_north_of(i));
    return all;
}

float front_x_m(float z_m, double time_s) {
    constexpr double period_s = 200;
    const float north_m = corridors[0].z_m - z_m, phase = 2 * pi * float(glm::fract(time_s / period_s));
    return front_swing_m * (0.45f * std::sin(north_m / 230) + 0.55f * std::sin(north_m / 390 - phase));
}

float from_open_ground_m(vec2 point) {
    static const std::vector<vec2> strongpoints = outposts();
    const float back_m = std::abs(point.x);
    float least_m = infinity;
    for (const Corridor& corridor : corridors) {
        const float half_m =
            glm::mix(corridor.width_m() / 2 * closeness(back_m), base_half_width_m, ramp(gate_m - 200, gate_m, back_m));
        least_m = std::min(least_m, std::abs(point.y - corridor.point(point.x, 0).y) - half_m);
    }
    for (const vec2 centre : strongpoints)
        least_m = std::min(least_m, glm::distance(vec2(back_m, point.y), centre) - outpost_radius_m);
    return back_m > rear_m ? std::hypot(std::max(least_m, 0.0f), back_m - rear_m) : least_m;
}

float from_bay_m(vec2 point) {
    constexpr float radius_m = 1100, shore_z_m = 705;
    return glm::distance(point, vec2(0, shore_z_m + radius_m)) - radius_m;
}

vec2 on_map(vec2 point) {
    const float x_m = point.x + salient_m(point.y);
    return vec2(x_m, point.y + bend_m(x_m)) + half_side_m;
}

vec2 on_plan(vec2 xz_m) {
    const float x_m = xz_m.x - half_side_m, z_m = xz_m.y - half_side_m - bend_m(x_m);
    return {x_m - salient_m(z_m), z_m};
}

} // namespace hg::procgen::theatre
