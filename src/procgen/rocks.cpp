#include "procgen/rocks.h"

#include "core/color.h"
#include "procgen/field.h"
#include "procgen/plants.h"
#include "procgen/timber.h"

#include <algorithm>
#include <array>

namespace hg::procgen {
namespace {

constexpr int first_plain_level = 3;

struct Stone {
    vec3 centre{0};
    vec3 radii{1};
    float squareness = 0; ///< From 0 for a worn boulder to 1 for a jointed block.
    float tilt = 0;
};

/// Directions towards a grid on each face of a cube, which a block's edges and corners keep.
Polyhedron gridded_cube(int cuts) {
    Polyhedron cube;
    const auto index = [&](vec3 point) {
        const auto found = uint32_t(std::ranges::find(cube.points, glm::normalize(point)) - cube.points.begin());
        if (found == cube.points.size()) cube.points.push_back(glm::normalize(point));
        return found;
    };
    for (int face = 0; face < 6; ++face)
        for (int cell = 0; cell < cuts * cuts; ++cell) {
            const auto corner = [&](int u, int v) {
                const int sign = face < 3 ? 1 : -1;
                ivec3 point(sign * cuts);
                point[(face + 1) % 3] = sign * (2 * (cell % cuts + u) - cuts);
                point[(face + 2) % 3] = 2 * (cell / cuts + v) - cuts;
                return index(point);
            };
            const uvec4 quad{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
            cube.faces.insert(cube.faces.end(), {{quad.x, quad.y, quad.z}, {quad.x, quad.z, quad.w}});
        }
    return cube;
}

/// The points of a sphere, cut back by six joints and by chips all round. The radius is about 1.
std::vector<vec3> chip(const Polyhedron& sphere, float squareness, Random& random) {
    std::array<vec4, 22> planes;
    for (size_t i = 0; i < planes.size(); ++i) {
        vec3 facing = random.on_sphere();
        if (i < 6) {
            facing *= 0.25f;
            facing[int(i / 2)] += i % 2 == 0 ? 1 : -1;
        }
        planes[i] = {glm::normalize(facing),
                     i < 6 ? 1.05f - 0.25f * squareness : random.between(0.72f, 1.05f) + 0.27f * squareness};
    }
    std::vector<vec3> corners;
    for (const vec3 point : sphere.points) {
        float reach = 1.35f;
        for (const vec4 plane : planes)
            reach = std::min(reach, plane.w / std::max(glm::dot(point, vec3(plane)), 0.01f));
        corners.push_back(point * reach * random.around(1, 0.035f));
    }
    return corners;
}

/// Each face takes the picture from the nearest axis. Edges are worn pale, and the underside is damp.
void draw_stone(const Pen& pen, const Stone& stone, int fineness, float repeat_m, uint32_t seed) {
    constexpr float inscribed[] = {1.5f, 1.15f, 1.04f, 1};
    static const std::array cubes{gridded_cube(1), gridded_cube(2), gridded_cube(4)};
    const bool is_block = stone.squareness >= 0.8f && fineness > 0;
    Random random(seed);
    const quat turn = glm::angleAxis(stone.tilt, vec3(0, 0, 1)) * yaw_rotation(random.around(0, 0.4f));
    const vec3 hue = random.vary(vec3(1), 0.14f, 0.04f);
    const vec2 uv_origin = random.in_square();
    const Polyhedron& sphere = is_block ? cubes[size_t(fineness - 1)] : unit_sphere(fineness);
    const std::vector<vec3> corners = chip(sphere, stone.squareness, random);
    for (const uvec3 face : sphere.faces) {
        const auto sized = [&](uint32_t i) { return corners[i] * stone.radii * inscribed[fineness]; };
        const vec3 flat = glm::normalize(glm::cross(sized(face.y) - sized(face.x), sized(face.z) - sized(face.x)));
        const vec3 axis = glm::abs(flat);
        const auto corner = [&](uint32_t i) {
            const vec3 at = sized(i), round = glm::normalize(sphere.points[i] / stone.radii);
            const vec2 uv = axis.y > 0.75f ? vec2(at.x, at.z) : vec2(axis.x > axis.z ? at.z : at.x, -at.y);
            const float light =
                (0.62f + 0.42f * ramp(-0.6f, 0.5f, corners[i].y)) * (0.4f + 0.6f * glm::length(corners[i]));
            return pen.textured(uv_origin + uv / repeat_m)
                .vertex(stone.centre + turn * at, turn * (flat + (0.55f - 0.4f * stone.squareness) * round),
                        hue * light);
        };
        const uvec3 added{corner(face.x), corner(face.y), corner(face.z)};
        pen.triangle(added.x, added.y, added.z);
    }
}

/// The largest comes first. Smaller ones are coarser, and far levels leave them out.
void draw_stones(const Pen& pen, std::span<const Stone> stones, float repeat_m, int level, uint32_t seed) {
    constexpr int finest[prop_levels] = {3, 2, 2, 1, 0, 0};
    constexpr float least_share[prop_levels] = {0, 0, 0.2f, 0.3f, 0.4f, 0.6f};
    const Pen rock = level < first_plain_level ? pen.made_of(Matter::Stone) : pen;
    for (uint32_t i = 0; i < (level + 1 < prop_levels ? stones.size() : 2); ++i) {
        const float share = glm::length(stones[i].radii) / glm::length(stones[0].radii);
        if (share < least_share[level]) continue;
        const int coarser = int(i > 0 && level != 1) + int(share < 0.45f) + int(share < 0.2f);
        const int least = stones[i].squareness >= 0.8f && level + 1 < prop_levels ? 1 : 0;
        draw_stone(rock, stones[i], std::max(finest[level] - coarser, least), repeat_m, hash(seed, i));
    }
}

/// A boulder, a split block, tilted slabs or a heap, with the rubble that has broken off it. The radius is about 1.
std::vector<Stone> arrange_outcrop(uint32_t seed) {
    static const std::array<std::vector<Stone>, rock_shapes> shapes{{
        {{{0, 0.2f, 0}, {1.05f, 0.75f, 0.85f}, 0.2f, 0.15f}, {{0.95f, 0.05f, 0.5f}, {0.5f, 0.36f, 0.42f}, 0.4f}},
        {{{-0.35f, 0.22f, 0}, {0.65f, 0.85f, 0.9f}, 0.9f, 0.2f},
         {{0.62f, 0.1f, 0.1f}, {0.45f, 0.68f, 0.8f}, 0.9f, -0.25f}},
        {{{0, 0.12f, 0}, {1.3f, 0.36f, 0.95f}, 1, 0.3f},
         {{-0.35f, 0.3f, 0.15f}, {0.95f, 0.26f, 0.7f}, 1, 0.36f},
         {{0.85f, 0, -0.3f}, {0.8f, 0.25f, 0.7f}, 1, 0.25f}},
        {{{-0.4f, 0.15f, 0.2f}, {0.72f, 0.55f, 0.6f}, 0.6f, 0.5f},
         {{0.55f, 0.1f, 0.45f}, {0.6f, 0.42f, 0.5f}, 0.7f, -0.4f},
         {{0.2f, 0.1f, -0.55f}, {0.55f, 0.45f, 0.5f}, 0.4f, 0.2f}},
    }};
    Random random(seed);
    std::vector<Stone> stones = shapes[seed % rock_shapes];
    const float downhill = random.angle();
    for (int i = 0; i < 9; ++i) {
        const float size = 0.3f * std::pow(0.85f, float(i));
        const vec3 out = outward(random.around(downhill, 2.4f));
        const vec3 radii = size * (vec3(1.1f, 0.7f, 0.9f) + 0.25f * random.in_cube());
        stones.push_back({out * (random.between(1, 1.4f) + 0.09f * float(i)) + 0.1f * size * up, radii, 0.6f,
                          random.around(0, 0.5f)});
    }
    return stones;
}

constexpr int crag_beds = 8, crag_columns = 12;

/// The face of some beds, where one joint runs down it.
struct CragCut {
    vec3 foot, lip, shade;
};

/// Each bed is a lens that thins out and runs back into the slope at its ends, where soil stains it.
CragCut cut_crag(uint32_t seed, int bed, int above, int column) {
    const float across = 2 * float(column) / crag_columns - 1, middle = float(bed + above) / crag_beds - 1;
    const auto parting = [&](int index) {
        const float sag = Random(hash(seed + 1, uint32_t(index + 16 * column))).around(0, 0.05f);
        const float even = 2.2f * (float(index) / crag_beds - 0.52f);
        return (even + Random(hash(seed, uint32_t(index))).around(0, 0.09f) + sag) * (1 - 0.2f * across * across);
    };
    Random stratum(hash(seed + 2, uint32_t(bed))), pillar(hash(seed + 3, uint32_t(bed / 3 + 16 * column)));
    const vec3 dice = stratum.in_cube() * (above - bed > 2 ? 0.0f : 1.0f), joint = pillar.in_cube();
    const float girth = 1 - 0.45f * middle * middle - 0.012f * float(above - bed), depth = 1 - across * across;
    const float x = girth * (1.9f + 0.4f * dice.x) * (across + 0.05f * joint.x) + 0.4f * dice.y;
    const float z = depth * (girth * 0.85f + 0.06f * dice.z + 0.12f * joint.z) - 0.45f;
    const vec3 tone = stratum.vary(glm::mix(vec3(0.8f, 0.76f, 0.56f), vec3(1.04f, 1, 0.85f), depth), 0.14f, 0.04f);
    return {{x, parting(bed), z}, {0.97f * x, parting(above) - 0.03f, z - 0.03f}, pillar.vary(tone, 0.2f, 0.07f)};
}

} // namespace

void draw_rocks(const Pen& pen, int level, uint32_t seed) {
    draw_stones(pen.at(-0.14f * up).scaled(vec3(1.3f)), arrange_outcrop(seed), 3.2f, level, seed);
}

void draw_boulder(const Pen& pen, int level, uint32_t seed) {
    draw_stones(pen.scaled(vec3(2.7f)), arrange_outcrop(seed), 2.4f, level, seed);
}

void draw_ice(const Pen& pen, int level, uint32_t seed) {
    draw_stones(pen.turned(0.2f, {1, 0, 0}).scaled({1.5f, 4.5f, 1.5f}), arrange_outcrop(seed), 5, level, seed);
}

void draw_vent(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const int sides = std::max(14 - 2 * level, 4);
    pen.lathe({{3.8f, -0.4f}, {1.7f, 0.8f}}, sides);
    pen.colored(hex_color(0x38302A)).lathe({{1.7f, 0.8f}, {0, 0.1f}}, sides);
    std::vector<Stone> rim;
    for (int i = 0; i < 18; ++i) {
        const vec3 out = outward(random.around(2.4f * float(i), 0.2f));
        rim.push_back({i < 11 ? 2.0f * out + 0.55f * up : 3.0f * out, vec3(random.between(0.5f, 0.85f)), 0.5f});
    }
    if (level < 4) draw_stones(pen, rim, 3, std::max(level, 2), seed);
}

void draw_facet(const Pen& pen, const std::array<vec3, 4>& corners, const std::array<vec3, 4>& shades, float repeat) {
    const vec3 normal = glm::cross(corners[2] - corners[0], corners[3] - corners[1]), axis = glm::abs(normal);
    if (glm::length(normal) < 1e-5f * repeat * repeat) return;
    const vec3 origin = glm::floor(corners[0] / repeat);
    uvec4 added;
    for (size_t i = 0; i < 4; ++i) {
        const vec3 at = corners[i] / repeat - origin;
        const vec2 uv = axis.y > axis.x + axis.z ? vec2(at.x, at.z) : vec2(axis.x > axis.z ? at.z : at.x, -at.y);
        added[int(i)] = pen.textured(uv).vertex(corners[i], normal, shades[i]);
    }
    pen.quad(added);
}

void draw_crag(const Pen& pen, int level, uint32_t seed) {
    constexpr std::array<int, prop_levels> bed_steps{1, 1, 1, 2, 4, 8}, column_steps{1, 1, 2, 3, 4, 6};
    constexpr vec3 soil(0.8f, 0.76f, 0.5f);
    const int beds = bed_steps[size_t(level)], columns = column_steps[size_t(level)];
    const Pen rock = (level < first_plain_level ? pen.made_of(Matter::Stone) : pen).scaled(vec3(crag_radius_m));
    for (int bed = 0; bed < crag_beds; bed += beds)
        for (int column = 0; column <= crag_columns; column += columns) {
            const int next = column == crag_columns ? 0 : column + columns, above = bed + beds;
            const auto cut = [&](int at) { return cut_crag(seed, bed, above, at); };
            const auto ledge_end = [&](int at) {
                return above < crag_beds ? cut_crag(seed, above, above + beds, at).foot : vec3(0, 1.05f, -0.45f);
            };
            const CragCut left = cut(column), right = cut(next);
            draw_facet(rock, {left.foot, right.foot, right.lip, left.lip},
                       {0.7f * left.shade, 0.7f * right.shade, 1.1f * right.shade, 1.1f * left.shade}, 2);
            draw_facet(rock, {left.lip, right.lip, ledge_end(next), ledge_end(column)},
                       {left.shade, right.shade, soil * right.shade, soil * left.shade}, 2);
        }
}

} // namespace hg::procgen
