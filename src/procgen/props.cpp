#include "procgen/props.h"

#include "core/color.h"
#include "procgen/field.h"
#include "procgen/plants.h"
#include "procgen/random.h"

#include <array>

namespace hg::procgen {
namespace {

/// A sphere cut by random planes, so that it has faces and edges, darker towards the ground.
void draw_stone(const Pen& pen, int fineness, uint32_t seed) {
    Random random(seed);
    std::array<vec4, 18> planes;
    for (vec4& plane : planes) plane = {random.on_sphere(), random.between(0.5f, 0.9f)};
    const Polyhedron& sphere = unit_sphere(fineness);
    std::vector<vec3> corners, shades;
    for (const vec3 point : sphere.points) {
        float reach = 1.1f;
        for (const vec4 plane : planes)
            reach = std::min(reach, plane.w / std::max(glm::dot(point, vec3(plane)), 0.01f));
        corners.push_back(point * reach * random.around(fineness == 0 ? 1.4f : 1.1f, 0.025f));
        const float light = (0.45f + 0.55f * ramp(-0.4f, 0.5f, corners.back().y)) * (0.4f + 0.8f * reach);
        shades.push_back(random.vary(vec3(light), 0.25f, 0.08f));
    }
    for (const uvec3 face : sphere.faces) {
        const vec3 flat =
            glm::normalize(glm::cross(corners[face.y] - corners[face.x], corners[face.z] - corners[face.x]));
        const auto corner = [&](uint32_t i) {
            return pen.vertex(corners[i], flat + 0.25f * sphere.points[i], shades[i]);
        };
        const uvec3 added{corner(face.x), corner(face.y), corner(face.z)};
        pen.triangle(added.x, added.y, added.z);
    }
}

/// One large stone with smaller ones around it, which coarse levels leave out.
void draw_outcrop(const Pen& pen, vec3 size, int companions, int level, uint32_t seed) {
    Random random(seed);
    draw_stone(pen.at({0, 0.2f * size.y, 0}).scaled(size), std::max(3 - level, 0), random.bits());
    for (int i = 0; i < (level < 4 ? companions : 0); ++i) {
        const vec3 own = size * random.between(0.2f, 0.55f);
        const Pen beside = pen.turned(random.around(2.4f * float(i), 0.5f), {0, 1, 0});
        const float distance = size.x * random.between(0.8f, 1.5f);
        draw_stone(beside.at({distance, 0.15f * own.y, 0}).scaled(own), std::max(2 - level, 0), random.bits());
    }
}

void draw_rocks(const Pen& pen, int level, uint32_t seed) {
    draw_outcrop(pen, {1.5f, 1.1f, 1.2f}, 5, level, seed);
}

void draw_boulder(const Pen& pen, int level, uint32_t seed) {
    draw_outcrop(pen, {3.4f, 2.8f, 2.6f}, 3, level, seed);
}

void draw_ice(const Pen& pen, int level, uint32_t seed) {
    draw_outcrop(pen.turned(0.2f, {1, 0, 0}), {1.8f, 4.5f, 1.6f}, 4, level, seed);
}

void draw_log(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const float half = random.between(2.5f, 3.8f);
    const Pen lying = pen.at({0, 0.25f, 0}).turned(pi / 2, {1, 0, 0});
    lying.lathe({{0, -half}, {0.46f, -half}, {0.3f, half}, {0, half + 0.3f}}, std::max(9 - 2 * level, 3));
    for (int stub = 0; stub < 4 - 2 * level; ++stub) {
        const vec3 start(0, random.around(0, half * 0.8f), 0);
        lying.tube({{start, 0.16f}, {start + vec3(random.around(0, 1.2f), 0.5f, -0.9f), 0}}, 4);
    }
}

void draw_wreck(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const float bevel = level == 0 ? 0.12f : 0;
    const Pen hull = pen.at({0, 0.4f, 0}).turned(0.16f, {0.4f, 0, 1});
    hull.box({{3.2f, 1.4f, 5.6f}, bevel, {0.85f, 0.75f}});
    if (level == 4) return;
    const Pen turret = hull.at({0.5f, 1, -0.3f}).turned(0.9f, {0.3f, 1, 0.2f});
    turret.box({{2, 0.8f, 2.4f}, bevel, {0.7f, 0.7f}});
    turret.tube({{0, 0, 1, 0.16f}, {0, 0.1f, 2.6f, 0.13f}, {0.4f, -0.6f, 3.6f, 0.12f}}, 5);
    for (int i = 0; i < 12 - 4 * level; ++i) {
        const Pen shard = pen.turned(random.angle(), {0, 1, 0}).at({2.2f + 0.2f * float(i), 0.1f, 0});
        shard.colored(random.vary(hex_color(0x54402F), 0.5f, 0.3f))
            .turned(0.5f, random.on_sphere())
            .box({vec3(1, 0.2f, 1.3f) * random.between(0.4f, 1.2f), 0, {0.6f, 0.9f}});
    }
}

void draw_vent(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const int sides = std::max(14 - 3 * level, 4);
    pen.lathe({{3.8f, -0.4f}, {1.7f, 0.8f}}, sides);
    pen.colored(hex_color(0x38302A)).lathe({{1.7f, 0.8f}, {0, 0.1f}}, sides);
    for (int i = 0; i < (level < 3 ? 10 : 0); ++i) {
        const Pen rim = pen.turned(random.around(0.63f * float(i), 0.2f), {0, 1, 0}).at({2, 0.6f, 0});
        draw_stone(rim.scaled(vec3(random.between(0.6f, 1))), 2 - level, seed + uint32_t(i));
    }
}

struct Traits {
    const char* name;
    void (*draw)(const Pen&, int, uint32_t);
    uint32_t color;
    float spacing_m; ///< Between the members of a group.
    float error_m;   ///< Of the coarsest level.
    bool foliage;
};

constexpr std::array<Traits, species_count> traits{{
    {"pine", draw_pine, 0x446238, 4.6f, 2.4f, true},
    {"broadleaf", draw_broadleaf, 0x4A6832, 5.8f, 2.6f, true},
    {"birch", draw_birch, 0x627A38, 4.2f, 2.2f, true},
    {"palm", draw_palm, 0x587C34, 5, 2, true},
    {"dead tree", draw_dead_tree, 0x5E5346, 4.6f, 2, false},
    {"bush", draw_bush, 0x526A36, 2.8f, 1.2f, true},
    {"fern", draw_fern, 0x58803A, 2.4f, 0.9f, true},
    {"cactus", draw_cactus, 0x61784A, 3.5f, 1, false},
    {"rocks", draw_rocks, 0x8A8378, 3, 1, false},
    {"boulder", draw_boulder, 0x8A8378, 5, 1.8f, false},
    {"ice", draw_ice, 0xB4CEDC, 4, 1.6f, false},
    {"log", draw_log, 0x65553F, 3.5f, 0.7f, false},
    {"wreck", draw_wreck, 0x45413E, 7, 1.6f, false},
    {"vent", draw_vent, 0x756A58, 7, 1.2f, false},
}};

constexpr std::array<float, plant_levels> error_shares{0, 0.08f, 0.22f, 0.5f, 1};

constexpr float close_error_share = 0.025f;

bool has_close_level(const PropRecipe& recipe) {
    return !recipe.group && (recipe.species <= Species::Birch || recipe.species == Species::Bush);
}

/// A copse is drawn out and lopsided, with its tallest in the middle. Trees get saplings, a stranger and a fringe of
/// bushes.
void draw_group(const Pen& pen, const PropRecipe& recipe, int level) {
    const Traits& own = traits[size_t(recipe.species)];
    const bool is_wood = recipe.species <= Species::Palm;
    Random random(hash(recipe.variant, uint32_t(recipe.species)));
    const int count = 6 + int(recipe.variant % 3);
    const float stretch = random.between(1.1f, 1.5f);
    for (int i = 0; i < count + (is_wood ? 3 : 0); ++i) {
        const float distance = own.spacing_m * random.between(0.6f, 0.95f) * std::sqrt(float(i) + 0.3f);
        const vec2 xz = direction(random.around(2.4f * float(i), 0.6f)) * distance * vec2(stretch, 1 / stretch);
        const Pen member = pen.at({xz.x, -0.3f, xz.y}).turned(random.angle(), {0, 1, 0});
        const float size = i >= count ? random.between(0.7f, 1.2f) : random.between(0.75f, 1.3f) - 0.05f * float(i);
        const Pen sized = member.scaled(vec3(size));
        const vec3 color = random.vary(recipe.color, 0.25f, 0.18f);
        const uint32_t seed = hash(recipe.variant, uint32_t(i));
        if (i >= count)
            draw_bush(sized.colored(color * vec3(1.35f, 1.2f, 0.9f)), level, seed);
        else if (is_wood && i == 4 && recipe.variant % 3 == 1)
            draw_birch(sized.colored(color * vec3(1.7f, 1.35f, 0.9f)), level, seed);
        else
            own.draw(sized.colored(color), level, seed);
    }
}

} // namespace

vec3 natural_color(Species species) {
    return hex_color(traits[size_t(species)].color);
}

const char* name_of(Species species) {
    return traits[size_t(species)].name;
}

bool has_leaves(Species species) {
    return traits[size_t(species)].foliage;
}

content::SharedModel make_prop(const PropRecipe& recipe) {
    const Traits& own = traits[size_t(recipe.species)];
    const content::Material material{.name = own.name,
                                     .mask_factor = {0, recipe.species == Species::Ice ? 0.6f : 0.03f, 0, 0},
                                     .roughness = recipe.species == Species::Ice ? 0.3f : 0.9f,
                                     .foliage = own.foliage};
    std::vector<float> errors;
    errors.reserve(plant_levels + 1);
    for (const float share : error_shares) errors.push_back(share * own.error_m);
    const int first_level = has_close_level(recipe) ? close_level : 0;
    if (first_level == close_level) errors.insert(errors.begin() + 1, close_error_share * own.error_m);
    return std::make_shared<content::Model>(build_model(material, errors, [&](const Pen& pen, int index) {
        const int level = first_level + index;
        if (recipe.group)
            draw_group(pen, recipe, level);
        else
            own.draw(pen.colored(recipe.color), level, hash(uint32_t(recipe.species), recipe.variant));
    }));
}

std::vector<content::SharedModel> make_props(std::span<const PropRecipe> recipes) {
    std::vector<content::SharedModel> models(recipes.size());
    parallel_for(recipes.size(), [&](size_t i) { models[i] = make_prop(recipes[i]); });
    return models;
}

} // namespace hg::procgen
