#include "procgen/props.h"

#include "core/color.h"
#include "procgen/field.h"
#include "procgen/plants.h"
#include "procgen/rocks.h"
#include "procgen/timber.h"

#include <array>

namespace hg::procgen {
namespace {

void draw_wreck(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const float bevel = level < 2 ? 0.12f : 0;
    const Pen hull = pen.at({0, 0.4f, 0}).turned(0.16f, {0.4f, 0, 1});
    hull.box({{3.2f, 1.4f, 5.6f}, bevel, {0.85f, 0.75f}});
    if (level + 1 == prop_levels) return;
    const Pen turret = hull.at({0.5f, 1, -0.3f}).turned(0.9f, {0.3f, 1, 0.2f});
    turret.box({{2, 0.8f, 2.4f}, bevel, {0.7f, 0.7f}});
    turret.tube({{0, 0, 1, 0.16f}, {0, 0.1f, 2.6f, 0.13f}, {0.4f, -0.6f, 3.6f, 0.12f}}, 5);
    for (int i = 0; i < 12 - 3 * level; ++i) {
        const Pen shard = pen.turned(random.angle(), {0, 1, 0}).at({2.2f + 0.2f * float(i), 0.1f, 0});
        shard.colored(random.vary(hex_color(0x54402F), 0.5f, 0.3f))
            .turned(0.5f, random.on_sphere())
            .box({vec3(1, 0.2f, 1.3f) * random.between(0.4f, 1.2f), 0, {0.6f, 0.9f}});
    }
}

struct Traits {
    const char* name;
    void (*draw)(const Pen&, int, uint32_t);
    uint32_t color;
    float spacing_m; ///< Between the members of a group.
    vec2 errors_m;   ///< Of the first level without cards or bark, and of the coarsest.
    bool foliage;
};

constexpr std::array<Traits, species_count> traits{{
    {"pine", draw_pine, 0x486236, 4.6f, {0.2f, 2.4f}, true},
    {"broadleaf", draw_broadleaf, 0x4A6832, 5.8f, {0.21f, 2.6f}, true},
    {"birch", draw_birch, 0x5C7638, 4.2f, {0.18f, 2.2f}, true},
    {"palm", draw_palm, 0x587C34, 5, {0.18f, 2}, true},
    {"dead tree", draw_dead_tree, 0x5A564C, 4.6f, {0.16f, 2}, false},
    {"bush", draw_bush, 0x526A36, 2.8f, {0.15f, 1.2f}, true},
    {"fern", draw_fern, 0x58803A, 2.4f, {0.1f, 0.9f}, true},
    {"cactus", draw_cactus, 0x61784A, 3.5f, {0.12f, 1}, false},
    {"rocks", draw_rocks, 0x7A786E, 3, {0.15f, 1}, false},
    {"boulder", draw_boulder, 0x7A786E, 5, {0.27f, 1.8f}, false},
    {"ice", draw_ice, 0xB4CEDC, 4, {0.24f, 1.6f}, false},
    {"log", draw_log, 0x57544A, 3.5f, {0.13f, 0.7f}, false},
    {"wreck", draw_wreck, 0x45413E, 7, {0.15f, 1.6f}, false},
    {"vent", draw_vent, 0x756A58, 7, {0.15f, 1.2f}, false},
    {"scrub", draw_scrub, 0x686C50, 2.8f, {0.2f, 1.2f}, true},
    {"crag", draw_crag, 0x78746B, 14, {0.6f, 5}, false},
}};

/// A copse is drawn out and lopsided, with its tallest in the middle. Trees get saplings, a stranger and a fringe of
/// bushes.
void draw_group(const Pen& pen, const PropRecipe& recipe, int level) {
    const Traits& own = traits[size_t(recipe.species)];
    const bool is_wood = forms_woods(recipe.species);
    Random random(hash(recipe.variant, uint32_t(recipe.species)));
    const int count = 6 + int(recipe.variant % 3);
    const float stretch = random.between(1.1f, 1.5f);
    for (int i = 0; i < count + (is_wood ? 3 : 0); ++i) {
        const float distance = own.spacing_m * random.between(0.6f, 0.95f) * std::sqrt(float(i) + 0.3f);
        const vec2 xz = direction(random.around(2.4f * float(i), 0.6f)) * distance * vec2(stretch, 1 / stretch);
        const Pen member = pen.at({xz.x, -0.3f, xz.y}).turned(random.angle(), {0, 1, 0});
        const float size = i >= count ? random.between(0.7f, 1.2f) : random.between(0.75f, 1.3f) - 0.05f * float(i);
        const Pen sized = member.scaled(vec3(size));
        const vec3 color = random.vary(recipe.color, 0.22f, 0.11f);
        const uint32_t seed = hash(recipe.variant, uint32_t(i));
        if (i >= count)
            draw_bush(sized.colored(color * vec3(1.25f, 1.12f, 0.9f)), level, seed);
        else if (is_wood && i == 4 && recipe.variant % 3 == 1)
            draw_birch(sized.colored(color * vec3(1.45f, 1.25f, 0.9f)), level, seed);
        else if (recipe.species == Species::Pine && i == 5 && recipe.variant % 3 == 2)
            draw_dead_tree(sized.scaled({0.6f, 1.1f, 0.6f}).colored(natural_color(Species::DeadTree)), level, seed);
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
    const auto [solid_m, coarsest_m] = std::pair(own.errors_m.x, own.errors_m.y);
    const std::array<float, prop_levels> errors{
        0, 0.4f * solid_m, solid_m, 0.22f * coarsest_m, 0.5f * coarsest_m, coarsest_m};
    return build_model(material, errors, [&](const Pen& pen, int level) {
        if (recipe.group)
            draw_group(pen, recipe, level);
        else
            own.draw(pen.colored(recipe.color), level, hash(uint32_t(recipe.species)) * rock_shapes + recipe.variant);
    });
}

std::vector<content::SharedModel> make_props(std::span<const PropRecipe> recipes) {
    std::vector<content::SharedModel> models(recipes.size());
    parallel_for(recipes.size(), [&](size_t i) { models[i] = make_prop(recipes[i]); });
    return models;
}

content::SharedModel tinted(const content::Model& prop, vec3 factor) {
    auto copy = std::make_shared<content::Model>(prop);
    for (content::Material& material : copy->materials) material.albedo_factor *= vec4(factor, 1);
    return copy;
}

} // namespace hg::procgen
