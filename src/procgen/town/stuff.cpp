#include "procgen/town/stuff.h"

#include "procgen/canvas.h"

#include <array>

namespace hg::procgen::town {
namespace {

using content::Image, content::Material;

constexpr int side = 512;

/// One texel of one brick, tile or plank.
struct Piece {
    vec2 within;  ///< From 0 to 1, rightwards and downwards.
    float edge;   ///< Texels to the nearest joint.
    float grain;  ///< Fine noise.
    float streak; ///< Noise that is drawn out downwards.
    float lump;   ///< Noise of about a hand's breadth.
    float trait;  ///< From −1 to 1 for the whole piece.
};

/// Its height, and a factor for its colour.
using Profile = vec2 (*)(const Piece&);

/// Pieces laid in courses.
struct Bond {
    ivec2 counts;
    float stagger; ///< Of each course against the one above, in pieces.
    float uneven;  ///< How much the pieces differ in length.
    float joint;   ///< Half its width, in texels.
    vec3 mortar;
    float variety, hue;
    Profile profile;
    float wear = 0; ///< In texels: how deeply edges are chipped. Courses then differ in height, and joints are mossy.
};

vec2 dressed(const Piece& p) {
    return {1.6f * ramp(0, 3.5f, p.edge) + 0.22f * p.grain + 0.4f * p.trait, 1 + 0.05f * p.grain};
}

vec2 weathered(const Piece& p) {
    const float face = ramp(-1, 9, p.edge);
    return {3.4f * face + 0.3f * p.grain + 1.1f * p.lump + p.trait * (1 + 3 * (p.within.x - 0.5f)),
            0.72f + 0.32f * face + 0.09f * p.grain + 0.12f * p.lump};
}

vec2 rounded(const Piece& p) {
    const float dome = ramp(-1, 7, p.edge);
    return {3.2f * dome + 0.2f * p.grain + p.trait * (p.within.x - 0.5f), 0.8f + 0.25f * dome + 0.05f * p.grain};
}

vec2 sawn(const Piece& p) {
    return {1.5f * ramp(0, 2.5f, p.edge) + 0.3f * p.streak, 1 + 0.11f * p.streak};
}

vec2 pantile(const Piece& p) {
    const float roll = std::sin(pi * p.within.x), lap = glm::fract(p.within.y - 0.13f * roll + 0.04f * p.trait);
    return {7 * roll + 4 * lap, (0.6f + 0.5f * roll) * (0.5f + 0.55f * ramp(0, 0.3f, lap)) + 0.03f * p.grain};
}

vec2 shingle(const Piece& p) {
    return {(3 + p.trait) * p.within.y + 0.15f * p.grain,
            0.55f + 0.5f * ramp(0, 0.25f, p.within.y) + 0.2f * ramp(0.85f, 1, p.within.y) + 0.04f * p.grain};
}

vec2 straw(const Piece& p) {
    const float lap = glm::fract(p.within.y + 0.08f * p.streak);
    return {3 * lap + 0.8f * p.streak, 0.75f + 0.3f * ramp(0, 0.5f, lap) + 0.13f * p.streak};
}

vec2 rendered(const Piece& p) {
    return {0.3f * p.grain, 1 + 0.03f * p.grain + 0.03f * p.streak};
}

struct Recipe {
    const char* name;
    float repeat_m;
    Bond bond;
    float stains; ///< How blotchy it is.
    float specular, roughness;
    float soot = 0;  ///< How dark the runs are that rain has drawn down it.
    vec3 patches{1}; ///< Tints where it has flaked off, or was mended.
};

/// All stuffs draw on the same.
struct Noises {
    Field grain = fractal_noise(side, ivec2(64), 0.8f, 1), stains = fractal_noise(side, ivec2(4), 0.7f, 2),
          streaks = fractal_noise(side, {64, 4}, 0.75f, 3), runs = fractal_noise(side, {16, 1}, 0.65f, 4),
          lumps = fractal_noise(side, ivec2(16), 0.7f, 5);
};

constexpr std::array<Recipe, size_t(Stuff::Paint)> recipes{{
    {"plaster", 7, {{1, 1}, 0, 0, -9, vec3(1), 0, 0, rendered}, 0.1f, 0.04f, 0.9f, 0.38f, {0.66f, 0.52f, 0.44f}},
    {"brick",
     4.4f,
     {{12, 32}, 0.5f, 0, 1.3f, {1.25f, 1.7f, 1.9f}, 0.3f, 0.12f, dressed},
     0.1f,
     0.06f,
     0.85f,
     0.5f,
     {1.25f, 1.45f, 1.5f}},
    {"stone",
     4.8f,
     {{6, 12}, 0.5f, 0.3f, 1.1f, vec3(0.36f), 0.3f, 0.08f, weathered, 1.2f},
     0.12f,
     0.06f,
     0.8f,
     0.5f,
     {0.68f, 0.7f, 0.6f}},
    {"planks", 4.5f, {{14, 1}, 0, 0.1f, 1.3f, vec3(0.3f), 0.24f, 0.07f, sawn}, 0.09f, 0.06f, 0.8f},
    {"strakes", 6, {{2, 18}, 0.37f, 0, 1.2f, vec3(0.45f), 0.16f, 0.04f, dressed}, 0.14f, 0.1f, 0.6f},
    {"tiles", 6.4f, {{16, 12}, 0, 0, -9, vec3(1), 0.22f, 0.13f, pantile}, 0.15f, 0.07f, 0.7f, 0.4f, {1.4f, 1.6f, 1.4f}},
    {"slate",
     6,
     {{14, 16}, 0.5f, 0.1f, 0.7f, vec3(0.5f), 0.22f, 0.06f, shingle},
     0.1f,
     0.16f,
     0.55f,
     0.35f,
     {1.5f, 1.5f, 1.15f}},
    {"thatch", 6, {{1, 7}, 0, 0, -9, vec3(1), 0, 0, straw}, 0.13f, 0.02f, 0.95f},
    {"setts", 7, {{14, 18}, 0.5f, 0.25f, 1.8f, {0.3f, 0.27f, 0.22f}, 0.36f, 0.09f, rounded}, 0.05f, 0.1f, 0.6f},
    {"flags", 8, {{9, 11}, 0.37f, 0.28f, 1, {0.26f, 0.25f, 0.2f}, 0.3f, 0.08f, weathered, 0.9f}, 0.12f, 0.08f, 0.7f},
}};

Canvas lay(const Recipe& recipe, const Noises& noises, uint32_t seed) {
    const Bond& bond = recipe.bond;
    const auto& [grain, stains, streaks, runs, lumps] = noises;
    return {side, [&](int x, int y) {
                const vec2 share = (vec2(x, y) + 0.5f) / float(side);
                const vec2 at = share * vec2(bond.counts) + vec2(0, 0.2f * bond.wear * std::sin(6 * pi * share.y));
                const auto row = uint32_t(at.y);
                const float phase = Random(seed + row).angle(), turn = 2 * pi * at.x / float(bond.counts.x);
                const float along = at.x + bond.stagger * float(row) +
                                    bond.uneven * (1 + std::sin(turn * std::floor(float(bond.counts.x) / 3) + phase));
                Random random(hash(seed + row, uint32_t(along) % uint32_t(bond.counts.x)));
                const vec2 within = glm::fract(vec2(along, at.y));
                const vec2 edges = glm::min(within, 1.0f - within) * float(side) / vec2(bond.counts);
                const float edge = std::min(edges.x, edges.y) - bond.joint + 0.3f * grain.at(x, y) -
                                   bond.wear * std::max(1.6f * lumps.at(y, x), -0.3f);
                const vec2 look =
                    bond.profile({within, edge, grain.at(x, y), streaks.at(x, y), lumps.at(x, y), random.around(0, 1)});
                const vec2 middle =
                    bond.counts.x == 1 ? vec2(x, y) : vec2(x, y) + (0.5f - within) * float(side) / vec2(bond.counts);
                const float patch = ramp(1.15f, 1.35f, wrapped(stains, int(middle.y), int(middle.x) + side / 3));
                const vec3 own = random.vary(look.y * glm::mix(vec3(1), recipe.patches, patch), bond.variety, bond.hue);
                const float soot = recipe.soot * ramp(-0.2f, 1.7f, runs.at(x, y) - 0.45f * stains.at(x, y));
                const vec3 stain = (1 - soot) * (1.0f + recipe.stains * stains.at(x, y) * vec3(0.9f, 0.95f, 1.1f));
                const float moss =
                    bond.wear > 0 ? ramp(0.6f, 1.5f,
                                         stains.at(y, x) + 0.5f * lumps.at(x, y) + 0.3f * grain.at(x, y) - 0.06f * edge)
                                  : 0;
                const vec3 color = glm::mix(glm::mix(bond.mortar, own, ramp(-0.7f, 0.7f, edge)) * stain,
                                            vec3(0.36f, 0.42f, 0.2f), 0.8f * moss);
                return Canvas::Texel{0.45f * color, look.x};
            }};
}

Material paint_material(const Recipe& recipe, const Noises& noises, uint32_t seed) {
    const Canvas canvas = lay(recipe, noises, seed);
    const Field occlusion = canvas.occlusion(0.12f);
    const auto albedo = std::make_shared<Image>(make_grid(
        ivec2(side), [&](int x, int y) { return encode_color(canvas.texels().at(x, y).color * occlusion.at(x, y)); }));
    const auto mask = [&](int x, int y) { return u8vec4(0, to_byte(ramp(0.85f, 1.05f, occlusion.at(x, y))), 0, 0); };
    return {.name = recipe.name,
            .albedo = albedo,
            .normal = std::make_shared<Image>(canvas.normals(0.8f)),
            .mask = std::make_shared<Image>(make_grid(ivec2(side), mask)),
            .albedo_factor = {1.0f / mean_color(*albedo), 1},
            .mask_factor = {0, recipe.specular, 0, 0},
            .roughness = recipe.roughness};
}

std::array<Material, stuff_count> make_materials() {
    std::array<Material, stuff_count> materials;
    const Noises noises;
    for (size_t i = 0; i < recipes.size(); ++i) materials[i] = paint_material(recipes[i], noises, uint32_t(100 * i));
    materials[size_t(Stuff::Paint)] = {.name = "paint", .mask_factor = {0, 0.06f, 0, 0}};
    materials[size_t(Stuff::Metal)] = {.name = "metal", .mask_factor = {0.2f, 0.4f, 0, 0}, .roughness = 0.4f};
    materials[size_t(Stuff::Cloth)] = {.name = "cloth", .mask_factor = vec4(0), .double_sided = true};
    materials[size_t(Stuff::Canvas)] = {
        .name = "canvas", .mask_factor = vec4(0), .double_sided = true, .foliage = true};
    materials[size_t(Stuff::Lantern)] = {.name = "lantern", .mask_factor = {0, 0.5f, 4, 0}, .glows_at_night = true};
    materials[size_t(Stuff::Openings)] = paint_openings();
    return materials;
}

} // namespace

const Material& material_of(Stuff stuff) {
    static const std::array materials = make_materials();
    return materials.at(size_t(stuff));
}

float repeat_m(Stuff stuff) {
    return recipes.at(size_t(stuff)).repeat_m;
}

} // namespace hg::procgen::town
