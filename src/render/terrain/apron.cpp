#include "render/terrain/apron.h"

#include "world/fixed_point.h"

#include <algorithm>

namespace hg::render {

glsl::Apron describe_apron(const world::World& world) {
    if (world.daylight.plain || world.map->void_below_m) return {};
    const dvec2 size_m = world.heights.field().size_m();
    const auto side_m = float(std::min(size_m.x, size_m.y));
    const float low_m = world.heights.tree().root().low_m,
                shore_m = world.map->water ? world.map->water->level_m : low_m;
    return {.kind = world.map->water ? glsl::apron_in_sea : glsl::apron_in_mist,
            .shore_m = shore_m,
            .foot_m = std::min(low_m, shore_m - (world.map->water ? 0.012f : 0.03f) * side_m)};
}

void add_apron(PatchSelection& selection, const world::World& world, const glsl::View& view) {
    constexpr int across = glsl::apron_grid / glsl::patch_quads, rings = glsl::apron_quads / glsl::patch_quads;
    const glsl::Apron apron = describe_apron(world);
    if (apron.kind == glsl::no_apron) return;
    const dvec3 origin_m = world::from_fixed(view.origin);
    const dvec2 patch_m = world.heights.field().size_m() / double(across);
    const float high_m = world.heights.tree().root().high_m;
    const vec3 half_m = vec3(patch_m.x, high_m - apron.foot_m, patch_m.y) / 2.0f;

    const PageKey root{world.heights.tree().root_level()};
    const auto page = uint32_t(std::ranges::find(selection.pages, root) - selection.pages.begin());
    for (ivec2 at(-rings); at.y < across + rings; ++at.y)
        for (at.x = -rings; at.x < across + rings; ++at.x) {
            if (at == glm::clamp(at, 0, across - 1)) continue;
            const vec3 centre = vec3(dvec3(at.x * patch_m.x, apron.foot_m, at.y * patch_m.y) - origin_m) + half_m;
            const auto excludes = [&](vec4 plane) {
                return glm::dot(plane, vec4(centre, 1)) + glm::dot(glm::abs(vec3(plane)), half_m) < 0;
            };
            if (std::ranges::any_of(view.planes, excludes)) continue;
            if (page == selection.pages.size()) selection.pages.push_back(root);
            selection.patches.push_back({.corner = at * glsl::patch_quads});
            selection.page_of_patch.push_back(page);
        }
}

} // namespace hg::render
