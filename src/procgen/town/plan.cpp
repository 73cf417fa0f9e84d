#include "procgen/town/plan.h"

#include "content/grid.h"
#include "procgen/random.h"
#include "procgen/segment.h"

#include <algorithm>
#include <string_view>

namespace hg::procgen::town {
namespace {

constexpr int columns = 14, rows = 13, canal_column = 5;

/// A letter for each cell, in the order of Quarter, with the sea at the bottom.
constexpr std::string_view legend = ".~cvVwboCsFGYMQHZkKLP";
constexpr std::array<std::string_view, rows> cells{
    "..............", //
    ".cv...V.vv.cc.", //
    ".vv..VVvvv.vv.", //
    "..vLLVVVvbvwc.", //
    ".vvPPVbbbbPkw.", //
    "c.vPPbbPCbbwww", //
    "vvvbbbbCCCbwFw", //
    "vvkbbQoCKKCbww", //
    ".vbo~~oCKKCbGv", //
    ".cvbo~ooQCbwFc", //
    "cvFbo~HoCCosww", //
    "vvs~Y~Moos~~sF", //
    "~~s~~~~~~Z~~~~", //
};

constexpr std::array<float, columns + 1> bearings{-0.76f, -0.655f, -0.545f, -0.43f, -0.32f, -0.21f, -0.21f, -0.075f,
                                                  0.045f, 0.17f,   0.295f,  0.41f,  0.525f, 0.64f,  0.76f};
constexpr std::array<float, rows + 1> depths_m{-36, 11, 58, 108, 158, 208, 260, 314, 362, 405, 448, 490, 530, 568};

/// The canal is as wide all along, from street to street. Each quay reaches this far from the middle of its street.
constexpr float canal_m = 45, quayside_m = 11;
constexpr float street_m = 9, high_street_m = 12, avenue_m = 23;

using Crossings = content::Grid<vec2>;

Quarter quarter_at(ivec2 cell) {
    if (cell.x < 0 || cell.x >= columns || cell.y >= rows) return Quarter::None;
    return cell.y < 0 ? Quarter::Water : Quarter(legend.find(cells[size_t(rows - 1 - cell.y)][size_t(cell.x)]));
}

bool are_one_block(ivec2 a, ivec2 b) {
    return quarter_at(a) >= Quarter::Cathedral && quarter_at(a) == quarter_at(b);
}

/// The crossings at the corners of the block that begins at that cell, in the order of a Quad's.
std::array<ivec2, 4> corners_of(ivec2 cell) {
    ivec2 end = cell + 1;
    while (are_one_block(cell, {end.x, cell.y})) ++end.x;
    while (are_one_block(cell, {cell.x, end.y})) ++end.y;
    return {cell, ivec2(end.x, cell.y), end, ivec2(cell.x, end.y)};
}

bool begins_block(ivec2 cell) {
    return quarter_at(cell) > Quarter::Water && !are_one_block(cell, cell - ivec2(1, 0)) &&
           !are_one_block(cell, cell - ivec2(0, 1));
}

Quad quad_of(const Crossings& crossings, const std::array<ivec2, 4>& corners) {
    Quad quad;
    std::ranges::transform(corners, quad.corners.begin(), [&](ivec2 at) { return crossings.at(at.x, at.y); });
    return quad;
}

/// Of the street that leaves a crossing along the shore (axis 0), or inland.
float street_width_m(ivec2 crossing, int axis) {
    const auto [x, y] = std::pair(crossing.x, crossing.y);
    if (axis == 0) return y == 7 && x > 2 && x < 12 ? avenue_m : y == 3 || y == 4 ? high_street_m : street_m;
    if ((x == 9 && y > 0 && y < 7) || (x == 3 && y > 1 && y < 9) || (x == 11 && y > 1 && y < 9)) return avenue_m;
    return x == 7 ? (y > 1 && y < 7 ? avenue_m : high_street_m) : street_m;
}

Crossings place_crossings(Random random) {
    Crossings crossings({columns + 1, rows + 1});
    for (int y = 0; y <= rows; ++y)
        for (int x = 0; x <= columns; ++x) {
            // The old streets wander more the further they are from the sea.
            const float bearing = bearings[size_t(x)], depth_m = depths_m[size_t(y)];
            const float wander = glm::clamp(depth_m / 260, 0.0f, 1.0f), middle = 1 - std::pow(bearing / 0.76f, 4.0f);
            const float aside_m =
                (x > canal_column ? canal_m : -canal_m) / 2 + wander * 20 * std::sin(0.6f * float(y) + 2.5f * bearing);
            const float drift_m =
                11 * middle * std::sin(7 * bearing + 0.4f) + wander * 15 * std::sin(6 * bearing + 0.3f * float(y));
            crossings.at(x, y) = from_bay(bearing + aside_m / (bay_radius_m + depth_m), depth_m + drift_m) +
                                 wander * 4.0f * (random.in_square() - 0.5f);
        }

    // The sides of a block are straight, however many cells it has.
    for (int y = 0; y < rows; ++y)
        for (int x = 0; x < columns; ++x) {
            if (!begins_block({x, y})) continue;
            const std::array corners = corners_of({x, y});
            const Quad quad = quad_of(crossings, corners);
            const ivec2 size = corners[2] - corners[0];
            for (int j = 0; j <= size.y; ++j)
                for (int i = 0; i <= size.x; ++i) crossings.at(x + i, y + j) = quad.at(vec2(i, j) / vec2(size));
        }
    return crossings;
}

Lot make_lot(const Crossings& crossings, ivec2 cell) {
    const std::array corners = corners_of(cell);
    const vec4 widths_m(street_width_m(cell, 0), street_width_m(corners[1], 1), street_width_m(corners[3], 0),
                        street_width_m(cell, 1));
    return {quad_of(crossings, corners).inset(widths_m / 2.0f), quarter_at(cell)};
}

void add_street(Plan& plan, const Crossings& crossings, ivec2 from, int axis) {
    const ivec2 to = from + ivec2(1 - axis, axis), other = from + ivec2(-axis, axis - 1);
    const Quarter beside = std::max(quarter_at(from), quarter_at(other));
    const bool is_bridge =
        axis == 0 && from.x == canal_column && beside == Quarter::Water && from.y % 2 == 1 && from.y < 5;
    if ((beside <= Quarter::Water && !is_bridge) || are_one_block(from, other)) return;
    Plot plot = Plot::between(crossings.at(from.x, from.y), crossings.at(to.x, to.y), street_width_m(from, axis));
    if (is_bridge) {
        plot.size_m.y -= 2 * quayside_m;
        plan.bridges.push_back(plot);
        return;
    }
    const Quarter lesser = std::min(quarter_at(from), quarter_at(other));
    const bool is_rural = lesser == Quarter::None || (beside <= Quarter::Villas && lesser != Quarter::Water);
    plan.streets.push_back({plot, is_rural ? Way::Lane : plot.size_m.x == avenue_m ? Way::Avenue : Way::Street});
}

/// Follows the streets that have water on their right.
Shore trace_shore(const Crossings& crossings) {
    Shore streets;
    for (ivec2 at(0, 1), ahead(1, 0);; at += ahead) {
        streets.corners_m.push_back(crossings.at(at.x, at.y));
        if (at.x == columns) break;
        const ivec2 left(-ahead.y, ahead.x);
        const auto is_water = [&](ivec2 side) { return quarter_at(at + (ahead + side - 1) / 2) == Quarter::Water; };
        ahead = !is_water(-left) ? -left : is_water(left) ? left : ahead;
    }
    Shore shore;
    for (size_t i = 0; i < streets.corners_m.size(); ++i)
        shore.corners_m.push_back(streets.corner_inland(i, -quayside_m));
    return shore;
}

} // namespace

vec2 from_bay(float bearing, float inland_m) {
    return bay_centre_m + (bay_radius_m + inland_m) * vec2(std::sin(bearing), -std::cos(bearing));
}

vec2 to_bay(vec2 point_m) {
    const vec2 offset = point_m - bay_centre_m;
    return {std::atan2(offset.x, -offset.y), glm::length(offset) - bay_radius_m};
}

vec2 Plot::at(vec2 local_m) const {
    const vec2 ahead(std::sin(yaw), std::cos(yaw));
    return centre_m + local_m.x * vec2(ahead.y, -ahead.x) + local_m.y * ahead;
}

std::array<vec2, 4> Plot::corners() const {
    const vec2 half = size_m / 2.0f;
    return {at({-half.x, half.y}), at(half), at({half.x, -half.y}), at(-half)};
}

Plot Plot::between(vec2 from_m, vec2 to_m, float width_m) {
    return {(from_m + to_m) / 2.0f, {width_m, glm::distance(from_m, to_m)}, yaw_of(to_m - from_m)};
}

vec2 Quad::at(vec2 uv) const {
    return glm::mix(glm::mix(corners[0], corners[1], uv.x), glm::mix(corners[3], corners[2], uv.x), uv.y);
}

vec2 Quad::outward(size_t side) const {
    const vec2 along = glm::normalize(corners[(side + 1) % 4] - corners[side]);
    return {-along.y, along.x};
}

Quad Quad::inset(vec4 distances_m) const {
    Quad inner = *this;
    for (int side = 0, before = 3; side < 4; before = side++) {
        const glm::mat2 normals(outward(size_t(before)), outward(size_t(side)));
        inner.corners[size_t(side)] -= vec2(distances_m[before], distances_m[side]) * glm::inverse(normals);
    }
    return inner;
}

Plot Quad::plot() const {
    return Plot::between(at({0.5f, 1}), at({0.5f, 0}), glm::distance(at({0, 0.5f}), at({1, 0.5f})));
}

vec2 Shore::outward(size_t corner) const {
    const size_t from = std::min(corner, corners_m.size() - 2);
    const vec2 along = glm::normalize(corners_m[from + 1] - corners_m[from]);
    return {-along.y, along.x};
}

vec2 Shore::corner_inland(size_t corner, float inland_m) const {
    const vec2 before = outward(std::max<size_t>(corner, 1) - 1), after = outward(corner);
    return corners_m[corner] - inland_m * (before + after) / (1 + glm::dot(before, after));
}

float Shore::inland_m(vec2 point_m) const {
    vec2 offset_m(infinity);
    size_t nearest = 0;
    float share = 0;
    for (size_t i = 0; i + 1 < corners_m.size(); ++i) {
        const vec2 along = corners_m[i + 1] - corners_m[i], from_corner = point_m - corners_m[i];
        const float t = share_along(from_corner, along);
        const vec2 own_m = from_corner - t * along;
        if (glm::dot(own_m, own_m) < glm::dot(offset_m, offset_m))
            std::tie(offset_m, nearest, share) = std::tuple(own_m, i, t);
    }
    const size_t corner = nearest + size_t(share);
    const vec2 landward = share > 0 && share < 1 ? -outward(nearest) : corner_inland(corner, 1) - corners_m[corner];
    return std::copysign(glm::length(offset_m), glm::dot(offset_m, landward));
}

vec2 Plan::centre_of(Quarter quarter) const {
    return std::ranges::find(lots, quarter, &Lot::quarter)->ground.at(vec2(0.5f));
}

Plan make_plan(uint32_t seed) {
    const Crossings crossings = place_crossings(Random(seed));
    Plan plan{.shore = trace_shore(crossings)};
    for (int y = 0; y <= rows; ++y)
        for (int x = 0; x <= columns; ++x) {
            if (begins_block({x, y})) plan.lots.push_back(make_lot(crossings, {x, y}));
            for (int axis = 0; axis < 2; ++axis) add_street(plan, crossings, {x, y}, axis);
        }
    return plan;
}

bool holds(const Quad& block, const Plot& plot) {
    for (size_t side = 0; side < 4; ++side)
        for (const vec2 corner : plot.corners())
            if (glm::dot(corner - block.corners[side], block.outward(side)) > 0) return false;
    return true;
}

void walk_round(const Quad& quad, float step_m, const std::function<void(vec2, vec2)>& visit) {
    for (size_t side = 0; side < 4; ++side) {
        const vec2 from = quad.corners[side], to = quad.corners[(side + 1) % 4];
        const int steps = std::max(int(glm::distance(from, to) / step_m), 1);
        for (int step = 0; step < steps; ++step)
            visit(glm::mix(from, to, (float(step) + 0.5f) / float(steps)), quad.outward(side));
    }
}

} // namespace hg::procgen::town
