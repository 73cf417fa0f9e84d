#include "procgen/war/litter.h"

#include "procgen/field.h"
#include "procgen/timber.h"
#include "procgen/war/scar_pictures.h"

#include <array>

namespace hg::procgen {
namespace {

/// Of the levels of detail. Each leaves out the clods that would cover little more than a pixel.
constexpr std::array errors_m{0.0f, 0.07f, 0.16f, 0.42f};
constexpr int last_level = errors_m.size() - 1;

constexpr vec3 rust(0.085f, 0.052f, 0.034f), steel(0.075f, 0.075f, 0.075f);

void draw_clod(const Pen& pen, vec3 centre, float radius, int level, uint32_t seed) {
    if (radius < 2 * errors_m[size_t(level)]) return;
    Random random(seed);
    const vec3 color = glm::mix(mud, 0.8f * subsoil, random.unit()), axis = random.on_sphere();
    const Pen lump = pen.at(centre).colored(color).turned(random.angle(), axis).scaled(radius * vec3(1.15f, 0.85f, 1));
    const Polyhedron& sphere = unit_sphere(level == 0 && radius > 0.14f ? 1 : 0);
    const Pen rough = level == 0 ? lump.made_of(Matter::Stone) : lump;
    std::vector<uint32_t> corners;
    corners.reserve(sphere.points.size());
    for (const vec3 point : sphere.points) {
        const float reach = random.between(0.72f, 1.2f);
        corners.push_back(rough.textured(0.3f * vec2(point))
                              .vertex(reach * point, point + 0.3f * random.in_cube(), vec3(reach * reach)));
    }
    for (const uvec3 face : sphere.faces) rough.triangle(corners[face.x], corners[face.y], corners[face.z]);
}

/// Most are small.
float clod_radius(Random& random, float largest) {
    return 0.1f + (largest - 0.1f) * std::pow(random.unit(), 3.0f);
}

void draw_clods(const Pen& pen, int level) {
    Random random(1);
    for (uint32_t clod = 0; clod < 34; ++clod) {
        const float share = random.unit(), radius = clod == 0 ? 0.5f : clod_radius(random, 0.55f - 0.3f * share);
        draw_clod(pen, outward(random.angle()) * 4.0f * share + 0.3f * radius * up, radius, std::min(level, 2), clod);
    }
}

/// A torn bank around the origin, through `arc` radians about +z. It is charred inside, and clods lie on its back.
void draw_bank(const Pen& pen, float radius_m, float arc, float height_m, int level) {
    struct Row {
        float out, height; ///< As shares of the bank's height.
        float lean;        ///< Of its normal, outwards.
        vec3 color;
    };
    constexpr std::array<Row, 5> profile{{{-1.2f, -0.5f, -1.2f, cinder},
                                          {-0.4f, 0.5f, -1.2f, 0.8f * mud},
                                          {0, 1, -0.2f, 0.8f * subsoil},
                                          {1, 0.5f, 0.5f, 0.6f * subsoil},
                                          {3, -0.4f, 0.2f, 0.8f * mud}}};
    const auto point = [&](float along, const Row& row, uint32_t seed) {
        const float swell = ramp(0, 0.16f, std::min(along, 1 - along)) * (0.8f + 0.3f * std::sin(17 * along));
        const vec3 dice = Random(seed).in_cube() * vec3(0.3f, 0.22f, 0.3f);
        return outward(pi / 2 + arc * (along - 0.5f)) * (radius_m + row.out * height_m) +
               height_m * (dice + up * glm::mix(-0.5f, row.height, swell));
    };
    constexpr float repeat_m = 3;
    const Pen earth = level < 2 ? pen.made_of(Matter::Stone) : pen;
    const uint32_t stride = uint32_t(level) + 1, pieces = 24 / stride;
    for (uint32_t piece = 0; piece < pieces; ++piece)
        for (uint32_t row = 0; row + 1 < profile.size(); ++row) {
            const auto corner = [&](uint32_t along, uint32_t out) {
                const float share = float(piece + along) / float(pieces);
                const Row& own = profile[row + out];
                const vec3 at = point(share, own, hash((piece + along) * stride, row + out));
                return earth.textured(vec2(at.x, at.z) / repeat_m)
                    .vertex(at, up + own.lean * outward(pi / 2 + arc * (share - 0.5f)), own.color);
            };
            earth.quad({corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)});
        }
    Random random(2);
    for (uint32_t clod = 0; clod < 90; ++clod) {
        const float along = random.between(0.06f, 0.94f), out = 3.6f * std::pow(random.unit(), 2.0f);
        const vec3 centre = point(along, {out, std::max(1 - 0.48f * out, 0.1f)}, clod);
        draw_clod(pen, glm::max(centre, vec3(-infinity, 0.05f, -infinity)), clod_radius(random, 0.7f * height_m), level,
                  clod);
    }
}

void draw_rim(const Pen& pen, int level) {
    draw_bank(pen, rim_radius_m, 2.1f * pi, 0.6f, level);
}

void draw_spoil(const Pen& pen, int level) {
    constexpr float bend_m = 14;
    draw_bank(pen.at({0, 0, -bend_m}), bend_m, 1.3f * spoil_length_m / bend_m, 1, level);
}

void draw_stump(const Pen& pen, int level) {
    const Pen wood = with_bark(pen, 2 * level).colored(1.2f * cinder);
    draw_trunk(wood, {{0.1f, 1.9f, 0, 0.33f}}, 0.4f, 2 * level);
    for (int splinter = 0; splinter < 4 - level; ++splinter) {
        const vec3 out = 0.17f * outward(1.7f * float(splinter));
        wood.tube({{out + vec3(0.1f, 1.6f, 0), 0.22f}, {2.0f * out + (3.9f - 0.5f * float(splinter)) * up, 0.02f}}, 4);
    }
    if (level < last_level)
        wood.tube({{0.8f, 0.35f, 0.3f, 0.32f}, {3.4f, 0.2f, 1, 0.24f}, {5.5f, 0, 2.2f, 0.06f}}, 5 - level);
}

void draw_bramble(const Pen& pen, int level) {
    Random random(3);
    for (int stem = 0; stem < 14 - 4 * level; ++stem) {
        const vec3 out = outward(2.4f * float(stem)) * random.between(0.4f, 1.3f), knee = 0.5f * out + 0.6f * up;
        const float width = 0.05f + 0.02f * float(level);
        for (int fork = 0; fork < (level == 0 ? 2 : 1); ++fork)
            pen.colored(cinder).tube({{0.1f * out - 0.2f * up, width},
                                      {knee, 0.8f * width},
                                      {out + 1.4f * up + 0.45f * random.in_cube(), 0.01f}},
                                     3);
    }
}

/// Torn plates, a wheel, and a length of tread.
void draw_scrap(const Pen& pen, int level) {
    Random random(4);
    for (int plate = 0; plate < 9 - 2 * level; ++plate) {
        const vec3 axis = random.on_sphere(), color = random.vary(plate % 3 == 0 ? rust : steel, 0.4f, 0.05f);
        pen.at(outward(2.4f * float(plate)) * (0.5f * float(plate)) + 0.12f * up)
            .turned(0.55f, axis)
            .colored(color)
            .box({vec3(1.7f, 0.12f, 1.2f) / (1 + 0.25f * float(plate)), 0, {0.6f, 0.9f}});
    }
    if (level == last_level) return;
    pen.at({-1.6f, 0.2f, 1.2f})
        .turned(0.5f, {1, 0, 0})
        .colored(steel)
        .lathe({{0.65f, -0.2f}, {0.65f, 0.2f}, {0.5f, 0.2f}, {0.42f, 0.05f}, {0, 0.25f}}, 10 - 2 * level);
    for (int link = 0; link < (level < 2 ? 7 : 0); ++link)
        pen.turned(0.17f * float(link), up).at({0, 0.08f, -3}).colored(0.6f * rust).box({{0.42f, 0.16f, 0.9f}});
}

/// Three girders that cross at right angles.
void draw_tank_trap(const Pen& pen, int level) {
    for (int girder = 0; girder < 3; ++girder)
        pen.at(0.8f * up)
            .turned(2 * pi * float(girder) / 3, up)
            .turned(0.955f, {1, 0, 0})
            .colored(glm::mix(rust, steel, 0.3f * float(girder)))
            .box({{0.3f, 3.3f, 0.3f}, level == 0 ? 0.04f : 0});
}

struct Recipe {
    const char* name;
    void (*draw)(const Pen&, int level);
};

constexpr std::array<Recipe, litter_count> recipes{{{"clods", draw_clods},
                                                    {"rim", draw_rim},
                                                    {"spoil", draw_spoil},
                                                    {"stump", draw_stump},
                                                    {"bramble", draw_bramble},
                                                    {"scrap", draw_scrap},
                                                    {"tank trap", draw_tank_trap}}};

} // namespace

content::SharedModel make_litter(Litter litter) {
    const Recipe& recipe = recipes[size_t(litter)];
    return build_model({.name = recipe.name, .mask_factor = vec4(0), .roughness = 0.9f}, errors_m, recipe.draw);
}

} // namespace hg::procgen
