#include "content/cook/cook.h"

#include "content/cook/cache.h"
#include "content/cook/clusters.h"
#include "content/cook/motion.h"
#include "content/cook/validate.h"
#include "content/pose.h"
#include "core/profile.h"

#include <algorithm>

namespace hg::content {
namespace {

size_t triangle_count(const Level& level) {
    size_t count = 0;
    for (const Mesh& mesh : level.meshes) count += mesh.indices.size() / 3;
    return count;
}

bool brings_all_levels(const Model& model) {
    return level_budgets(triangle_count(model.levels.back())).empty();
}

/// A small model that brings all its levels cooks in about the time that hashing its pictures takes.
bool is_worth_caching(const Model& model) {
    constexpr size_t many_triangles = 10'000;
    return !brings_all_levels(model) || triangle_count(model.levels[0]) > many_triangles;
}

/// A splat is drawn as a spheroid, and from a slant a box covers more than that. The areas from above and from the side
/// give a little to the view between: a tank lacks 4.4% there without this.
float splat_compromise(const Coverage& coverage) {
    constexpr float most_change = 0.02f; // Those two views must stay well within the 5% that levels keep to.
    const float spheroid = std::sqrt((coverage.above * coverage.above + coverage.side * coverage.side) / 2);
    return spheroid > 0 ? std::clamp(std::sqrt(coverage.oblique / spheroid), 1 - most_change, 1 + most_change) : 1;
}

CookedModel cook(const Model& model) {
    const std::vector<mat4> rest_from_mesh = model_from_meshes(model, rest_pose(model));
    const bool measures_levels =
        !brings_all_levels(model) ||
        std::ranges::any_of(std::span(model.levels).subspan(1), [](const Level& level) { return !level.error; });
    const Portrait full(posed(make_soup(model.levels[0]), rest_from_mesh), model.materials, measures_levels);

    CookedModel cooked;
    for (const SoupLevel& level : make_levels(model, full, rest_from_mesh)) {
        append_level(cooked, level, model.materials, rest_from_mesh);
    }
    const float compromise = splat_compromise(full.coverage);
    cooked.splat = {.albedo = full.mean_look.albedo,
                    .team_albedo = full.mean_look.team,
                    .glow = full.mean_look.glow,
                    .area_above = compromise * full.coverage.above,
                    .area_side = compromise * full.coverage.side};
    cooked.rest_bounds = full.bounds;
    bake_motion(cooked, model);
    return cooked;
}

} // namespace

std::shared_ptr<const CookedModel> cook_model(const Model& model, const std::filesystem::path& cache) {
    HG_ZONE("cook a model");
    validate(model);
    if (cache.empty() || !is_worth_caching(model)) return std::make_shared<const CookedModel>(cook(model));

    const std::filesystem::path file = cache / cache_name(model);
    std::optional<CookedModel> cooked = load_cooked(file);
    if (!cooked) {
        cooked = cook(model);
        store_cooked(file, *cooked);
    }
    return std::make_shared<const CookedModel>(std::move(*cooked));
}

} // namespace hg::content
