// The plan of the town: streets that follow the quay, and streets that run up from it.
#include "procgen/town/blocks.h"
#include "procgen/town/land.h"

#include <algorithm>
#include <string_view>

namespace hg::procgen::town {
namespace {

constexpr int columns = 13, rows = 11;

/// A letter for each block, in the order of Quarter, with the quay at the bottom.
constexpr std::string_view legend = ".cvwbCsFGMHKkP";
constexpr std::array<std::string_view, rows> plan{
    ".....cc..c...", //
    "..c..vc.cvc..", //
    ".cvcvvvcvvc..", //
    "..vvbPvbvwwc.", //
    "ccvbbbbbPkww.", //
    "cvkbbbbbbwFwc", //
    ".vbbPbCPbbwww", //
    "cFbbbCCCbPwFG", //
    "vwFbCCCKPbFww", //
    "vwbCPHCCCCbFF", //
    "wssbbMCCCssss", //
};

constexpr std::array<float, columns + 1> bearings{-0.8f,  -0.68f, -0.555f, -0.44f, -0.315f, -0.2f,  -0.045f,
                                                  0.075f, 0.22f,  0.335f,  0.45f,  0.57f,   0.685f, 0.8f};
constexpr std::array<float, rows + 1> inland_m{19, 73, 119, 170, 220, 266, 309, 354, 397, 440, 482, 522};

constexpr float pavement_m = 2, lamp_spacing_m = 19, avenue_m = 16, quayside_m = 18;

Quarter quarter_at(ivec2 block) {
    if (block.x < 0 || block.y < 0 || block.x >= columns || block.y >= rows) return Quarter::None;
    return Quarter(legend.find(plan[size_t(rows - 1 - block.y)][size_t(block.x)]));
}

/// Of the street that leaves a crossing along the quay (axis 0), or inland.
float street_width_m(ivec2 crossing, int axis) {
    if (axis == 0) return crossing.y == 0 ? quayside_m : crossing.y == 2 ? 13 : crossing.y == 4 ? avenue_m : 9.5f;
    return crossing.x == 6 ? avenue_m : crossing.x % 3 == 0 ? 11 : 9;
}

content::Grid<vec2> place_crossings(Random& random) {
    content::Grid<vec2> crossings({columns + 1, rows + 1});
    for (int y = 0; y <= rows; ++y)
        for (int x = 0; x <= columns; ++x) {
            // The old streets wander more the further they are from the quay.
            const float wander = std::min(float(y) / 5, 1.0f);
            const vec2 drift(0.018f * std::sin(0.8f * float(y) + 0.5f * float(x)),
                             13 * std::sin(0.75f * float(x) + 0.3f * float(y)));
            crossings.at(x, y) =
                from_quay(bearings[size_t(x)] + wander * drift.x, inland_m[size_t(y)] + wander * drift.y) +
                wander * 5.0f * (random.in_square() - 0.5f);
        }
    return crossings;
}

void build_street(Works& works, const Plot& street, bool is_paved) {
    const auto strip = [&](float width_m, float beyond_m) {
        return Plot{street.centre_m, {width_m, street.size_m.y + beyond_m}, street.yaw};
    };
    const float width_m = street.size_m.x, road_m = width_m - 2 * pavement_m;
    works.town.streets.push_back(street);
    works.claim(strip(width_m, width_m), Use::Taken);
    works.lay(Cover::Lane, strip(is_paved ? width_m + 9 : 7.5f, 8), lane_color, 2);
    if (is_paved) {
        works.lay(Cover::Flags, strip(width_m + 4, 12), flags_color, 0.6f);
        works.lay(Cover::Gutter, strip(road_m + 0.5f, 5.5f), 0x4C483E, 0.1f);
        works.lay(Cover::Setts, strip(road_m, 5), 0x746D62, 0.25f);
    }
    for (int patch = 0; patch < 3; ++patch) {
        const vec2 place = (works.random.in_square() - 0.5f) * vec2(road_m / 2, street.size_m.y);
        works.lay(Cover::Stain, {street.at(place), {4, works.random.between(8, 24)}, street.yaw},
                  patch == 0 ? 0xA8946C : 0x54483A, 6, 0.45f);
    }

    for (int tree = 0; width_m >= avenue_m && width_m < quayside_m && tree < int(street.size_m.y / 10) - 1; ++tree)
        for (const float sign : {-1.0f, 1.0f})
            works.plant(Species::Broadleaf,
                        street.at({sign * (road_m / 2 - 0.2f), 11 + 10 * float(tree) - street.size_m.y / 2}), 0.8f);

    const int lamps = int(street.size_m.y / (is_paved ? lamp_spacing_m : 2 * lamp_spacing_m)) + 1;
    for (int lamp = 0; lamp < lamps; ++lamp) {
        const float along_m = (street.size_m.y - 12) * ((float(lamp) + 0.5f) / float(lamps) - 0.5f);
        for (const float sign : {-1.0f, 1.0f})
            if (width_m > 10 || (lamp % 2 == 0) == (sign > 0))
                works.put(works.any(Kind::StreetLamp), street.at({sign * (road_m / 2 + 0.2f), along_m}), street.yaw);
    }
}

void add_traffic(Works& works, const Quad& block, Quarter quarter, int row) {
    const int crowd = quarter == Quarter::Cottages ? 1 : std::max(12 - 2 * row, 4);
    const auto add = [&](Kind kind, int count, float out_m, bool is_reversed) {
        const Quad way = block.inset(vec4(-out_m));
        works.town.routes.push_back({kind, count, {way.corners.begin(), way.corners.end()}});
        if (is_reversed) std::ranges::reverse(works.town.routes.back().corners_m);
    };
    if (row == 0) add(Kind::Walker, crowd, 4.8f, false);
    add(Kind::Walker, crowd, 1.2f, false);
    add(Kind::Walker, crowd, 2.4f, true);
    if (row < 3 || works.random.chance(0.6f)) add(Kind::Cart, row < 3 ? 4 - row : 1, 3.6f, true);
}

} // namespace

void build_quarters(Works& works) {
    const content::Grid<vec2> crossings = place_crossings(works.random);
    for (int y = 0; y <= rows; ++y)
        for (int x = 0; x <= columns; ++x)
            for (int axis = 0; axis < 2; ++axis) {
                const Quarter beside = std::max(quarter_at({x, y}), quarter_at({x - axis, y - 1 + axis}));
                if (beside == Quarter::None) continue;
                const Plot street = Plot::between(crossings.at(x, y), crossings.at(x + 1 - axis, y + axis),
                                                  street_width_m({x, y}, axis));
                build_street(works, street, beside != Quarter::Cottages);
            }

    for (int y = 0; y < rows; ++y)
        for (int x = 0; x < columns; ++x) {
            const Quarter quarter = quarter_at({x, y});
            if (quarter == Quarter::None) continue;
            const Quad outer{
                {crossings.at(x, y), crossings.at(x + 1, y), crossings.at(x + 1, y + 1), crossings.at(x, y + 1)}};
            const vec4 widths_m(street_width_m({x, y}, 0), street_width_m({x + 1, y}, 1), street_width_m({x, y + 1}, 0),
                                street_width_m({x, y}, 1));
            const Quad block = outer.inset(widths_m / 2.0f);
            fill_block(works, block, quarter);
            add_traffic(works, block, quarter, y);
        }
}

} // namespace hg::procgen::town
