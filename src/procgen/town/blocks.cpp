#include "procgen/town/blocks.h"

#include <algorithm>

namespace hg::procgen::town {
namespace {

using enum Kind;

constexpr float deepest_house_m = 16.5f;

bool holds(const Quad& block, const Plot& plot) {
    for (size_t side = 0; side < 4; ++side)
        for (const vec2 corner : plot.corners())
            if (glm::dot(corner - block.corners[side], block.outward(side)) > 0) return false;
    return true;
}

std::vector<Kind> houses_of(Quarter quarter) {
    switch (quarter) {
    case Quarter::Village: return {Timbered, Timbered, Timbered, Cottage, Cottage};
    case Quarter::Workers: return {Terrace};
    case Quarter::Burghers: return {Townhouse, Townhouse, Townhouse, Timbered, Timbered, Merchant};
    case Quarter::Stores: return {Warehouse};
    default: return {Townhouse, Townhouse, Merchant, Merchant, Mansion, Mansion};
    }
}

/// Houses that fill a length, wall to wall, once they are scaled a little.
struct Row {
    std::vector<uint32_t> designs;
    float scale = infinity;
};

Row choose_row(Works& works, float length_m, Quarter quarter, bool has_corners) {
    const Catalogue& catalogue = works.town.catalogue;
    const std::vector<Kind> kinds = houses_of(quarter);

    // Corner houses rise with their variant.
    const auto corner = [&] {
        if (quarter == Quarter::Stores) return works.any(Warehouse);
        if (quarter == Quarter::Workers) return catalogue.find(Corner, 2);
        const bool is_low = quarter == Quarter::Village;
        return catalogue.find(Corner, is_low                       ? works.random.below(2)
                                      : quarter == Quarter::Centre ? 5 + works.random.below(5)
                                                                   : works.random.below(8));
    };
    Row best;
    for (int attempt = 0; attempt < 24 && std::abs(best.scale - 1) > 0.04f; ++attempt) {
        Row row{has_corners ? std::vector{corner(), corner()} : std::vector<uint32_t>{}};
        float sum_m = 0;
        for (const uint32_t design : row.designs) sum_m += catalogue[design].size_m.x;
        while (sum_m < length_m - 3) {
            const uint32_t design = works.any(kinds[works.random.below(kinds.size())]);
            row.designs.insert(row.designs.end() - int(has_corners), design);
            sum_m += catalogue[design].size_m.x;
        }
        row.scale = length_m / sum_m;
        if (std::abs(row.scale - 1) < std::abs(best.scale - 1)) best = row;
    }
    return std::abs(best.scale - 1) < 0.15f ? best : Row{};
}

/// Builds along one side, but for a gap at each end. Returns the depth of its first and last house.
vec2 build_row(Works& works, const Quad& block, size_t side, vec2 gaps_m, Quarter quarter) {
    const vec2 from = block.corners[side], to = block.corners[(side + 1) % 4];
    const vec2 along = glm::normalize(to - from), out = block.outward(side);
    const Row row = choose_row(works, glm::distance(from, to) - gaps_m.x - gaps_m.y, quarter, side % 2 == 0);
    vec2 depths_m(0);
    float done_m = gaps_m.x;
    for (const uint32_t design : row.designs) {
        const vec2 size_m = works.town.catalogue[design].size_m * row.scale;
        const float setback_m = works.random.between(0.05f, 0.45f);
        const Plot plot{from + along * (done_m + size_m.x / 2) - out * (size_m.y / 2 + setback_m), size_m, yaw_of(out)};
        if (holds(block, plot)) works.put(design, plot.centre_m, plot.yaw, row.scale);
        done_m += size_m.x;
        depths_m = {depths_m.x == 0 ? size_m.y + setback_m : depths_m.x, size_m.y + setback_m};
    }
    return depths_m;
}

/// Trees, sheds and beds, wherever there is room.
void fill_yards(Works& works, const Quad& block, int attempts) {
    constexpr std::array<uint32_t, 3> beds{0x5C7C34, 0x6B5138, 0x7C8C40};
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
            works.lay(Cover::Furrows, room, beds[works.random.below(beds.size())], 0.4f);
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
    works.lay(Cover::Earth, block.plot(), 0x6A5E48, 3, quarter == Quarter::Village ? 0.25f : 0.7f);
    fill_yards(works, block, 70);
}

/// Calls `visit(point, outward)` at even steps along each side.
template <typename Visit> void walk_round(const Quad& quad, float step_m, const Visit& visit) {
    for (size_t side = 0; side < 4; ++side) {
        const vec2 from = quad.corners[side], to = quad.corners[(side + 1) % 4];
        const int steps = std::max(int(glm::distance(from, to) / step_m), 1);
        for (int step = 0; step < steps; ++step)
            visit(glm::mix(from, to, (float(step) + 0.5f) / float(steps)), quad.outward(side));
    }
}

void build_cottages(Works& works, const Quad& block) {
    walk_round(block.inset(vec4(7.5f)), 15, [&](vec2 point, vec2 out) {
        const uint32_t design = works.any(works.random.chance(0.08f) ? Barn : Cottage);
        if (works.random.chance(0.72f)) works.try_put(design, point, yaw_of(out) + works.random.around(0, 0.08f));
    });
    walk_round(block.inset(vec4(0.8f)), 4, [&](vec2 point, vec2 out) {
        if (std::sin(0.11f * point.x) + std::sin(0.13f * point.y) > 0.3f)
            works.plant(Species::Bush, point, 0.75f);
        else if (works.random.chance(0.8f))
            works.put(works.any(Fence), point, yaw_of(out));
    });
    fill_yards(works, block, 60);
}

void add_strollers(Works& works, const Quad& ground, int routes, int walkers) {
    for (int route = 0; route < routes; ++route) {
        const Quad way = ground.inset(vec4(works.random.between(0, 3)));
        works.town.routes.push_back({Walker, walkers, {way.corners.begin(), way.corners.end()}});
        if (route % 2 == 1) std::ranges::reverse(works.town.routes.back().corners_m);
    }
}

void put_fountain(Works& works, const Plot& plot) {
    works.lay(Cover::Inlay, {plot.centre_m, vec2(17), plot.yaw + pi / 4}, 0x8C6C58, 0.1f);
    works.lay(Cover::Inlay, {plot.centre_m, vec2(17), plot.yaw}, 0x8C6C58, 0.1f);
    works.put(works.any(Fountain), plot.centre_m, plot.yaw, 1, works.height_m(plot.centre_m) + 0.1f);
    for (const vec2 corner : Plot{plot.centre_m, vec2(12.5f), plot.yaw}.corners())
        works.put(works.any(StreetLamp), corner, 0);
    add_strollers(works, {Plot{plot.centre_m, vec2(21), plot.yaw + pi / 4}.corners()}, 3, 5);
}

void pave(Works& works, const Quad& block, uint32_t color) {
    const Plot plot = block.plot();
    works.lay(Cover::Flags, {plot.centre_m, plot.size_m + 7.0f, plot.yaw}, color, 1);
}

void build_market(Works& works, const Quad& block) {
    const Plot plot = block.plot();
    pave(works, block, 0x8C826E);
    put_fountain(works, plot);
    walk_round(block.inset(vec4(2)), 12, [&](vec2 point, vec2 out) {
        if (std::abs(glm::dot(out, block.outward(0))) < 0.7f) works.plant(Species::Broadleaf, point, 0.66f);
    });
    walk_round(block.inset({4, 7, 4, 7}), 6, [&](vec2 point, vec2 out) {
        const vec2 front = out.y > 0.7f ? out : -out;
        if (works.random.chance(0.85f) && works.try_put(works.any(Stall), point, yaw_of(front)))
            works.gather(point + 2.6f * front, works.height_m(point));
    });
    add_strollers(works, block.inset({7, 11, 7, 11}), 4, 9);
}

void build_park(Works& works, const Quad& block) {
    const Plot plot = block.plot();
    works.lay(Cover::Earth, plot, 0x485C2C, 2, 0.7f);
    for (size_t corner = 0; corner < 2; ++corner) {
        const Plot path = Plot::between(block.corners[corner], block.corners[corner + 2], 3.6f);
        works.lay(Cover::Lane, path, 0x9C9074, 0.4f);
        works.claim(path, Use::Taken);
    }
    put_fountain(works, plot);
    walk_round(block.inset(vec4(3.5f)), 8, [&](vec2 point, vec2) {
        if (works.use_of({point, vec2(2)}) != Use::Taken) works.plant(Species::Broadleaf, point, 0.95f);
    });
}

void build_landmark(Works& works, const Quad& block, uint32_t design) {
    const Plot plot = block.plot();
    float scale = 1.1f;
    while (!holds(block.inset(vec4(1.5f)), {plot.centre_m, works.town.catalogue[design].size_m * scale, plot.yaw}))
        scale *= 0.98f;
    const bool is_factory = works.town.catalogue.kind_of(design) < Church;
    pave(works, block, is_factory ? 0x6C665C : flags_color);
    works.put(design, plot.centre_m, plot.yaw, scale);
    walk_round(block.inset(vec4(2.6f)), is_factory ? 6 : 9, [&](vec2 point, vec2 out) {
        if (is_factory) {
            if (works.random.chance(0.5f)) works.try_put(works.any(Cargo), point, yaw_of(out));
        } else if (glm::dot(out, block.outward(0)) < 0.7f && works.use_of({point, vec2(3)}) != Use::Taken) {
            works.plant(Species::Broadleaf, point, 0.85f);
        }
    });
}

} // namespace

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

void fill_block(Works& works, const Quad& block, Quarter quarter) {
    const Catalogue& catalogue = works.town.catalogue;
    works.claim(block.plot(), Use::Cleared);
    switch (quarter) {
    case Quarter::Cottages: return build_cottages(works, block);
    case Quarter::Market: return build_market(works, block);
    case Quarter::Park: return build_park(works, block);
    case Quarter::Factory: return build_landmark(works, block, works.any(Factory));
    case Quarter::Gasworks: return build_landmark(works, block, works.any(Gasworks));
    case Quarter::TownHall: return build_landmark(works, block, catalogue.find(TownHall));
    case Quarter::Church: return build_landmark(works, block, catalogue.find(Church, 0));
    case Quarter::Chapel: return build_landmark(works, block, catalogue.find(Church, 1));
    default: build_terraces(works, block, quarter);
    }
}

} // namespace hg::procgen::town
