#include "procgen/woods.h"

#include "procgen/field.h"
#include "procgen/props.h"
#include "procgen/random.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace hg::procgen {
namespace {

constexpr std::array planted{Species::Pine,  Species::Broadleaf, Species::Birch,   Species::Bush,
                             Species::Rocks, Species::Boulder,   Species::DeadTree};
constexpr uint32_t variants = woodland_variants;
constexpr double tree_spacing_m = 6.6;
constexpr double max_natural_count = 1e6, max_plots = 3e7;

/// How many props the habitat holds for each tree of a closed wood, times 255.
int density(const Habitat& habitat) {
    return std::min(habitat.woods + habitat.scrub + habitat.stones, 255);
}

Species choose_species(const Habitat& habitat, Random& random) {
    const auto lot = int(random.below(size_t(habitat.woods) + habitat.scrub + habitat.stones));
    if (lot < habitat.stones) return random.chance(0.2f) ? Species::Boulder : Species::Rocks;
    if (lot < habitat.stones + habitat.scrub) return random.chance(0.07f) ? Species::Broadleaf : Species::Bush;
    if (random.chance(0.014f)) return Species::DeadTree;
    if (random.below(255) < habitat.conifers) return random.chance(0.06f) ? Species::Birch : Species::Pine;
    return random.chance(habitat.woods < 200 ? 0.4f : 0.14f) ? Species::Birch : Species::Broadleaf;
}

std::vector<content::PropKind> make_kinds(float detail_scale) {
    std::vector<PropRecipe> recipes;
    for (const Species species : planted)
        for (uint32_t variant = 0; variant < variants; ++variant) recipes.push_back(woodland_recipe(species, variant));
    std::vector<content::PropKind> kinds;
    for (const content::SharedModel& model : make_props(recipes))
        kinds.push_back({model->materials[0].name, model, detail_scale});
    return kinds;
}

/// The map divided into plots that hold about one prop each where props are densest, which keeps them apart.
struct Plots {
    const content::Map& map;
    const content::Grid<Habitat>& habitats;
    ivec2 counts;

    dvec2 position_m(ivec2 plot, vec2 within) const {
        return (dvec2(plot) + dvec2(within)) / dvec2(counts) * map.terrain.size_m();
    }
    const Habitat& habitat(ivec2 plot) const {
        const ivec2 texel((vec2(plot) + 0.5f) / vec2(counts) * vec2(habitats.size));
        return habitats.clamped(texel.x, texel.y);
    }
    bool is_dry(float height_m) const { return !map.water || height_m > map.water->level_m; }

    /// The jitter stops sparse props from falling into rows.
    uint8_t weight(ivec2 plot, uint32_t seed) const {
        const int own = density(habitat(plot));
        if (own == 0 ||
            (own < 128 && Random(hash(seed + uint32_t(plot.y), uint32_t(plot.x))).below(128) >= uint32_t(own)))
            return 0;
        return is_dry(map.terrain.height_at(position_m(plot, vec2(0.5f)))) ? uint8_t(std::max(own, 128)) : 0;
    }

    content::Prop plant(ivec2 plot, Random& random) const {
        dvec2 xz = position_m(plot, 0.05f + 0.9f * random.in_square());
        float height_m = map.terrain.height_at(xz);
        if (!is_dry(height_m)) {
            xz = position_m(plot, vec2(0.5f));
            height_m = map.terrain.height_at(xz);
        }
        const Species species = choose_species(habitat(plot), random);
        const bool is_stone = species == Species::Rocks || species == Species::Boulder;
        const quat lean = is_stone ? quat(vec3(0, 1, 0), map.terrain.normal_at(xz))
                                   : glm::normalize(quat(1, 0.025f * random.in_cube()));
        const float maturity = is_stone ? random.between(0.45f, 1) : 0.8f + 0.2f * float(habitat(plot).woods) / 255;
        return {uint32_t(std::ranges::find(planted, species) - planted.begin()) * variants + random.below(variants),
                vec3(xz.x, height_m, xz.y), lean * yaw_rotation(random.angle()),
                maturity * random.between(species == Species::Pine ? 0.6f : 0.75f, 1.2f)};
    }
};

} // namespace

PropRecipe woodland_recipe(Species species, uint32_t variant) {
    constexpr std::array<vec3, variants> shades{{{1, 1, 1}, {1.25f, 1.08f, 0.95f}, {0.8f, 0.86f, 0.95f}}};
    const vec3 shade = has_leaves(species) ? shades[variant] : vec3(shades[variant].g);
    return {species, variant, false, natural_color(species) * shade};
}

void plant_woods(content::Map& map, const content::Grid<Habitat>& habitats, std::optional<size_t> count,
                 uint32_t seed) {
    const dvec2 size_m = map.terrain.size_m();
    double full_m2 = 0;
    for (const Habitat& habitat : habitats.values) full_m2 += density(habitat);
    full_m2 *= size_m.x * size_m.y / (255 * double(habitats.values.size()));
    const double natural = full_m2 / std::pow(tree_spacing_m * map.detail_scale, 2);
    const size_t total = count.value_or(size_t(std::min(natural, max_natural_count)));
    map.props.clear();
    if (total == 0 || full_m2 == 0) return;

    const double plot_m = std::sqrt(std::max(full_m2 / double(total), size_m.x * size_m.y / max_plots));
    const Plots plots{map, habitats, ivec2(glm::ceil(size_m / plot_m))};
    const auto weights = make_grid(plots.counts, [&](int x, int y) { return plots.weight({x, y}, seed); });
    std::vector<uint64_t> weight_before{0};
    for (int y = 0; y < weights.size.y; ++y)
        weight_before.push_back(
            std::reduce(&weights.at(0, y), &weights.at(0, y) + weights.size.x, weight_before.back()));
    if (weight_before.back() == 0) return;

    // Props sit at even steps of the running weight, so their number is exact and rows can be filled in parallel.
    map.prop_kinds = make_kinds(map.detail_scale);
    map.props.resize(total);
    parallel_for(size_t(weights.size.y), [&](size_t y) {
        Random random(hash(seed, uint32_t(y)));
        uint64_t running = weight_before[y];
        size_t next = running * total / weight_before.back();
        for (ivec2 plot(0, y); plot.x < weights.size.x; ++plot.x) {
            running += weights.at(plot.x, plot.y);
            while ((next + 1) * weight_before.back() <= running * total) map.props[next++] = plots.plant(plot, random);
        }
    });
}

} // namespace hg::procgen
