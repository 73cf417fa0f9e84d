// The streets of the plan, with their paving, trees, lamps and traffic.
#include "procgen/town/blocks.h"
#include "procgen/town/crofts.h"
#include "procgen/town/parts.h"

#include <algorithm>

namespace hg::procgen::town {
namespace {

constexpr float pavement_m = 1.8f, lamp_spacing_m = 19, tree_spacing_m = 8.5f, verge_m = 5.5f;

Plot strip_of(const Plot& street, float width_m, float beyond_m, float aside_m = 0) {
    return {street.at({aside_m, 0}), {width_m, street.size_m.y + beyond_m}, street.yaw};
}

/// Ruts, dirt in the gutters, straw and puddles. The first two are left to the busy streets by the water.
void wear_out(Works& works, const Plot& street, float road_m) {
    for (const float side : {-1.0f, 1.0f}) {
        if (works.plan.shore.inland_m(street.centre_m) > 90) break;
        works.lay(Cover::Grime, strip_of(street, 1.8f, -8, side * (road_m / 2 - 0.3f)), 0x383024, 0.7f, 0.6f);
        for (const float wheel : {-0.85f, 0.85f})
            works.lay(Cover::Stain, strip_of(street, 0.7f, 4, side + wheel), 0x40382E, 0.35f, 0.4f);
    }
    works.lay(Cover::Grime, strip_of(street, road_m, 6), works.random.chance(0.5f) ? 0x80704C : 0x4C4030, 1.5f, 0.3f);
}

/// It winds between its verges, where a tree stands now and then.
void lay_lane(Works& works, const Plot& plot) {
    constexpr int bends = 3;
    works.lay(Cover::Earth, strip_of(plot, 11, 10), 0x4C5430, 4, 0.6f);
    vec2 from = plot.at({0, -plot.size_m.y / 2});
    for (int bend = 1; bend <= bends; ++bend) {
        const float aside_m = bend < bends ? works.random.around(0, 1.7f) : 0;
        const float along_m = plot.size_m.y * (float(bend) / bends - 0.5f);
        lay_track(works, from, plot.at({aside_m, along_m}));
        from = plot.at({aside_m, along_m});
        if (std::abs(aside_m) > 0.8f)
            works.plant(Species::Broadleaf, plot.at({std::copysign(4.2f, -aside_m), along_m}), 0.85f);
    }
}

void pave(Works& works, const Plot& plot, float road_m) {
    works.lay(Cover::Lane, strip_of(plot, plot.size_m.x + 9, 8), lane_color, 2);
    works.lay(Cover::Flags, strip_of(plot, plot.size_m.x + 4, 12), flags_color, 0.6f);
    works.lay(Cover::Gutter, strip_of(plot, road_m + 0.5f, 5.5f), 0x4C483E, 0.1f);
    works.lay(Cover::Setts, strip_of(plot, road_m, 5), 0x665F54, 0.25f);
    wear_out(works, plot, road_m);
}

void build_street(Works& works, const Street& street) {
    const Plot& plot = street.plot;
    const bool is_avenue = street.way == Way::Avenue;
    const float road_m = plot.size_m.x - 2 * (is_avenue ? verge_m : pavement_m);

    works.claim(strip_of(plot, plot.size_m.x - 1, plot.size_m.x - 1), Use::Taken);
    if (street.way == Way::Lane)
        lay_lane(works, plot);
    else
        pave(works, plot, road_m);

    const int lamps = int(plot.size_m.y / (street.way == Way::Lane ? 3 * lamp_spacing_m : lamp_spacing_m)) + 1;
    const int trees = is_avenue ? int((plot.size_m.y - 10) / tree_spacing_m) : 0;
    const auto along_m = [&](int index, int count) { return bay_middle(plot.size_m.y - 12, count, index); };
    for (const float side : {-1.0f, 1.0f}) {
        for (int tree = 0; tree < trees; ++tree)
            works.plant(Species::Broadleaf, plot.at({side * (road_m / 2 + 1), along_m(tree, trees)}), 1.05f);
        for (int lamp = 0; lamp < lamps; ++lamp)
            if (is_avenue || (lamp % 2 == 0) == (side > 0))
                works.put(works.any(Kind::StreetLamp),
                          plot.at({side * (road_m / 2 + (is_avenue ? -1 : 0.2f)), along_m(lamp, lamps)}), plot.yaw);
    }
}

/// Only by the water is the ground level enough for stones that stand out of it.
void lay_kerbs(Works& works, const Lot& lot) {
    if (works.plan.shore.inland_m(lot.ground.at(vec2(0.5f))) > 40 || lot.quarter <= Quarter::Village) return;
    const Quad kerb = lot.ground.inset(vec4(-pavement_m));
    for (size_t side = 0; side < 4; ++side) {
        const Plot line = Plot::between(kerb.corners[side], kerb.corners[(side + 1) % 4], 0);
        const int pieces = int(std::lround(line.size_m.y / kerb_length_m));
        for (int piece = 0; piece < pieces; ++piece)
            works.put(works.any(Kind::Kerb), line.at({0, bay_middle(line.size_m.y, pieces, piece)}),
                      yaw_of(kerb.outward(side)), line.size_m.y / float(pieces) / kerb_length_m);
    }
}

/// The crowd thins with the distance from the water.
void add_traffic(Works& works, const Lot& lot) {
    const int remoteness = int(works.plan.shore.inland_m(lot.ground.at(vec2(0.5f))) / 50);
    const int crowd = lot.quarter == Quarter::Cottages ? 1 : std::max(10 - 2 * remoteness, 4);
    works.add_route(Kind::Walker, crowd, lot.ground.inset(vec4(-1.2f)), false);
    works.add_route(Kind::Walker, crowd, lot.ground.inset(vec4(-2.2f)), true);
    if (remoteness < 3 || works.random.chance(0.6f))
        works.add_route(Kind::Cart, remoteness < 2 ? 2 : 1, lot.ground.inset(vec4(-3.5f)), true);
}

} // namespace

void build_quarters(Works& works) {
    for (const Street& street : works.plan.streets) build_street(works, street);
    for (const Lot& lot : works.plan.lots) {
        works.random = random_at({lot.ground.corners[0], float(works.seed)});
        fill_lot(works, lot);
        lay_kerbs(works, lot);
        add_traffic(works, lot);
    }
}

} // namespace hg::procgen::town
