#include "world/world.h"

#include "content/cook/cook.h"
#include "core/color.h"
#include "core/jobs.h"
#include "core/profile.h"
#include "world/prop_precision.h"

namespace hg::world {
namespace {

// The first eight are Okabe and Ito's palette for colour blindness. Each later one is the colour that lies farthest
// from all before it, in CIELAB, for the worst of normal, protan, deutan and tritan vision.
constexpr std::array<uint32_t, max_teams> team_palette{
    0x0072B2, 0xD55E00, 0xF0E442, 0x009E73, 0xCC79A7, 0x56B4E9, 0xE69F00, 0xF2F2F2, 0x8800FF, 0x663311, 0x443355,
    0xAAFF88, 0x1122AA, 0x88BB66, 0xBB55FF, 0x33EEAA, 0x114433, 0xAA5544, 0x661177, 0x556666, 0xBBCCEE, 0x885588,
    0xDD00BB, 0xDDAABB, 0xAA3300, 0xEE7788, 0x77DD55, 0x9999FF, 0x999933, 0x5544DD, 0x662299, 0x7777DD};

} // namespace

World::World(gpu::Device& owner, std::shared_ptr<const content::Map> source, size_t model_texture_budget_bytes)
    : device(owner), map(std::move(source)), textures(device), heights(device, map->terrain),
      layers(device, textures, *map), decals(textures, *map), sea(textures, *map, heights.field()),
      models(device, model_texture_budget_bytes), props(models, map->detail_scale), units(device) {
    for (const uint32_t rgb : team_palette) team_colors.add({hex_color(rgb), 1});
    if (map->water && map->water->opaque) opaque_sea_material = models.add_material(*map->water->opaque);
    add_map_props();
}

void World::add_map_props() {
    std::vector<content::SharedModel> distinct;
    for (const content::PropKind& kind : map->prop_kinds) {
        model_of_prop_kind.push_back(uint32_t(std::ranges::find(distinct, kind.model) - distinct.begin()));
        if (kind.model && model_of_prop_kind.back() == distinct.size()) distinct.push_back(kind.model);
    }
    std::vector<std::shared_ptr<const content::CookedModel>> cooked(distinct.size());
    parallel_for(distinct.size(), [&](size_t i) { cooked[i] = content::cook_model(*distinct[i]); });
    for (size_t i = 0; i < distinct.size(); ++i) models.add(*distinct[i], *cooked[i]);

    std::vector<Prop> placed;
    placed.reserve(map->props.size());
    for (const content::Prop& prop : map->props) {
        const content::PropKind& kind = map->prop_kinds[prop.kind];
        if (kind.model && map->terrain.contains(prop.foot_m()))
            placed.push_back(to_prop(prop, model_of_prop_kind[prop.kind], kind.scale));
    }
    props.add(placed);
}

glsl::Tables World::upload(double time_s) {
    HG_ZONE("upload");
    if (fog) fog->apply_seen_edits();
    glsl::Tables tables{.team_colors = team_colors.upload(device)};
    models.upload(device, tables);
    falling_props.advance(time_s);
    props.upload(device, tables);
    units.upload(time_s, tables);
    return tables;
}

void World::sculpt(const Box& region_m, const std::function<float(dvec2, float)>& change) {
    const std::vector<PropId> standing = props.find(heights.reach_of(region_m));

    // Heights are rounded as props are, and not their differences, so that the errors of many edits do not add up.
    const float step_m = std::ldexp(1.0f / glsl::fixed_per_metre, prop_position_shift(map->detail_scale));
    const auto ground_under = [&](PropId prop) {
        const dvec3 foot = props.position(prop);
        return std::round(heights.field().height_at({foot.x, foot.z}) / step_m) * step_m;
    };
    std::vector<float> before_m(standing.size());
    std::ranges::transform(standing, before_m.begin(), ground_under);

    heights.edit(region_m, change);
    for (size_t i = 0; i < standing.size(); ++i) {
        if (const float rise_m = ground_under(standing[i]) - before_m[i]; rise_m != 0) props.lift(standing[i], rise_m);
    }
}

} // namespace hg::world
