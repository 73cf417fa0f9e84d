#include "procgen/war/scars.h"

#include "procgen/field.h"
#include "procgen/random.h"
#include "procgen/war/bases.h"
#include "procgen/war/scar_pictures.h"

#include <algorithm>

namespace hg::procgen {
namespace {

using content::Map;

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
    decal.tint.a = opacity;
    decal.feather = {0, overlap};
    if (opacity > 0.1f) map.decals.push_back(decal);
}

/// Along one file, from the front to the gate. They are deepest where the ground is soft.
void add_ruts(Map& map, Random& random, const theatre::Route& route, float aside_m) {
    const float phase = random.angle(), period_m = random.between(14, 36);
    for (float back_m = 0; back_m < route.length_m() - 60;) {
        const float next_m = back_m + (back_m < 560 ? 28.0f : 60.0f);
        add_rut(map, route.file_point(back_m, aside_m), route.file_point(next_m, aside_m),
                (0.45f + 0.55f * std::sin(phase + back_m / period_m)) * (0.4f + 0.6f * ramp(420, 160, back_m)));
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
        add_rut(map, point, next, 0.8f * std::sin(pi * (float(piece) + 0.5f) / pieces));
        point = next;
    }
}

/// A point of the plan. Most lie near the front.
vec2 under_fire(Random& random, int number) {
    const vec3 dice = random.in_cube();
    const theatre::Sector& sector = theatre::sectors()[size_t(number) % theatre::sectors().size()];
    return sector.point({200 * dice.x * std::abs(dice.x) + 110 * dice.y, 0.6f * sector.width_m * dice.z});
}

content::Decal blot(Random& random, Scar scar, vec2 centre_m, float width_m, float opacity) {
    const vec2 u_axis = direction(random.angle()) * width_m, v_axis = theatre::right_of(u_axis);
    return {scar, centre_m - (u_axis + v_axis) / 2.0f, u_axis, v_axis, {1, 1, 1, opacity}};
}

/// Giants have trampled the end of their avenue.
void add_prints(Map& map, Random& random, const theatre::Route& route, float aside_m) {
    for (int step = 0; step < 28; ++step) {
        const vec2 foot_m =
            theatre::on_map(route.file_point(9 * float(step), aside_m + (step % 2 == 0 ? 7.0f : -7.0f)));
        map.decals.push_back(blot(random, Blast, foot_m, 24, 0.7f));
        map.decals.push_back(blot(random, Clods, foot_m, 15, 1));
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
    for (int swerve = 0; swerve < 70; ++swerve) add_swerve(map, random, under_fire(random, swerve));
    for (const std::vector<vec2>& trail : theatre::trails())
        for (size_t i = 1; i < trail.size(); ++i) map.decals.push_back(strip(Ruts, trail[i - 1], trail[i], 12, 12));
}

void add_works(Map& map, const theatre::Works& works) {
    constexpr vec4 kerb_tint(0.3f, 0.3f, 0.3f, 1);
    const auto lay = [&](Scar scar, const theatre::Yard& yard, float growth, float repeat_m = infinity) {
        const vec2 half = yard.facing * growth * yard.size_m.x / 2.0f;
        map.decals.push_back(strip(scar, yard.centre - half, yard.centre + half, growth * yard.size_m.y, repeat_m));
    };
    for (const theatre::Yard& yard : works.yards) lay(Dirt, yard, 2.1f);
    for (const auto& [from, to, width_m] : works.roads) {
        const vec2 overlap = 1.5f * glm::normalize(to - from);
        map.decals.push_back(strip(Road, from - overlap, to + overlap, 1.4f * width_m, 1.4f * width_m));
    }
    for (const theatre::Yard& yard : works.yards) {
        if (yard.is_round) {
            lay(Apron, yard, 1 / apron_share);
        } else {
            lay(Yard, yard, 1.15f, 44);
            map.decals.back().tint = kerb_tint;
            lay(Yard, yard, 1.08f, 44);
        }
    }
}

/// Shells fall in salvoes.
void add_shell_holes(Map& map, Random& random, Scar scar, int salvoes, vec2 widths_m) {
    for (int salvo = 0; salvo < salvoes; ++salvo) {
        const vec2 target = under_fire(random, salvo);
        for (uint32_t shell = random.below(5); shell < 5; ++shell) {
            const vec2 centre = theatre::on_map(target + 36.0f * (random.in_square() - 0.5f));
            const float width_m = glm::mix(widths_m.x, widths_m.y, std::pow(random.unit(), 3.0f));
            const float opacity = random.between(0.7f, 1);
            if (map.terrain.height_at(centre) > 3) map.decals.push_back(blot(random, scar, centre, width_m, opacity));
        }
    }
}

/// None touches another, an outpost or the beach.
std::vector<Crater> place_craters(const Map& map, Random& random) {
    std::vector<Crater> craters;
    const auto add = [&](vec2 point, float radius_m) {
        const vec2 centre_m = theatre::on_map(point);
        const auto touches = [&](const Crater& other) {
            return glm::distance(centre_m, other.centre_m) < 1.2f * (radius_m + other.radius_m);
        };
        const auto undermines = [&](const theatre::Holding& holding) {
            return glm::distance(point, holding.centre) < holding.radius_m + 2 * radius_m;
        };
        if (theatre::from_bay_m(point) > 45 + radius_m && theatre::distances_at(point).open_m < -radius_m &&
            map.terrain.height_at(centre_m) > 5 && std::ranges::none_of(craters, touches) &&
            std::ranges::none_of(theatre::holdings(), undermines))
            craters.push_back({centre_m, radius_m});
    };
    // The first lie where the sector on the coast is seen from close by. Their z is the radius.
    for (const vec3 own :
         {vec3(34, 14, 17), vec3(112, -24, 12), vec3(22, 84, 13), vec3(-25, -18, 11), vec3(190, 62, 15)})
        add(theatre::sectors()[0].point(vec2(own)), own.z);
    for (int crater = 0; crater < 150; ++crater) {
        const vec2 point = under_fire(random, crater);
        const float radius_m = 8 + 17 * std::pow(random.unit(), 3.0f);
        if (glm::distance(point, theatre::sectors()[0].point({90, 50})) > 125) add(point, radius_m);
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
            const float rim = out < 1 ? ramp(0.4f, 1, out) : std::pow(ramp(reach, 1, out), 2.0f);
            terrain.heights_m.at(x, y) +=
                0.12f * crater.radius_m * rim * (1 + 0.3f * std::sin(1.7f * float(x) + 2 * std::sin(1.3f * float(y)))) -
                depth_m * ramp(1, 0.1f, out);
        }
}

} // namespace

std::vector<Crater> scar_battlefield(Map& map, uint32_t seed) {
    Random random(seed);
    map.decal_kinds = paint_scars(seed);
    add_shell_holes(map, random, Blast, 130, {10, 34});
    add_ways(map, random);
    add_shell_holes(map, random, Clods, 380, {10, 17});
    add_shell_holes(map, random, ShellHole, 150, {7, 17});
    std::vector<Crater> craters = place_craters(map, random);
    for (const Crater& crater : craters) {
        dig(map.terrain, crater);
        map.decals.push_back(blot(random, Bowl, crater.centre_m, 2 * crater.radius_m / rim_share, 1));
        for (int heap = 0; heap < int(1.2f * crater.radius_m); ++heap) {
            const vec2 at_m = crater.centre_m + 0.95f * crater.radius_m * direction(2.4f * float(heap));
            map.decals.push_back(blot(random, Clods, at_m, 12, 0.7f));
        }
    }
    add_works(map, theatre::lay_out_works());
    return craters;
}

} // namespace hg::procgen
