// Markets, parks and the grounds of landmarks.
#include "procgen/town/blocks.h"

namespace hg::procgen::town {
namespace {

using enum Kind;

constexpr uint32_t lawn_color = 0x4E6630, gravel_color = 0xA4987C;

void add_strollers(Works& works, const Quad& ground, int routes, int walkers) {
    for (int route = 0; route < routes; ++route)
        works.add_route(Walker, walkers, ground.inset(vec4(works.random.between(0, 2))), route % 2 == 1);
}

void put_fountain(Works& works, const Plot& plot) {
    works.lay(Cover::Inlay, {plot.centre_m, vec2(16), plot.yaw + pi / 4}, 0x80685A, 0.1f);
    works.lay(Cover::Inlay, {plot.centre_m, vec2(16), plot.yaw}, 0x80685A, 0.1f);
    works.put(works.any(Fountain), plot.centre_m, plot.yaw, 1, works.height_m(plot.centre_m) + 0.1f);
    for (const vec2 corner : Plot{plot.centre_m, vec2(11), plot.yaw}.corners())
        works.put(works.any(StreetLamp), corner, 0);
    add_strollers(works, {Plot{plot.centre_m, vec2(18), plot.yaw + pi / 4}.corners()}, 2, 5);
}

void pave(Works& works, const Quad& block, Cover cover, uint32_t color) {
    const Plot plot = block.plot();
    works.lay(cover, {plot.centre_m, plot.size_m + 5.0f, plot.yaw}, color, 1);
    works.lay(Cover::Grime, plot, 0x4C4232, 4, 0.25f);
}

void plant_where_free(Works& works, Species species, vec2 point_m, float scale) {
    if (works.use_of({point_m, vec2(3)}) != Use::Taken) works.plant(species, point_m, scale);
}

void build_market(Works& works, const Quad& block) {
    pave(works, block, Cover::Flags, 0x8C826E);
    put_fountain(works, block.plot());
    walk_round(block.inset(vec4(1.5f)), 11, [&](vec2 point, vec2 out) {
        if (glm::dot(out, block.outward(1)) > 0.7f) works.plant(Species::Broadleaf, point, 0.85f);
    });
    walk_round(block.inset({2.5f, 6, 2.5f, 2.5f}), 5.8f, [&](vec2 point, vec2 out) {
        const vec2 front = out.y > 0.7f || out.x < -0.7f ? out : -out;
        const float yaw = yaw_of(front) + works.random.around(0, 0.15f);
        works.put(works.any(works.random.chance(0.8f) ? Stall : Cargo), point, yaw);
        works.lay(Cover::Stain, {point, vec2(5.5f, 4.5f), yaw}, 0x28241C, 1.5f, 0.7f);

        works.gather(point + 2.8f * front, works.height_m(point));
    });
    add_strollers(works, block.inset({7, 11, 7, 8}), 3, 8);
}

/// A small square round a column or a tree, with a few stalls.
void build_plaza(Works& works, const Quad& block) {
    const Plot plot = block.plot();
    pave(works, block, Cover::Flags, 0x8C806C);
    works.lay(Cover::Inlay, {plot.centre_m, vec2(17), plot.yaw + pi / 4}, 0x80685A, 0.1f);
    if (glm::distance(plot.centre_m, works.plan.centre_of(Quarter::Cathedral)) < 120)
        works.plant(Species::Broadleaf, plot.centre_m, 1.6f);
    else
        works.put(works.any(Statue), plot.centre_m, plot.yaw, 1.3f);
    walk_round(block.inset(vec4(4)), 9, [&](vec2 point, vec2 out) {
        if (glm::dot(out, block.outward(1) + block.outward(2)) > 0.7f)
            return works.plant(Species::Broadleaf, point, 0.9f);
        works.put(works.any(works.random.chance(0.5f) ? Stall : Bench), point, yaw_of(-out));
        works.gather(point - 3.0f * out, works.height_m(point - 3.0f * out));
    });
    for (const vec2 corner : Plot{plot.centre_m, vec2(12), plot.yaw}.corners())
        works.put(works.any(StreetLamp), corner, 0);
    add_strollers(works, block.inset(vec4(9)), 2, 7);
}

void lay_path(Works& works, vec2 from_m, vec2 to_m, float width_m) {
    const Plot path = Plot::between(from_m, to_m, width_m);
    works.lay(Cover::Path, {path.centre_m, path.size_m + vec2(0.6f, 1.2f), path.yaw}, gravel_color, 0.4f);
    works.claim(path, Use::Taken);
}

/// Lawns round a fountain, with a ring of path and groves outside it.
void build_park(Works& works, const Quad& block) {
    constexpr int bends = 20;
    const Plot plot = block.plot();
    const auto ring = [&](int bend, float radius) {
        return block.at(0.5f + radius * direction(2 * pi * float(bend) / bends));
    };
    works.lay(Cover::Lawn, plot, lawn_color, 2, 0.7f);
    lay_path(works, block.at({0.5f, 0}), block.at({0.5f, 1}), 6);
    lay_path(works, block.at({0, 0.5f}), block.at({1, 0.5f}), 3.5f);
    put_fountain(works, plot);
    const bool is_large = plot.size_m.y > 60;
    for (int bend = 0; bend < bends && is_large; ++bend) {
        lay_path(works, ring(bend, 0.3f), ring(bend + 1, 0.3f), 3);
        const vec2 seat = ring(bend, 0.325f);
        works.put(works.any(bend % 2 == 0 ? StreetLamp : Bench), seat, yaw_of(plot.centre_m - seat));
        plant_where_free(works, Species::Bush, ring(bend, 0.2f), 0.8f);
    }
    for (int attempt = 0; attempt < int(plot.size_m.x * plot.size_m.y / 55); ++attempt) {
        const vec2 uv = works.random.in_square();
        if (glm::distance(uv, vec2(0.5f)) > 0.4f)
            plant_where_free(works, attempt % 5 == 0 ? Species::Birch : Species::Broadleaf, block.at(uv), 1.25f);
    }
}

/// As large as fits, up to that scale.
void put_landmark(Works& works, const Quad& block, uint32_t design, float scale) {
    constexpr float least_scale = 0.3f;
    const Plot plot = block.plot();
    while (scale > least_scale &&
           !holds(block.inset(vec4(1)), {plot.centre_m, works.town.catalogue[design].size_m * scale, plot.yaw}))
        scale *= 0.98f;
    works.put(design, plot.centre_m, plot.yaw, scale);
}

void build_works(Works& works, const Quad& block, Kind kind) {
    pave(works, block, Cover::Flags, 0x5C564E);
    put_landmark(works, block, works.any(kind), 1.25f);
    walk_round(block.inset(vec4(2.6f)), 6, [&](vec2 point, vec2 out) {
        if (works.random.chance(0.5f)) works.try_put(works.any(Cargo), point, yaw_of(out));
    });
}

void build_shipyard(Works& works, const Quad& block) {
    const Plot plot = block.plot();
    pave(works, block, Cover::Setts, 0x645C50);
    works.lay(Cover::Grime, plot, 0x8C7450, 3, 0.6f);
    works.put(works.any(Crane), block.at({0.5f, 0.12f}), plot.yaw - 0.4f);
    works.put(works.town.catalogue.find(Barn, 1), block.at({0.3f, 0.82f}), plot.yaw);
    works.put(works.town.catalogue.find(Warehouse, 0), block.at({0.8f, 0.74f}), plot.yaw, 0.9f);
    for (const float rut : {0.36f, 0.4f})
        works.lay(Cover::Stain, Plot::between(block.at({rut, 0}), block.at({rut + 0.1f, 0.7f}), 0.8f), 0x382C20, 0.4f,
                  0.7f);
    for (const float inset_m : {4.0f, 12.0f})
        walk_round(block.inset(vec4(inset_m)), 5.5f, [&](vec2 point, vec2 out) {
            constexpr Variant planks = 4, logs = 5;
            const float lot = works.random.unit();
            const uint32_t design = works.town.catalogue.find(lot < 0.8f ? Pile : Cargo, lot < 0.5f ? planks : logs);
            if (works.try_put(design, point, yaw_of(-out))) works.gather(point - 3.0f * out, works.height_m(point));
        });
}

/// Trees stand on all sides but the front.
void build_close(Works& works, const Quad& block, uint32_t design, float scale) {
    pave(works, block, Cover::Flags, flags_color);
    put_landmark(works, block, design, scale);
    walk_round(block.inset(vec4(2.6f)), 9, [&](vec2 point, vec2 out) {
        if (glm::dot(out, block.outward(0)) < 0.7f) plant_where_free(works, Species::Broadleaf, point, 0.9f);
    });
}

/// Lawns and groves surround the landmark's pavement.
void build_grounds(Works& works, const Quad& block, uint32_t design, float scale) {
    const Plot plot = block.plot();
    works.lay(Cover::Earth, plot, lawn_color, 1);
    put_landmark(works, block, design, scale);
    const vec2 size_m = works.town.catalogue[design].size_m * works.town.placements.back().scale;
    works.lay(Cover::Flags, {plot.centre_m, size_m + 7.0f, plot.yaw}, flags_color, 0.3f);
    for (int attempt = 0; attempt < 70; ++attempt) {
        const vec2 point = block.at(works.random.in_square());
        if (works.use_of({point, vec2(9)}) != Use::Taken) works.plant(Species::Broadleaf, point, 1.1f);
    }
}

/// The cathedral stands behind a forecourt, with a lawn to either side.
void build_cathedral(Works& works, const Quad& block) {
    constexpr float forecourt_m = 30;
    const Plot court = block.inset({0, 0, block.plot().size_m.y - forecourt_m, 0}).plot();
    works.lay(Cover::Flags, {court.centre_m, court.size_m + 6.0f, court.yaw}, 0x9C927C, 1);
    build_grounds(works, block.inset({forecourt_m, 0, 0, 0}), works.town.catalogue.find(Church, 0), 1.6f);
    works.put(works.any(Statue), court.centre_m, court.yaw, 1.5f);
    walk_round({Plot{court.centre_m, {54, 26}, court.yaw}.corners()}, 9, [&](vec2 point, vec2 out) {
        works.put(works.any(works.random.chance(0.5f) ? Stall : Bench), point, yaw_of(-out));
    });
    add_strollers(works, Quad{Plot{court.centre_m, {44, 22}, court.yaw}.corners()}, 4, 9);
    for (const float side : {-1.0f, 1.0f}) {
        const Plot lawn{court.at({side * (court.size_m.x / 4 + 10), 0}), {court.size_m.x / 2 - 32, 22}, court.yaw};
        works.lay(Cover::Lawn, lawn, lawn_color, 0.3f);
        walk_round({lawn.corners()}, 2.2f, [&](vec2 point, vec2) { works.plant(Species::Bush, point, 0.45f); });
        for (const vec2 corner : lawn.corners()) works.put(works.any(StreetLamp), corner, 0);
        for (const float along : {-0.3f, 0.0f, 0.3f})
            works.plant(Species::Broadleaf, lawn.at({along * lawn.size_m.x, 0}), 1);
    }
}

} // namespace

void build_square(Works& works, const Lot& lot) {
    const Catalogue& catalogue = works.town.catalogue;
    switch (lot.quarter) {
    case Quarter::Factory: return build_works(works, lot.ground, Factory);
    case Quarter::Gasworks: return build_works(works, lot.ground, Gasworks);
    case Quarter::Shipyard: return build_shipyard(works, lot.ground);
    case Quarter::Market: return build_market(works, lot.ground);
    case Quarter::Plaza: return build_plaza(works, lot.ground);
    case Quarter::TownHall: return build_close(works, lot.ground, catalogue.find(TownHall), 1);
    case Quarter::Customs: return build_close(works, lot.ground, catalogue.find(Customs), 1.1f);
    case Quarter::Chapel: return build_close(works, lot.ground, catalogue.find(Church, 1), 0.95f);
    case Quarter::Cathedral: return build_cathedral(works, lot.ground);
    case Quarter::Palace: return build_grounds(works, lot.ground, catalogue.find(Palace), 1.3f);
    default: build_park(works, lot.ground);
    }
}

} // namespace hg::procgen::town
