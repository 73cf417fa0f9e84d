// The plants of plants.h whose leaves hang in clumps.
#include "core/color.h"
#include "procgen/field.h"
#include "procgen/plants.h"
#include "procgen/timber.h"

#include <array>

namespace hg::procgen {
namespace {

constexpr vec3 clump_shape(1.05f, 0.75f, 1.05f);

struct Crown {
    vec3 centre{0};
    vec3 radii{1};
    int clumps = 0;
    float clump_radius = 1;
    int sprays = 0; ///< On each clump, at the finest level.
};

struct Clump {
    vec3 centre{0};
    float radius = 1;
    vec3 shade{1};
};

/// A golden-angle spiral from the top downwards covers the crown without gaps. Boughs push it out into lobes, and
/// leave one side higher than the other.
std::vector<Clump> place_clumps(const Crown& crown, Random& random) {
    const vec3 phases{random.angle(), random.angle(), random.angle()};
    std::vector<Clump> clumps;
    for (int i = 0; i < crown.clumps; ++i) {
        const float y = 1 - 1.7f * (float(i) + 0.3f) / float(crown.clumps),
                    angle = random.around(2.4f * float(i), 0.4f);
        const float lobe = 1 + 0.2f * std::sin(2 * angle + phases.x) + 0.22f * std::sin(3 * angle + 4 * y + phases.y);
        const vec3 heading =
            (outward(angle) * lobe + 0.25f * std::sin(angle + phases.z) * up) * std::sqrt(1 - y * y) + up * y;
        clumps.push_back(
            {crown.centre + heading * (crown.radii - 0.8f * crown.clump_radius) * random.between(0.75f, 1.2f),
             crown.clump_radius * random.between(0.65f, 1.25f), random.vary(vec3(1), 0.18f, 0.08f)});
    }
    return clumps;
}

/// Lit as part of both its clump and the whole crown, and darker inside and below.
uint32_t leaf_vertex(const Pen& pen, const Crown& crown, const Clump& clump, vec3 position, vec3 shade) {
    const vec3 in_crown = (position - crown.centre) / crown.radii, in_clump = (position - clump.centre) / clump.radius;
    const float openness = ramp(0.1f, 1.25f, glm::length(in_crown) + 0.25f * in_crown.y + 0.3f * in_clump.y);
    const vec3 light = glm::mix(vec3(0.22f, 0.28f, 0.3f), vec3(1.15f, 1.1f, 0.95f), openness);
    return pen.vertex(position, 0.7f * in_crown + 0.7f * in_clump + 0.35f * up, light * clump.shade * shade);
}

void draw_lump(const Pen& pen, const Crown& crown, const Clump& clump, vec3 radii, int fineness, float shade,
               Random& random) {
    const Polyhedron& sphere = unit_sphere(fineness);
    const quat turn = yaw_rotation(random.angle());
    std::vector<uint32_t> corners;
    for (const vec3 point : sphere.points) {
        const vec3 position = clump.centre + turn * point * radii * random.around(1, 0.15f);
        corners.push_back(leaf_vertex(pen, crown, clump, position, random.vary(vec3(shade), 0.2f, 0.05f)));
    }
    for (const uvec3 face : sphere.faces) pen.triangle(corners[face.x], corners[face.y], corners[face.z]);
}

/// Sprays of leaves, one opaque triangle each, that face roughly outwards and so need no backs.
void draw_flakes(const Pen& pen, const Crown& crown, const Clump& clump, int count, float size, Random& random) {
    const vec3 exposed = 0.55f * glm::normalize(clump.centre - crown.centre) + 0.3f * up;
    for (int i = 0; i < count; ++i) {
        const vec3 heading = glm::normalize(random.on_sphere() + exposed);
        const vec3 centre = clump.centre + heading * clump_shape * clump.radius * random.between(0.72f, 1.15f);
        const vec3 facing = glm::normalize(heading + 0.35f * up + 0.65f * random.on_sphere());
        const vec3 along = glm::normalize(glm::cross(facing, random.on_sphere())) * size;
        const vec3 across = 0.75f * glm::cross(facing, along), shade = random.vary(vec3(1.05f), 0.25f, 0.1f);
        const uint32_t first = leaf_vertex(pen, crown, clump, centre + along, shade * 1.1f);
        leaf_vertex(pen, crown, clump, centre - 0.55f * along + across, shade);
        leaf_vertex(pen, crown, clump, centre - 0.55f * along - across, shade * 0.9f);
        pen.triangle(first, first + 1, first + 2);
    }
}

/// A cut-out from `root` to `root + along`, darker at the root.
void draw_card(const Pen& pen, const Crown& crown, const Clump& clump, vec3 root, vec3 along, vec3 across, vec3 shade) {
    const auto corner = [&](float u, float t) {
        return leaf_vertex(pen.textured({u, 1 - t}), crown, clump, root + t * along + (u - 0.5f) * across,
                           shade * (0.6f + 0.65f * t));
    };
    pen.quad({corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)});
}

/// Sprays reach out of the clump all round, and level off as leaves do towards the light.
void draw_sprays(const Pen& pen, const Crown& crown, const Clump& clump, int count, Random& random) {
    const float size = clump.radius * 5 / std::sqrt(float(count)), start = random.angle();
    const vec3 exposed = 0.3f * glm::normalize(clump.centre - crown.centre) + 0.15f * up;
    for (int i = 0; i < count; ++i) {
        const float y = 1 - 1.8f * (float(i) + 0.5f) / float(count);
        const vec3 heading = glm::normalize(outward(start + 2.4f * float(i)) * std::sqrt(1 - y * y) + y * up + exposed);
        const vec3 centre = clump.centre + heading * clump_shape * clump.radius * random.between(0.6f, 1.05f);
        const vec3 facing = glm::normalize(0.8f * heading + 0.45f * up + 0.6f * random.on_sphere());
        const vec3 across = glm::normalize(glm::cross(heading - 0.5f * up + 0.5f * random.on_sphere(), facing));
        const vec3 along = glm::cross(facing, across) * size;
        draw_card(pen, crown, clump, centre - 0.5f * along, along, across * size,
                  random.vary(vec3(1.05f), 0.2f, 0.07f));
    }
}

void draw_crown(const Pen& pen, const Crown& crown, const std::vector<Clump>& clumps, int level, Random& random) {
    if (level >= 4) {
        const Clump whole{crown.centre, crown.radii.x};
        return draw_lump(pen, crown, whole, crown.radii * (level == 4 ? 1.02f : 1.22f), 5 - level, 0.76f, random);
    }
    for (const Clump& clump : clumps) {
        const vec3 radii = clump.radius * clump_shape;
        if (level == 3) {
            draw_lump(pen, crown, clump, radii * 1.35f, 0, 0.82f, random);
        } else if (level == first_solid_level) {
            const int count = 3 * crown.sprays / 5;
            draw_lump(pen, crown, clump, radii * 1.05f, 0, 0.62f, random);
            draw_flakes(pen, crown, clump, count, clump.radius * 2.3f / std::sqrt(float(count)), random);
        } else {
            draw_lump(pen, crown, clump, radii * (level == 0 ? 0.5f : 0.75f), 0, level == 0 ? 0.25f : 0.4f, random);
            draw_sprays(pen.made_of(Matter::Leaves), crown, clump, level == 0 ? crown.sprays : 2 * crown.sprays / 5,
                        random);
        }
    }
}

/// Limbs leave the trunk steeply, and bend out to the clumps.
void draw_leafy_tree(const Pen& pen, const Pen& wood, const Crown& crown, float trunk_radius, int level,
                     Random& random) {
    const std::vector<Clump> clumps = place_clumps(crown, random);
    const vec4 top(crown.centre + 0.4f * crown.radii.y * up, trunk_radius * 0.3f);
    const vec4 fork(crown.centre.x * 0.5f, crown.centre.y - 0.8f * crown.radii.y, 0.15f, trunk_radius * 0.85f);
    if (level < 4) draw_trunk(wood, {fork, top}, trunk_radius, level);
    if (level == 4) wood.tube({{0, root_y, 0, trunk_radius * 1.7f}, {crown.centre, 0}}, 3);
    for (size_t i = clumps.size() / (level == 0 ? 4 : 2); i < clumps.size() && level < first_solid_level; ++i) {
        const vec4 joint = glm::mix(fork, top, 0.04f * float(clumps.size() - 1 - i)) * vec4(1, 1, 1, 0.6f);
        const vec4 end(clumps[i].centre, 0.04f);
        const vec4 elbow = glm::mix(joint, end, 0.45f) + vec4(0.45f * up + 0.3f * outward(2.1f * float(i)), 0);
        wood.tube(level == 0 ? std::vector{joint, elbow, end} : std::vector{joint, end}, 4 - level);
    }
    draw_crown(pen, crown, clumps, level, random);
}

} // namespace

void draw_broadleaf(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const float spread = random.between(4.2f, 5.4f), depth = random.between(3.6f, 4.8f);
    const Crown crown{{random.around(0, 1), depth + 1.4f, 0}, {spread, depth, spread}, 17, 1.7f, 28};
    draw_leafy_tree(pen, with_bark(pen, level).colored(hex_color(brown_bark)), crown, 0.36f, level, random);
}

void draw_birch(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const float spread = random.between(2.4f, 3), depth = random.between(4.2f, 5.2f);
    const Crown crown{{random.around(0, 0.9f), depth + 1.3f, 0}, {spread, depth, spread}, 16, 1.25f, 23};
    draw_leafy_tree(pen, with_bark(pen, level, Matter::BirchBark).colored(hex_color(0xA8A494)), crown, 0.17f, level,
                    random);
}

void draw_bush(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    constexpr std::array<vec3, 3> habits{{{2.2f, 1.6f, 1.6f}, {3.3f, 1.05f, 1.8f}, {1.6f, 2.5f, 1.3f}}};
    const vec3 radii = habits[seed % habits.size()] * (1.0f + 0.15f * random.in_cube());
    const Crown crown{{0, 0.35f * radii.y, 0}, radii, 8, 0.8f, 24};
    draw_crown(pen, crown, place_clumps(crown, random), level, random);
}

/// Fans of thin twigs from a few stools, with the ground showing through.
void draw_scrub(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const Crown crown{{0, 0.2f, 0}, {1.5f, 1.2f, 1.5f}};
    if (level >= 4) return draw_lump(pen, crown, {0.4f * up, 1.5f}, {1.7f, 1, 1.7f}, 0, 0.95f, random);
    for (uint32_t stool = 0; stool < 3; ++stool) {
        const float size = stool == 0 ? 1.7f : random.between(0.8f, 1.4f);
        const vec3 aside = outward(random.angle());
        const vec3 foot = aside * (stool == 0 ? 0.2f : random.between(0.9f, 1.5f)) - 0.1f * up;
        const Clump clump{foot + 0.35f * size * up, 0.65f * size, random.vary(vec3(1), 0.15f, 0.1f)};
        Random own(hash(seed, stool));
        if (level >= first_solid_level) {
            draw_flakes(pen, crown, clump, level == 2 ? 30 : 11, size * (level == 2 ? 0.28f : 0.47f), own);
            continue;
        }
        const int fans = level == 0 ? 20 : 16;
        for (int i = 0; i < fans; ++i) {
            const vec3 out = outward(2.4f * float(i));
            const float lean = 1.3f * std::sqrt((float(i) + 0.5f) / float(fans));
            const vec3 along = (up * std::cos(lean) + out * std::sin(lean)) * size * own.between(0.7f, 1.1f);
            const vec3 across = glm::normalize(glm::cross(along, out - up + own.on_sphere())) * size;
            draw_card(pen.made_of(Matter::Twigs), crown, clump, foot, along, across, own.vary(vec3(1), 0.2f, 0.08f));
        }
    }
}

} // namespace hg::procgen
