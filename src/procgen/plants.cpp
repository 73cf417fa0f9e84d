#include "procgen/plants.h"

#include "core/color.h"
#include "procgen/field.h"
#include "procgen/random.h"

namespace hg::procgen {
namespace {

constexpr vec3 up(0, 1, 0);
constexpr uint32_t brown_bark = 0x4E463A;

/// Trunks start below the ground, so that they do not float on slopes.
constexpr float root_y = -1.2f;

constexpr vec3 clump_shape(1.05f, 0.75f, 1.05f);

vec3 outward(float angle) {
    return {std::cos(angle), 0, std::sin(angle)};
}

struct Crown {
    vec3 centre{0};
    vec3 radii{1};
    int clumps = 0;
    float clump_radius = 1;
    int leaves = 0; ///< On each clump, at the finest level.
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
             crown.clump_radius * random.between(0.65f, 1.25f), random.vary(vec3(1), 0.22f, 0.12f)});
    }
    return clumps;
}

/// Lit as part of both its clump and the whole crown, and darker inside and below.
uint32_t leaf_vertex(const Pen& pen, const Crown& crown, const Clump& clump, vec3 position, vec3 shade) {
    const vec3 in_crown = (position - crown.centre) / crown.radii, in_clump = (position - clump.centre) / clump.radius;
    const float openness = ramp(0.1f, 1.25f, glm::length(in_crown) + 0.25f * in_crown.y + 0.2f * in_clump.y);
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

/// Sprays of leaves, one triangle each, that face roughly outwards and so need no backs.
void draw_leaves(const Pen& pen, const Crown& crown, const Clump& clump, int count, Random& random) {
    const float size = clump.radius * 2.3f / std::sqrt(float(count));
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

void draw_crown(const Pen& pen, const Crown& crown, const std::vector<Clump>& clumps, int level, Random& random) {
    if (level >= 3) {
        const Clump whole{crown.centre, crown.radii.x};
        draw_lump(pen, crown, whole, crown.radii * (level == 3 ? 1.02f : 1.2f), 4 - level, 0.8f, random);
        return;
    }
    for (const Clump& clump : clumps) {
        const vec3 radii = clump.radius * clump_shape;
        if (level == 2) {
            draw_lump(pen, crown, clump, radii * 1.35f, 0, 0.85f, random);
            continue;
        }
        const bool is_close = level == close_level;
        draw_lump(pen, crown, clump,
                  radii * (is_close     ? 0.7f
                           : level == 0 ? 0.82f
                                        : 1.05f),
                  level == 1 ? 0 : 1, is_close ? 0.5f : 0.62f, random);
        draw_leaves(pen, crown, clump,
                    is_close     ? 5 * crown.leaves
                    : level == 0 ? crown.leaves
                                 : crown.leaves / 5,
                    random);
    }
}

void draw_leafy_tree(const Pen& pen, const Crown& crown, float trunk_radius, uint32_t bark, int level, Random& random) {
    const std::vector<Clump> clumps = place_clumps(crown, random);
    const Pen wood = pen.colored(hex_color(bark));
    const vec4 root(0, root_y, 0, trunk_radius * 1.7f), top(crown.centre, trunk_radius * 0.5f);
    const vec4 fork(crown.centre.x * 0.5f, crown.centre.y - 0.9f * crown.radii.y, 0, trunk_radius * 0.85f);
    if (level <= 0) {
        wood.tube({root, {0, 0.6f, 0, trunk_radius}, fork, top}, 6);
        for (size_t i = clumps.size() / 2; i < clumps.size(); ++i)
            wood.tube({glm::mix(fork, top, 0.02f * float(clumps.size() - i)) * vec4(1, 1, 1, 0.6f),
                       vec4(clumps[i].centre, 0.05f)},
                      3);
    } else if (level < 4) {
        wood.tube({root, level == 3 ? vec4(crown.centre, 0) : top}, 3);
    }
    draw_crown(pen, crown, clumps, level, random);
}

/// A ridged kite of needles from `root` to `tip`.
void draw_spray(const Pen& pen, vec3 root, vec3 tip, float width, vec3 shade) {
    const vec3 along = tip - root, out = glm::normalize(vec3(tip.x, 0, tip.z));
    const vec3 side = glm::normalize(glm::cross(up, along)), waist = root + 0.6f * along - 0.45f * width * up;
    const vec3 normal = out + 0.9f * up;
    const uint32_t first = pen.vertex(root, normal, shade * 0.45f);
    pen.vertex(tip, normal, shade * vec3(1.45f, 1.35f, 1));
    pen.vertex(waist - side * width, normal - 0.6f * side, shade * 0.8f);
    pen.vertex(waist + side * width, normal + 0.6f * side, shade * 0.8f);
    pen.triangle(first, first + 2, first + 1);
    pen.triangle(first, first + 1, first + 3);
}

/// A cone whose rim is pulled in at every other point by `notch`.
void draw_skirt(const Pen& pen, vec2 rim, float apex_y, int points, float notch, vec2 shades, Random& random) {
    const uint32_t apex = pen.vertex(up * apex_y, up, vec3(shades.y));
    const float start = random.angle();
    for (int i = 0; i < points; ++i) {
        const vec3 out = outward(start - 2 * pi * float(i) / float(points));
        const float reach = random.around(1, 0.1f) - notch * float(i % 2);
        pen.vertex(out * rim.x * reach + up * rim.y, out + 0.8f * up, vec3(shades.x * reach * reach));
        pen.triangle(apex, apex + 1 + uint32_t(i), apex + 1 + uint32_t((i + 1) % points));
    }
}

/// From close up, a spray parts into fingers.
void draw_twig(const Pen& pen, vec3 root, vec3 tip, float width, vec3 shade, int level) {
    if (level != close_level) return draw_spray(pen, root, tip, width, shade);
    const vec3 along = tip - root, side = glm::normalize(glm::cross(up, along)) * (1.5f * width);
    draw_spray(pen, root, tip, 0.35f * width, shade);
    for (const float sign : {-1.0f, 1.0f}) {
        draw_spray(pen, root + 0.1f * along, root + 0.55f * along + sign * side - 0.6f * width * up, 0.3f * width,
                   shade * 0.85f);
        draw_spray(pen, root + 0.45f * along, root + 0.85f * along + 0.7f * sign * side - 0.4f * width * up,
                   0.25f * width, shade);
    }
}

void draw_boughs(const Pen& pen, float height, float radius, int level, uint32_t seed) {
    const int boughs = level <= 0 ? 130 : 110;
    for (int i = 0; i < boughs; ++i) {
        Random random(hash(seed, uint32_t(i)));
        const float t = (float(i) + 0.5f) / float(boughs);
        const vec3 out = outward(random.around(2.4f * float(i), 0.35f)), side = glm::cross(up, out);
        const float reach = radius * (0.09f + 0.98f * t) * random.between(0.7f, 1.2f);
        const vec3 root = up * height * (0.99f - 0.77f * t),
                   tip = root + reach * (out - up * (0.75f * std::sqrt(t) - 0.3f));
        const vec3 shade = random.vary(vec3(1.2f - 0.35f * t), 0.2f, 0.1f);
        draw_twig(pen, root, tip, reach * (level <= 0 ? 0.13f : 0.3f), shade, level);
        if (level > 0) continue;
        for (const float fork : {0.2f, 0.42f, 0.64f})
            for (const float sign : {-1.0f, 1.0f}) {
                const vec3 start = glm::mix(root, tip, fork);
                const vec3 twig = (0.8f * out + 0.7f * sign * side - 0.6f * up) * reach * (0.58f - 0.45f * fork);
                draw_twig(pen, start, start + twig, reach * 0.09f, random.vary(shade * (0.65f + 0.7f * fork), 0.15f, 0),
                          t > 0.2f ? level : 0);
            }
    }
}

/// An arching leaf with two faces: paired leaflets if `feathered`, else a plain strip.
void draw_frond(const Pen& pen, vec3 out, float length, float rise, int segments, bool feathered, vec3 shade) {
    const vec3 side = glm::cross(up, out);
    const auto spine = [&](float t) { return length * t * (out * std::cos(rise * 0.8f) + up * (rise - 0.7f * t)); };
    const auto blade = [&](vec3 a, vec3 b, vec3 edge, float t) {
        const vec3 normal = up + 0.7f * t * out + (edge - a) / length;
        const uint32_t first = pen.vertex(a, normal, shade * (0.5f + 0.6f * t));
        pen.vertex(b, normal, shade * (0.6f + 0.6f * t));
        pen.vertex(edge, normal, shade * (0.8f + 0.5f * t));
        pen.triangle(first, first + 1, first + 2);
        pen.triangle(first, first + 2, first + 1);
    };
    for (int i = 0; i < segments; ++i) {
        const float from = float(i) / float(segments), to = float(i + 1) / float(segments), t = (from + to) / 2;
        const float width = length * 0.2f * std::sin(pi * (0.1f + 0.8f * t));
        const vec3 middle = spine(feathered ? to + 0.05f : t) - 0.45f * width * up;
        blade(spine(from), spine(to), middle + side * width, t);
        blade(spine(from), spine(to), middle - side * width, t);
    }
}

void draw_rosette(const Pen& pen, int fronds, float length, vec2 rises, int level, Random& random) {
    if (level == 4) return draw_skirt(pen, {length * 0.85f, 0}, length * 0.25f, 8, 0.5f, {1, 0.7f}, random);
    constexpr int segments[] = {13, 4, 2, 1};
    const int count = level == 3 ? fronds / 2 : fronds;
    for (int i = 0; i < count; ++i) {
        const float age = float(i) / float(count);
        const vec3 out = outward(random.around(2.4f * float(i), 0.2f));
        const vec3 shade = random.vary(vec3(1 + 0.35f * age * age, 1, 1), 0.15f, 0.1f);
        draw_frond(pen, out, length * random.around(1, 0.15f), glm::mix(rises.x, rises.y, age), segments[level],
                   level < 2, shade);
    }
}

void draw_limb(const Pen& pen, vec4 start, vec3 reach, int forks, int sides, uint32_t seed) {
    Random random(seed);
    const float length = glm::length(reach);
    const vec4 middle(vec3(start) + 0.5f * reach + 0.07f * length * random.in_cube(), start.w * 0.7f);
    const vec4 end(vec3(start) + reach, 0);
    pen.tube(sides > 3 ? std::vector{start, middle, end} : std::vector{start, end}, sides);
    for (int i = 0; i < (forks > 0 ? 5 : 0); ++i) {
        const float t = 0.35f + 0.11f * float(i);
        const vec4 joint = t < 0.5f ? glm::mix(start, middle, 2 * t) : glm::mix(middle, end, 2 * t - 1);
        const vec3 heading = glm::normalize(0.8f * reach / length + outward(random.around(2.4f * float(i), 0.6f)));
        draw_limb(pen, joint * vec4(1, 1, 1, 0.7f), heading * length * (0.62f - 0.4f * t), forks - 1,
                  std::max(sides - 1, 3), random.bits());
    }
}

} // namespace

void draw_pine(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const float height = random.between(11, 15.5f), radius = random.between(3, 3.9f);
    if (level < 3)
        pen.colored(hex_color(brown_bark)).tube({{0, root_y, 0, 0.36f}, {0, height * 1.03f, 0, 0}}, 5 - level);
    if (level < 2) {
        draw_skirt(pen, {radius * 0.5f, height * 0.17f}, height * (level == 1 ? 1 : 0.84f), 7, 0, {0.3f, 0.45f},
                   random);
        return draw_boughs(pen, height, radius, level, seed);
    }
    const int tiers = level == 2 ? 6 : 5 - level;
    for (int tier = 0; tier < tiers; ++tier) {
        const float from = float(tier) / float(tiers), to = std::min(from + 1.7f / float(tiers), 1.0f);
        const vec2 rim(radius * (1 - 0.88f * from) * (level == 2 ? 1.1f : 0.98f), height * (0.1f + 0.86f * from));
        draw_skirt(pen, rim, height * (0.1f + 0.9f * to), level == 2 ? 12 : 7, level == 2 ? 0.35f : 0,
                   {level == 2 ? 1.1f : 0.75f, to < 1 ? 0.5f : 1}, random);
    }
}

void draw_broadleaf(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const float spread = random.between(4.2f, 5.4f), depth = random.between(3.6f, 4.8f);
    const Crown crown{{random.around(0, 1), depth + 1.4f, 0}, {spread, depth, spread}, 17, 1.7f, 85};
    draw_leafy_tree(pen, crown, 0.38f, brown_bark, level, random);
}

void draw_birch(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const float spread = random.between(2.4f, 3), depth = random.between(4.2f, 5.2f);
    const Crown crown{{random.around(0, 0.9f), depth + 1.3f, 0}, {spread, depth, spread}, 16, 1.25f, 70};
    draw_leafy_tree(pen, crown, 0.2f, 0xC4C0B0, level, random);
}

void draw_bush(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const float spread = random.between(1.6f, 2.2f);
    const Crown crown{{0, 0.6f, 0}, {spread, 1.5f, spread}, 8, 0.85f, 55};
    draw_crown(pen, crown, place_clumps(crown, random), level, random);
}

void draw_palm(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const vec3 top{random.between(0.6f, 2.4f), random.between(8, 11), 0};
    std::vector<vec4> trunk;
    const int segments = std::max(5 - 2 * level, 1);
    for (int i = 0; i <= segments; ++i) {
        const float t = float(i) / float(segments);
        trunk.emplace_back(top.x * t * (2 - t), glm::mix(root_y, top.y, t), 0, 0.3f - 0.13f * t);
    }
    pen.colored(hex_color(0x84735A)).tube(trunk, level == 0 ? 6 : 3);
    draw_rosette(pen.at(top), 16, 4.2f, {1.15f, 0.1f}, level, random);
}

void draw_fern(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    draw_rosette(pen, 12, 1.9f, {1.3f, 0.75f}, level, random);
}

void draw_dead_tree(const Pen& pen, int level, uint32_t seed) {
    constexpr int forks[] = {2, 2, 1, 1, 0}, sides[] = {6, 4, 4, 3, 3};
    const float height = Random(seed).between(10, 13);
    draw_limb(pen, {0, root_y, 0, 0.5f}, {0.4f, height, 0}, forks[level], sides[level], seed);
}

void draw_cactus(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const float height = random.between(4, 6);
    const int sides = std::max(10 - 3 * level, 3);
    pen.tube({{0, root_y, 0, 0.36f}, {0, height - 0.3f, 0, 0.36f}, {0, height, 0, 0}}, sides);
    for (int arm = 0; arm < (level < 4 ? 3 : 0); ++arm) {
        const vec3 out = outward(random.around(2.2f * float(arm), 0.4f)),
                   joint = up * height * random.between(0.3f, 0.55f);
        const vec3 elbow = joint + out + 0.5f * up, tip = elbow + up * random.between(0.9f, 1.8f);
        pen.tube({{joint, 0.22f}, {joint + 0.7f * out, 0.25f}, {elbow, 0.26f}, {tip, 0.24f}, {tip + 0.2f * up, 0}},
                 sides);
    }
}

} // namespace hg::procgen
