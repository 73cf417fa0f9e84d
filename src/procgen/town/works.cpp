#include "procgen/town/works.h"

#include "core/color.h"
#include "procgen/field.h"
#include "procgen/town/land.h"

#include <algorithm>
#include <utility>

namespace hg::procgen::town {
namespace {

constexpr float soil_repeat_m = 14, track_repeat_m = 38, child_stature = 0.64f;

/// Calls `visit` for points all over the plot, closer together than the texels of uses.
template <typename Visit> void for_each_point(const Plot& plot, const Visit& visit) {
    const ivec2 steps = ivec2(plot.size_m / 0.7f) + 1;
    const vec2 corner = plot.at(-plot.size_m / 2.0f), step = plot.size_m / vec2(steps);
    const vec2 across = (plot.at({1, 0}) - plot.centre_m) * step.x, along = (plot.at({0, 1}) - plot.centre_m) * step.y;
    for (int y = 0; y <= steps.y; ++y)
        for (int x = 0; x <= steps.x; ++x) visit(corner + across * float(x) + along * float(y));
}

} // namespace

Works::Works(Town& site, const Plan& layout, uint32_t town_seed)
    : town(site), plan(layout), random(town_seed), seed(town_seed), uses_(ivec2(map_side_m)),
      wild_props_(std::exchange(site.map.props, {})) {
    town.map.decal_kinds = paint_surfaces();
}

void Works::claim(const Plot& plot, Use use) {
    for_each_point(plot, [&](vec2 point) {
        const ivec2 texel = glm::clamp(ivec2(point), ivec2(0), uses_.size - 1);
        uses_.at(texel.x, texel.y) = std::max(use_at(point), use);
    });
}

void Works::fell(const Plot& plot) {
    const Quad ground{plot.corners()};
    std::erase_if(wild_props_, [&](const content::Prop& prop) {
        const vec2 point_m(prop.foot_m());
        return glm::distance(point_m, plot.centre_m) < glm::length(plot.size_m) && holds(ground, {point_m});
    });
}

Use Works::use_of(const Plot& plot) const {
    Use highest = Use::Wild;
    for_each_point(plot, [&](vec2 point) { highest = std::max(highest, use_at(point)); });
    return highest;
}

void Works::put(uint32_t design, vec2 point_m, float yaw, float scale, std::optional<float> level_m) {
    const Plot plot{point_m, town.catalogue[design].size_m * scale, yaw};
    const bool is_built = is_building(town.catalogue.kind_of(design));
    const float ground_m = height_m(plot.at({0, is_built ? plot.size_m.y / 2 : 0}));
    town.placements.push_back({design, {point_m.x, level_m.value_or(ground_m), point_m.y}, yaw, scale});
    claim(plot, Use::Taken);
    if (is_built) lay(Cover::Stain, {point_m, plot.size_m + 4.4f, yaw}, 0x302A22, 2.6f, 0.62f);
}

bool Works::try_put(uint32_t design, vec2 point_m, float yaw) {
    if (use_of({point_m, town.catalogue[design].size_m + 1.0f, yaw}) == Use::Taken) return false;
    put(design, point_m, yaw);
    return true;
}

void Works::gather(vec2 point_m, float level_m) {
    const float start = random.angle();
    const uint32_t count = std::array{0u, 2u, 2u, 3u}[random.below(4)];
    for (uint32_t i = 0; i < count; ++i) {
        const vec2 out = direction(start + 2 * pi * float(i) / float(count));
        const float stature = i == 2 && random.chance(0.6f) ? child_stature : random.around(1, 0.06f);
        put(any(Kind::Idler), point_m + 0.9f * out, yaw_of(-out), stature * people_scale, level_m);
    }
}

void Works::add_route(Kind kind, int count, const Quad& way, bool is_reversed) {
    town.routes.push_back({kind, count, {way.corners.begin(), way.corners.end()}});
    if (is_reversed) std::ranges::reverse(town.routes.back().corners_m);
}

void Works::plant(Species species, vec2 point_m, float scale) {
    town::plant(town.map, species, point_m, scale, random);
    if (species == Species::Broadleaf && use_at(point_m) == Use::Taken)
        lay(Cover::Stain, {point_m, vec2(4.5f * scale)}, 0x342C20, 1.2f * scale, 0.9f);
}

void Works::lay(Cover cover, const Plot& plot, uint32_t color, float feather_m, float opacity, float shear_m) {
    const vec2 half = plot.size_m / 2.0f, corner = plot.at(-half - vec2(shear_m / 2, 0));
    content::Decal decal{.kind = uint32_t(cover),
                         .corner_m = corner,
                         .u_axis_m = plot.at({plot.size_m.x, 0}) - plot.centre_m,
                         .v_axis_m = plot.at({shear_m, plot.size_m.y}) - plot.centre_m,
                         .tint = {hex_color(color), opacity},
                         .feather = glm::min(feather_m / plot.size_m, 0.5f)};
    if (const std::optional<Stuff> stuff = stuff_of(cover)) {
        decal.tint *= material_of(*stuff).albedo_factor;
        decal.repeats = plot.size_m / repeat_m(*stuff);
    } else {
        decal.tint *= vec4(2, 2, 2, 1);
        decal.repeats = cover == Cover::Track ? vec2(1, plot.size_m.y / track_repeat_m) : plot.size_m / soil_repeat_m;
    }
    town.map.decals.push_back(decal);
}

void Works::finish() {
    content::Map& map = town.map;
    std::ranges::stable_sort(map.decals, {}, &content::Decal::kind);

    const ivec2 size = map.grit.size;
    const auto is_wild = [&](int x, int y) {
        return float(use_at((vec2(x, y) + 0.5f) / vec2(size) * map_side_m) == Use::Wild);
    };
    const Field wild = blur(make_grid(size, is_wild), 2, Edge::Clamp);
    for (const content::Prop& prop : wild_props_)
        if (sample_spanning(wild, vec2(prop.foot_m()) / map_side_m) > 0.85f) map.props.push_back(prop);

    // What was cleared is meadow, down to the tide line.
    for_each_texel(size, [&](int x, int y) {
        if (wild.at(x, y) > 0.999f || map.terrain.heights_m.at(x, y) < 1) return;
        for (content::Layer& layer : map.layers)
            if (!is_grass(layer)) layer.weights.at(x, y) = uint8_t(float(layer.weights.at(x, y)) * wild.at(x, y));
    });
}

Town make_town(uint32_t seed) {
    const Plan plan = make_plan(seed);
    Town town{.map = make_land(plan, seed), .catalogue = Catalogue(plan.shore)};
    Works works(town, plan, seed);
    for (const auto build : {build_quarters, build_waterfront, build_countryside}) {
        works.random = Random(seed);
        build(works);
    }
    works.finish();
    face_cliffs(town.map, Noise(seed));
    return town;
}

} // namespace hg::procgen::town
