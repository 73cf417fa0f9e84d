#include "procgen/town/blocks.h"

#include "procgen/town/crofts.h"

#include "procgen/town/house.h"

#include <algorithm>

namespace hg::procgen::town {
namespace {

using enum Kind;

constexpr float deepest_house_m = 16.5f;

std::vector<Kind> houses_of(Quarter quarter) {
    switch (quarter) {
    case Quarter::Village: return {Timbered, Timbered, Cottage};
    case Quarter::Workers: return {Terrace};
    case Quarter::Burghers: return {Townhouse, Townhouse, Townhouse, Timbered, Timbered};
    case Quarter::Merchants: return {Merchant, Merchant, Merchant, Townhouse};
    case Quarter::Stores: return {Warehouse};
    default: return {Mansion, Mansion, Mansion, Townhouse};
    }
}

/// Houses that fill a length, wall to wall, once they are scaled a little.
struct Row {
    std::vector<uint32_t> designs;
    float scale = infinity;
};

/// Slate covers the works and the centre, red tiles the old town by the water and on its hill, and brown ones the rest.
Roofing roofing_at(vec2 point_m, Quarter quarter) {
    const vec2 place = to_bay(point_m);
    if (quarter == Quarter::Workers || quarter == Quarter::Centre) return Roofing::Slate;
    if (quarter == Quarter::Village) return Roofing::Brown;
    if (quarter == Quarter::Merchants) return Roofing::Terracotta;
    return place.y > 190 || place.x > 0 ? Roofing::Pantiles : Roofing::Brown;
}

/// About half of a district's houses have its own roofing.
Variant favour(Roofing roofing, Variant variant, Random& random) {
    return random.chance(0.55f) ? variant - variant % roofing_count + Variant(roofing) : variant;
}

Variant choose_corner(Quarter quarter, Roofing roofing, Random& random) {
    const auto between = [&](Variant first, Variant end) { return first + random.below(end - first); };
    if (quarter == Quarter::Village) return between(0, works_corner);
    if (quarter == Quarter::Workers) return between(works_corner, inn_corner);
    if (quarter == Quarter::Centre && random.chance(0.75f)) return between(first_grand_corner, first_town_corner);
    return favour(roofing, between(first_town_corner, corner_count), random);
}

Row choose_row(Works& works, float length_m, Quarter quarter, Roofing roofing, bool has_corners) {
    const Catalogue& catalogue = works.town.catalogue;
    const std::vector<Kind> kinds = houses_of(quarter);
    const auto corner = [&] {
        return quarter == Quarter::Stores ? works.any(Warehouse)
                                          : catalogue.find(Corner, choose_corner(quarter, roofing, works.random));
    };
    const auto house = [&] {
        const Kind kind = kinds[works.random.below(kinds.size())];
        const bool has_one_roofing = kind == Mansion || kind == Warehouse;
        return has_one_roofing ? works.any(kind)
                               : catalogue.find(kind, favour(roofing, works.random.bits(), works.random));
    };
    Row best;
    for (int attempt = 0; attempt < 24 && std::abs(best.scale - 1) > 0.04f; ++attempt) {
        Row row{has_corners ? std::vector{corner(), corner()} : std::vector<uint32_t>{}};
        float sum_m = 0;
        for (const uint32_t design : row.designs) sum_m += catalogue[design].size_m.x;
        while (sum_m < length_m - 3) {
            uint32_t design = house();
            while (std::ranges::count(row.designs, design) > 0 && row.designs.size() < 6) design = house();
            row.designs.insert(row.designs.end() - int(has_corners), design);
            sum_m += catalogue[design].size_m.x;
        }
        row.scale = length_m / sum_m;
        if (std::abs(row.scale - 1) < std::abs(best.scale - 1)) best = row;
    }
    return std::abs(best.scale - 1) < 0.15f ? best : Row{};
}

void keep_garden(Works& works, const Plot& plot) {
    lay_garden(works, plot);
    enclose(works, {plot.corners()});
    works.claim(plot, Use::Taken);
}

/// Builds along one side, but for a gap at each end. Returns the depth of its first and last house.
vec2 build_row(Works& works, const Quad& block, size_t side, vec2 gaps_m, Quarter quarter) {
    const vec2 from = block.corners[side], to = block.corners[(side + 1) % 4];
    const vec2 along = glm::normalize(to - from), out = block.outward(side);
    Row row = choose_row(works, glm::distance(from, to) - gaps_m.x - gaps_m.y, quarter,
                         roofing_at(block.at(vec2(0.5f)), quarter), side % 2 == 0);

    const bool faces_market =
        side == 0 && quarter == Quarter::Merchants && glm::distance(from, works.plan.centre_of(Quarter::Market)) < 45;
    if (faces_market && !row.designs.empty()) row.designs.front() = works.town.catalogue.find(Corner, inn_corner);
    vec2 depths_m(0);
    float done_m = gaps_m.x;
    for (const uint32_t design : row.designs) {
        const vec2 size_m = works.town.catalogue[design].size_m * row.scale;
        const float setback_m = works.random.between(0.05f, quarter == Quarter::Village ? 2.6f : 0.45f);
        const Plot plot{from + along * (done_m + size_m.x / 2) - out * (size_m.y / 2 + setback_m), size_m, yaw_of(out)};
        const bool is_garden = quarter == Quarter::Village && works.random.chance(0.16f);
        if (is_garden)
            keep_garden(works, plot);
        else if (holds(block, plot))
            works.put(design, plot.centre_m, plot.yaw, row.scale);
        done_m += size_m.x;
        depths_m = {depths_m.x == 0 ? size_m.y + setback_m : depths_m.x, size_m.y + setback_m};
    }
    return depths_m;
}

/// Trees, sheds and beds, wherever there is room.
void fill_yards(Works& works, const Quad& block, int attempts) {

    const float yaw = block.plot().yaw;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const vec2 point = block.at(works.random.in_square());
        const float lot = works.random.unit();
        const Plot room{point, lot < 0.85f ? vec2(3.5f) : vec2(7, 5), yaw};
        if (works.use_of(room) == Use::Taken) continue;
        if (lot < 0.4f) {
            works.plant(lot < 0.07f ? Species::Birch : Species::Broadleaf, point, 1.1f);
        } else if (lot < 0.5f) {
            works.plant(Species::Bush, point, 0.8f);
        } else if (lot < 0.85f) {
            works.try_put(works.any(lot < 0.68f ? Shed : lot < 0.78f ? Laundry : Cargo), point, yaw);
        } else {
            lay_garden(works, room);
        }
        works.claim(room, Use::Taken);
    }
}

void build_terraces(Works& works, const Quad& block, Quarter quarter) {
    // At a sharp corner the house steps aside, or its back would stand in the side street.
    const auto clearance_m = [&](size_t side, size_t neighbour) {
        const float cosine = -glm::dot(block.outward(side), block.outward(neighbour));
        return 0.1f + std::max(cosine, 0.0f) * (quarter == Quarter::Stores ? deepest_house_m : 13);
    };
    const vec2 front = build_row(works, block, 0, {clearance_m(0, 3), clearance_m(0, 1)}, quarter);
    const vec2 back = build_row(works, block, 2, {clearance_m(2, 1), clearance_m(2, 3)}, quarter);
    if (quarter != Quarter::Stores) {
        build_row(works, block, 1, {front.y, back.x}, quarter);
        build_row(works, block, 3, {back.y, front.x}, quarter);
    }
    works.lay(Cover::Earth, block.inset(vec4(-2)).plot(), 0x6A5E48, 3, quarter == Quarter::Village ? 0.55f : 0.7f);
    fill_yards(works, block, 70);
}

/// Villas stand apart, in hedged gardens.
void build_villas(Works& works, const Quad& block) {
    walk_round(block.inset(vec4(10)), 19, [&](vec2 point, vec2 out) {
        const uint32_t design = works.any(Villa);
        if (works.random.chance(0.8f)) works.try_put(design, point, yaw_of(out) + works.random.around(0, 0.08f));
    });
    enclose(works, block.inset(vec4(0.8f)));
    fill_yards(works, block, 60);
}

/// Each runs from one lane to the other.
void build_crofts(Works& works, const Quad& block) {
    const int count = std::max(int(block.plot().size_m.x / 16), 1);
    for (int i = 0; i < count; ++i) {
        const vec2 first(float(i) / float(count), 0), last(float(i + 1) / float(count), 1);
        build_croft(works,
                    (works.random.chance(0.7f) ? block.part(first, last) : block.part(last, first)).inset(vec4(0.9f)));
    }
}

} // namespace

void fill_lot(Works& works, const Lot& lot) {
    works.claim(lot.ground.plot(), Use::Cleared);
    if (lot.quarter > Quarter::Stores)
        build_square(works, lot);
    else if (lot.quarter == Quarter::Cottages)
        build_crofts(works, lot.ground);
    else if (lot.quarter == Quarter::Villas)
        build_villas(works, lot.ground);
    else
        build_terraces(works, lot.ground, lot.quarter);
}

} // namespace hg::procgen::town
