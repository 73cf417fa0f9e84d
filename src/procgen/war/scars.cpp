#include "procgen/war/scars.h"

#include "procgen/field.h"
#include "procgen/random.h"
#include "procgen/war/bases.h"
#include "procgen/war/scar_pictures.h"

#include <highground/ground.hpp>

#include <algorithm>

namespace hg::procgen {
namespace {

using content::Map, theatre::on_coast;

/// A strip between two points of the plan.
content::Decal strip(Scar scar, vec2 from, vec2 to, float width_m, float repeat_m) {
    const vec2 start = theatre::on_map(from), along = theatre::on_map(to) - start;
    const vec2 across = -width_m * theatre::right_of(glm::normalize(along));
    return {scar,    start - across / 2.0f,
            across,  along,
            vec4(1), glm::max(vec2(width_m, glm::length(along)) / repeat_m, 1.0f)};
}

void add_rut(Map& map, vec2 from, vec2 to, float opacity) {
    constexpr float width_m = 5.6f, overlap = 0.1f;
    const vec2 beyond = overlap * (to - from);
    content::Decal decal = strip(Ruts, from - beyond, to + beyond, width_m, 6);
    decal.tint.a = std::min(opacity, 1.0f);
    decal.feather = {0, overlap};
    if (opacity > 0.1f) map.decals.push_back(decal);
}

/// Along one file, from the front to the gate. They are deepest where the ground is soft.
void add_ruts(Map& map, Random& random, const theatre::Route& route, float aside_m) {
    const float phase = random.angle(), period_m = random.between(14, 36);
    for (float back_m = 0; back_m < route.length_m() - 60;) {
        const float next_m = back_m + (back_m < 560 ? 28.0f : 60.0f);
        add_rut(map, route.file_point(back_m, aside_m), route.file_point(next_m, aside_m),
                (0.35f + 0.75f * std::sin(phase + back_m / period_m)) * (0.4f + 0.6f * ramp(420, 160, back_m)));
        back_m = next_m;
    }
}

/// Of a machine that left its file and swerved across the others.
void add_swerve(Map& map, Random& random, vec2 point) {
    constexpr int pieces = 9;
    float bearing = random.angle();
    const float turn = random.around(0, 0.22f);
    for (int piece = 0; piece < pieces && theatre::from_bay_m(point) > 40; ++piece, bearing += turn) {
        const vec2 next = point + 10.0f * direction(bearing);
        add_rut(map, point, next, 1.3f * std::sin(pi * (float(piece) + 0.5f) / pieces));
        point = next;
    }
}

/// A point of the plan. Most lie near the front, and the sector on the coast, where the cameras come close, has twice
/// its share.
vec2 under_fire(Random& random, int number) {
    const vec3 dice = random.in_cube();
    const size_t count = theatre::sectors().size(), turn = size_t(number) % (count + 1);
    const theatre::Sector& sector = theatre::sectors()[turn % count];
    return sector.point({(turn == count ? 90.0f : 0.0f) + 200 * dice.x * std::abs(dice.x) + 110 * dice.y,
                         0.6f * sector.width_m * dice.z});
}

content::Decal blot(Random& random, Scar scar, vec2 centre_m, float width_m) {
    const vec2 u_axis = direction(random.angle()) * width_m, v_axis = theatre::right_of(u_axis);
    return {scar, centre_m - (u_axis + v_axis) / 2.0f, u_axis, v_axis};
}

/// Bare earth, whose edge the renderer frays and whose grain it keeps, however large it is.
void add_stain(Map& map, Random& random, vec2 point, float width_m, vec4 tint) {
    content::Decal& stain = map.decals.emplace_back(blot(random, Dirt, theatre::on_map(point), width_m));
    stain.tint = tint;
    stain.feather = vec2(stain_feather);
}

/// Giants have trampled the end of their avenue.
void add_prints(Map& map, Random& random, const theatre::Route& route, float aside_m) {
    for (int step = 0; step < 22; ++step) {
        const float back_m = 13 * float(step), own_m = aside_m + (step % 2 == 0 ? 7.0f : -7.0f);
        const vec2 heel = route.file_point(back_m + 8, own_m);
        map.decals.push_back(strip(
            Footprint, heel, route.file_point(back_m - 8, own_m) + 3.0f * (random.in_square() - 0.5f), 12, infinity));
        map.decals.back().tint.a = random.between(0.1f, 0.75f) * ramp(300, 120, back_m);
    }
}

void add_ways(Map& map, Random& random) {
    for (const theatre::Sector& sector : theatre::sectors())
        for (const theatre::Route& route : sector.routes)
            for (const theatre::Lane& lane : sector.lanes) {
                if (lane.files == 0) add_prints(map, random, route, lane.aside_m);
                for (int file = 0; file < lane.files; ++file)
                    add_ruts(map, random, route,
                             lane.aside_m + theatre::file_spacing_m * (float(file) - float(lane.files - 1) / 2));
            }
    for (int swerve = 0; swerve < 45; ++swerve) add_swerve(map, random, under_fire(random, swerve));
}

/// Dirt roads join the holdings, and one of tar runs beside each route almost to the front, where shells have cut it.
/// Their verges are worn.
void add_roads(Map& map, Random& random) {
    constexpr float piece_m = 40, last_m = 290;
    const auto lay = [&](Scar scar, vec2 from, vec2 to, float opacity) {
        const float width_m = scar == Road ? 24 : random.between(15, 20), tone = random.between(0.8f, 1.5f);
        if (random.chance(0.45f))
            add_stain(map, random, from + 20.0f * (random.in_square() - 0.5f), 3.6f * width_m,
                      {tone, tone, tone, 0.8f * opacity});
        const vec2 overlap = 3.0f * glm::normalize(to - from);
        map.decals.push_back(strip(scar, from - overlap, to + overlap, width_m, width_m));
        map.decals.back().tint.a = opacity;
        map.decals.back().feather.y = 3 / glm::distance(from, to);
    };
    for (const std::vector<vec2>& trail : theatre::trails())
        for (size_t i = 1; i < trail.size(); ++i) lay(Trail, trail[i - 1], trail[i], random.between(0.6f, 1));
    for (const theatre::Sector& sector : theatre::sectors())
        for (const theatre::Route& route : sector.routes)
            for (int piece = 0; piece < int((route.length_m() - last_m) / piece_m) + 1; ++piece) {
                const float back_m = route.length_m() + 20 - piece_m * float(piece);
                const float aside_m =
                    sector.lanes[0].aside_m - theatre::file_spacing_m * float(sector.lanes[0].files) / 2 - 20;
                lay(Road, route.point(back_m, aside_m), route.point(back_m - piece_m, aside_m),
                    random.between(0.7f, 1));
                if (back_m - piece_m < last_m + 20)
                    for (const Scar scar : {Churn, Bowl})
                        map.decals.push_back(
                            blot(random, scar, theatre::on_map(route.point(back_m - piece_m, aside_m)), 70));
            }
}

/// Dust lies on the routes, so that the armies stand on calm, pale ground. Inland, the front between them is charred.
void wear_routes(Map& map, Random& random) {
    constexpr float step_m = 190;
    for (const theatre::Sector& sector : theatre::sectors()) {
        for (const theatre::Route& route : sector.routes)
            for (int step = 0; step < int(route.length_m() / step_m); ++step) {
                const float back_m = step_m * (float(step) + 1.05f);
                const vec2 middle = route.point(back_m, 0);
                const float width_m = 2.7f * glm::distance(middle, route.point(back_m, sector.width_m / 2));
                map.decals.emplace_back(blot(random, Dirt, theatre::on_map(middle), width_m)).tint = {1.24f, 1.3f,
                                                                                                      1.42f, 0.42f};
            }
        for (int patch = 0; patch < (sector.is_coast() ? 0 : 7); ++patch) {
            const float aside_m = sector.width_m * (float(patch) - 3) / 5, width_m = random.between(130, 260);
            add_stain(map, random, sector.point({sector.front_m(aside_m, 0) + random.around(0, 50), aside_m}), width_m,
                      {0.3f, 0.34f, 0.5f, 0.7f});
        }
    }
}

/// Traffic has worn the ground in and around each holding, in patches.
void wear_holdings(Map& map, Random& random) {
    for (const theatre::Holding& holding : theatre::holdings()) {
        add_stain(map, random, holding.centre, 2.9f * holding.radius_m,
                  {1, 1, 1, holding.use == theatre::Holding::Camp ? 0.6f : 0.9f});
        for (int patch = 0; patch < (holding.use > theatre::Holding::Camp ? 12 : 0); ++patch) {
            const vec2 point = holding.centre + holding.radius_m * direction(random.angle());
            const float tone = random.between(0.55f, 1.35f), width_m = holding.radius_m * random.between(0.5f, 0.9f);
            add_stain(map, random, point, width_m, {tone, tone, tone, 0.85f});
        }
    }
}

/// Earth has drifted over the corners of the yards.
void add_works(Map& map, Random& random, const theatre::Works& works) {
    const auto lay = [&](Scar scar, const theatre::Yard& yard, float growth, float repeat_m = infinity) {
        const vec2 half = yard.facing * growth * yard.size_m.x / 2.0f;
        map.decals.push_back(strip(scar, yard.centre - half, yard.centre + half, growth * yard.size_m.y, repeat_m));
    };
    for (const theatre::Yard& yard : works.yards)
        add_stain(map, random, yard.centre, 1.7f * glm::length(yard.size_m), {0.8f, 0.8f, 0.8f, 0.9f});
    for (const auto& [from, to, width_m] : works.roads) {
        const vec2 overlap = 1.5f * glm::normalize(to - from);
        map.decals.push_back(strip(Road, from - overlap, to + overlap, 1.4f * width_m, 1.4f * width_m));
    }
    for (const theatre::Yard& yard : works.yards) {
        if (yard.is_round)
            lay(Apron, yard, 1 / apron_share);
        else
            lay(Yard, yard, 1.08f, 44);
        for (int drift = 0; drift < 5; ++drift) {
            const vec2 out = glm::clamp(0.75f * direction(random.angle()), -0.55f, 0.55f) * yard.size_m;
            const float tone = random.between(0.7f, 1.2f), width_m = yard.size_m.x * random.between(0.35f, 0.65f);
            add_stain(map, random, yard.centre + out.x * yard.facing + out.y * theatre::right_of(yard.facing), width_m,
                      {tone, tone, tone, 1});
        }
    }
}

/// Calls `add(centre_m, width_m)` for patches on dry land, which come in salvoes. Most are small.
template <typename Add>
void shell(const Map& map, Random& random, int salvoes, float spread_m, vec2 widths_m, const Add& add) {
    for (int salvo = 0; salvo < salvoes; ++salvo) {
        const vec2 target = under_fire(random, salvo);
        for (uint32_t round = random.below(4); round < 4; ++round) {
            const vec2 centre_m = theatre::on_map(target + spread_m * (random.in_square() - 0.5f));
            const float width_m = glm::mix(widths_m.x, widths_m.y, std::pow(random.unit(), 2.5f));
            if (map.terrain.height_at(centre_m) > 3.6f && map.terrain.normal_at(centre_m).y > 0.95f)
                add(centre_m, width_m);
        }
    }
}

bool touches_any(const Crater& crater, const std::vector<Crater>& others) {
    return std::ranges::any_of(others, [&](const Crater& other) {
        return glm::distance(crater.centre_m, other.centre_m) < 1.3f * (crater.radius_m + other.radius_m);
    });
}

/// None touches another, an outpost or the beach.
std::vector<Crater> place_craters(const Map& map, Random& random) {
    std::vector<Crater> craters;
    const auto add = [&](vec2 point, float radius_m) {
        const vec2 centre_m = theatre::on_map(point);
        const auto undermines = [&](const theatre::Holding& holding) {
            return glm::distance(point, holding.centre) < holding.radius_m + 2 * radius_m;
        };
        if (theatre::from_bay_m(point) > 45 + radius_m && theatre::distances_at(point).open_m < -radius_m &&
            map.terrain.height_at(centre_m) > 5 && !touches_any({centre_m, radius_m}, craters) &&
            std::ranges::none_of(theatre::holdings(), undermines))
            craters.push_back({centre_m, radius_m});
    };
    // The first lie where the sector on the coast is seen from close by. Their z is the radius.
    for (const vec3 own :
         {vec3(34, 14, 17), vec3(112, -24, 12), vec3(-40, 112, 12), vec3(-25, -18, 11), vec3(222, 0, 15)})
        add(theatre::coast().point(vec2(own)), own.z);
    for (int crater = 0; crater < 150; ++crater) {
        const vec2 point = under_fire(random, crater);
        const float radius_m = least_dug_radius_m + 17 * std::pow(random.unit(), 3.0f);
        if (glm::distance(point, theatre::coast().point({130, 50})) > 200) add(point, radius_m);
    }
    return craters;
}

void dig(content::Heightfield& terrain, const Crater& crater) {
    constexpr float reach = 2.2f;
    const auto cell_m = float(terrain.cell_m);
    const ivec2 low = glm::max(ivec2((crater.centre_m - reach * crater.radius_m) / cell_m), 0),
                high = glm::min(ivec2((crater.centre_m + reach * crater.radius_m) / cell_m), terrain.cells());
    const float depth_m = std::min(0.15f * crater.radius_m, terrain.height_at(crater.centre_m) - 3);
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x) {
            const float out = glm::distance(vec2(x, y) * cell_m, crater.centre_m) / crater.radius_m;
            const float rim = out < 1 ? ramp(0.6f, 1, out) : std::pow(ramp(reach, 1, out), 2.0f);
            terrain.heights_m.at(x, y) +=
                0.06f * crater.radius_m * rim * (1 + 0.3f * std::sin(1.7f * float(x) + 2 * std::sin(1.3f * float(y)))) -
                depth_m * ramp(1, 0.35f, out);
        }
}

} // namespace

std::vector<Crater> scar_battlefield(Map& map, uint32_t seed) {
    Random random(seed);
    map.decal_kinds = paint_scars(seed);
    wear_routes(map, random);
    wear_holdings(map, random);
    const auto blots_of = [&](Scar scar) {
        return [&, scar](vec2 centre_m, float width_m) { map.decals.push_back(blot(random, scar, centre_m, width_m)); };
    };
    shell(map, random, 130, 60, {24, 38}, blots_of(Churn));
    shell(map, random, 70, 50, {18, 56}, blots_of(Burn));
    for (const vec2 place_m : theatre::blazes) blots_of(Burn)(on_coast(place_m), 36);
    add_ways(map, random);
    add_roads(map, random);
    std::vector<Crater> craters = place_craters(map, random);
    // These lie between the files that the street's camera looks along.
    for (const vec3 own :
         {vec3(124, 113, 2.6f), vec3(112, 87, 3.4f), vec3(139, 85, 2.2f), vec3(96, 52, 4.5f), vec3(72, 104, 4)})
        craters.push_back({on_coast(vec2(own)), own.z});
    shell(map, random, 120, 44, {3.6f, 10}, [&](vec2 centre_m, float width_m) {
        const Crater hole{centre_m, width_m / 2};
        if (touches_any(hole, craters)) return;
        if (random.chance(0.45f)) return craters.push_back(hole);
        // The others struck at a slant, or have been driven over.
        content::Decal& scrape = map.decals.emplace_back(blot(random, ShellHole, centre_m, 0.8f * width_m / rim_share));
        scrape.u_axis_m *= random.between(1.1f, 1.9f);
        scrape.tint.a = random.between(0.3f, 0.7f);
    });
    for (const Crater& crater : craters) {
        const bool is_dug = crater.radius_m >= least_dug_radius_m;
        if (is_dug) dig(map.terrain, crater);
        map.decals.push_back(blot(random, is_dug ? Bowl : ShellHole, crater.centre_m, 2 * crater.radius_m / rim_share));
    }
    add_works(map, random, theatre::lay_out_works());
    return craters;
}

} // namespace hg::procgen
