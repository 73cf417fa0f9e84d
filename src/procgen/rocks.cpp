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
    float taper = 0; ///< How much narrower its top is than its middle.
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
        const auto sized = [&](uint32_t i) {
            const float width = 1 - stone.taper * corners[i].y;
            return corners[i] * stone.radii * vec3(width, 1, width) * inscribed[fineness];
        };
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

/// Jointed blocks that step down from a core: ledges for one seed in four, and else buttresses.
void draw_crag(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    std::vector<Stone> stones{{{0, 0, -0.12f}, {0.75f, 1.15f, 0.42f}, 0.8f, random.around(0, 0.15f), 0.35f}};
    for (const float place : {-0.3f, 0.3f, -0.8f, 0.75f}) {
        const vec3 dice = random.in_cube();
        if (seed % rock_shapes == 0)
            stones.push_back({{0.6f * dice.x, 0.75f * place - 0.1f, 0.02f - 0.1f * place},
                              {0.8f + 0.3f * dice.y, 0.27f + 0.1f * dice.z, 0.45f},
                              1,
                              0.08f});
        else
            stones.push_back({{place, 0.35f * dice.x - 0.25f, 0.22f + 0.1f * dice.z - 0.2f * std::abs(place)},
                              {0.3f + 0.1f * dice.z, 0.9f + 0.35f * dice.y, 0.34f},
                              0.9f,
                              0.15f * place + 0.1f * dice.x,
                              0.45f});
    }
    if (level + 1 == prop_levels) stones[0].radii *= vec3(1.5f, 1.1f, 1.2f);
    draw_stones(pen.scaled(vec3(crag_radius_m)), stones, 2, level, seed);
}

} // namespace hg::procgen
