#include "procgen/war/scars.h"

#include "core/color.h"
#include "procgen/canvas.h"
#include "procgen/war/bases.h"

#include <algorithm>

namespace hg::procgen {
namespace {

using content::DecalKind, content::Image, content::Map;

constexpr int picture_side = 256;
constexpr float apron_share = 0.7f; // Of its picture's width.

constexpr float rim_share = 0.4f; // Of a shell hole's.

enum Scar : uint32_t { Ruts, Apron, Road, Yard, Dirt, Blast, ShellHole, Clods, Bowl };

struct Paint {
    vec3 color;
    float opacity;
    float height; ///< In texels.
};

/// `paint(point, grain)` takes points from −1 to 1, and noise of deviation 1.
template <typename Painter> DecalKind make_kind(std::string name, const Field& noise, const Painter& paint) {
    const auto paints = make_grid(noise.size, [&](int x, int y) {
        return paint((vec2(x, y) + 0.5f) * (2.0f / picture_side) - 1.0f, noise.at(x, y));
    });
    Image normal =
        Canvas(picture_side, [&](int x, int y) { return Canvas::Texel{.height = paints.at(x, y).height}; }).normals(1);
    Image albedo = make_grid(
        noise.size, [&](int x, int y) { return encode_color(paints.at(x, y).color, paints.at(x, y).opacity); });
    for (size_t i = 0; i < normal.values.size(); ++i) normal.values[i].a = albedo.values[i].a;
    return {std::move(name), std::make_shared<Image>(std::move(albedo)), std::make_shared<Image>(std::move(normal))};
}

/// An octagon of stained slabs, over whose kerb the earth has drifted.
Paint paint_apron(vec2 point, float grain) {
    const vec2 side = glm::abs(point);
    const float reach = std::max({side.x, side.y, 0.68f * (side.x + side.y)}) / apron_share;
    const vec2 slab = glm::floor(point * 5.0f), within = glm::abs(point * 5.0f - slab - 0.5f);
    const float joint = ramp(0.44f, 0.49f, std::max(within.x, within.y));
    const float tone = Random(uint32_t(slab.x + 10 * slab.y + 60)).around(1, 0.2f) * ramp(0.1f, 0.95f, reach);
    return {hex_color(0x686459) * (0.3f + 0.7f * tone) * (1 - 0.5f * joint) * (1 + 0.09f * grain),
            ramp(1.05f, 0.85f, reach + 0.07f * grain), -joint};
}

/// Slabs of concrete, which repeat.
Paint paint_yard(vec2 point, float grain) {
    const vec2 slab = glm::floor(point * 2.0f), within = glm::abs(point * 2.0f - slab - 0.5f);
    const float joint = ramp(0.46f, 0.49f, std::max(within.x, within.y));
    const float tone = Random(uint32_t(slab.x + 4 * slab.y + 60)).around(1, 0.16f);
    return {hex_color(0x7E7C76) * tone * (1 - 0.45f * joint) * (1 + 0.08f * grain), 1, -joint};
}

Paint paint_dirt(vec2 point, float grain) {
    const float reach = std::cbrt(std::pow(std::abs(point.x), 3.0f) + std::pow(std::abs(point.y), 3.0f));
    return {hex_color(0x665E4C) * (1 + 0.1f * grain), ramp(0.92f, 0.55f, reach + 0.07f * grain) * ramp(1, 0.9f, reach),
            0.5f * grain};
}

/// Two dark troughs with the print of cleats, between lips of dry spoil.
Paint paint_ruts(vec2 point, float grain) {
    const float across = std::abs(std::abs(point.x) - 0.56f) + 0.018f * grain, rut = ramp(0.2f, 0.12f, across);
    const float cleat = ramp(-0.5f, 0.5f, std::sin(7 * pi * point.y)), lip = ramp(0.42f, 0.22f, across);
    return {glm::mix(hex_color(0x7C6E58), hex_color(0x362D24) * (1 - 0.35f * cleat), rut) * (1 + 0.12f * grain),
            std::max(rut * (0.75f + 0.25f * cleat), lip * ramp(-1, 1, grain)) * ramp(-1.7f, -0.5f, grain),
            12 * lip - rut * (20 + 3 * cleat) + 1.5f * grain};
}

/// Worn tar with painted lines, between verges of dust.
Paint paint_road(vec2 point, float grain) {
    const float across = std::abs(point.x), tar = ramp(0.74f, 0.68f, across + 0.015f * grain);
    const bool is_line = std::abs(across - 0.58f) < 0.022f || (across < 0.025f && std::abs(point.y) < 0.5f);
    const vec3 surface = hex_color(is_line ? 0xA8A290 : 0x43413F) * (1 + 0.2f * std::cos(20 * across) * across);
    return {glm::mix(hex_color(0x7A6A50), surface, tar) * (1 + 0.1f * grain), ramp(1, 0.78f, across + 0.04f * grain),
            2 * tar};
}

std::vector<DecalKind> make_kinds(uint32_t seed) {
    const Field noise = fractal_noise(picture_side, {16, 16}, 0.8f, seed);
    const auto rays = [&](vec2 point) { return sample_wrapped(noise, 128.0f + 45.0f * glm::normalize(point)); };
    const auto blast = [&](vec2 point, float grain) -> Paint {
        const float radius = glm::length(point), ragged = radius * (1 + 0.2f * rays(point)) + 0.13f * grain;
        return {hex_color(0x302D2B) * (1 + 0.3f * grain), ramp(0.68f, 0.42f, ragged) * ramp(1, 0.8f, radius), 0};
    };
    // Lumps of earth, as many as `share` asks for, each in its own shadow.
    const Cells cells({32, 32}, 1, seed);
    const auto strewn = [&](vec2 point, float share, Paint ground) -> Paint {
        const Cells::Hit cell = cells.at(0.5f * point + 0.5f);
        const float out = glm::length(cell.offset) / (0.3f + 0.16f * cell.trait(1));
        if (cell.trait(0) > 2 * share - 1 || out > 1.4f) return ground;
        return {out < 1 ? hex_color(0x6E604C) * (1 + 0.5f * cell.trait(2)) : hex_color(0x383028),
                std::max(ground.opacity, ramp(1.4f, 1, out)), ground.height + 3.5f * ramp(1.1f, 0.2f, out)};
    };
    // A charred bowl, a broken rim of pale subsoil, and rays of what was thrown out.
    const auto hole = [&](vec2 point, float grain) {
        const float radius = glm::length(point), ragged = radius * (1 + 0.035f * rays(point)) + 0.02f * grain;
        const float out = ragged / rim_share, thrown = radius * (1 + 0.2f * rays(point)) + 0.1f * grain;
        const float pale = ramp(0.55f, 0.9f, out) * ramp(1.35f, 1.1f, out + 0.12f * grain);
        return strewn(point, 0.9f * ramp(0.5f, 1, out) * ramp(0.95f, 0.45f, radius),
                      {glm::mix(hex_color(0x38332E), hex_color(0x7E6E56), pale) * (1 + 0.22f * grain),
                       ramp(0.72f, 0.52f, thrown) * ramp(1, 0.85f, radius),
                       30 * ramp(0.1f, 1.1f, out) + 16 * ramp(1.7f, 0.9f, out) + 1.4f * grain});
    };
    // It is so large that grain would blur, so the ground and the clods on its rim give it that.
    const auto bowl = [&](vec2 point, float /*grain*/) -> Paint {
        const float radius = glm::length(point), out = radius * (1 + 0.03f * rays(point)) / rim_share;
        const float pale = ramp(0.62f, 0.95f, out) * ramp(1.35f, 1.05f, out);
        const float streaks = ramp(0.95f, 0.45f, radius) * ramp(-0.6f, 0.9f, rays(point));
        return {glm::mix(hex_color(0x302C29), hex_color(0x84745A), pale),
                std::max({0.85f * ramp(0.9f, 0.65f, out), 0.55f * pale, 0.75f * streaks}), 0};
    };
    const auto clods = [&](vec2 point, float grain) {
        const float within = ramp(0.95f, 0.2f, glm::length(point) + 0.14f * grain) * ramp(1, 0.9f, glm::length(point));
        return strewn(point, 0.7f * within,
                      {hex_color(0x54483A), 0.75f * within * ramp(-0.2f, 0.3f, grain), 1.6f * grain});
    };
    std::vector kinds{make_kind("ruts", noise, paint_ruts), make_kind("apron", noise, paint_apron),
                      make_kind("road", noise, paint_road), make_kind("yard", noise, paint_yard),
                      make_kind("dirt", noise, paint_dirt), make_kind("blast", noise, blast),
                      make_kind("crater", noise, hole),     make_kind("clods", noise, clods),
                      make_kind("bowl", noise, bowl)};
    for (const Scar stain : {Dirt, Blast, Bowl}) kinds[stain].normal = nullptr; // The ground's own grain shows through.
    return kinds;
}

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
    map.decal_kinds = make_kinds(seed);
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
