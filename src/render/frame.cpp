// The order of the passes: the only place where features meet.
#include "render/frame.h"

#include "core/profile.h"
#include "render/common/fog_team.h"
#include "render/effects/effects.h"
#include "render/game/game_look.h"
#include "render/geometry/blended.h"
#include "render/geometry/retrace.h"
#include "render/inspect/inspect.h"
#include "render/lights/clusters.h"
#include "render/occlusion/ssao.h"
#include "render/picking/picking.h"
#include "render/post/bloom.h"
#include "render/post/layer.h"
#include "render/symbols/symbols.h"
#include "render/warm_up.h"

namespace hg::render {
namespace {

constexpr double wind_period_s = 16;

/// The scene as the shot's team knows it.
glsl::Tables add_tables(Graph& graph, world::World& world, const Shot& shot, FrameStats& stats) {
    const glsl::Tables tables = world.upload(shot.time_s);
    if (!world.fog) return tables;
    stats.waiting_edits = uint32_t(world.fog->edits().size());
    add_sight(graph, world, tables);
    const std::optional<int> team = fog_team(world, shot);
    return team ? add_hiding(graph, world, tables, *team) : tables;
}

Geometry describe_geometry(const world::World& world, const glsl::Tables& tables, const Shot& shot,
                           const glsl::View& view, const ClusterBudget& budget) {
    return {
        .tables = tables,
        .flags_in_use = world.models.flags_in_use(),
        .has_joints = world.models.has_joints(),
        .cluster_capacity = budget.capacity(world.props.cluster_count() + world.units.cluster_count()),
        .wind = wind_sway(world.daylight.weather),
        .wind_phase = 2 * pi * float(glm::fract(shot.time_s / wind_period_s)),
        .settings = shot.settings,
        .main_view = view,
        .posed_joint_capacity = posed_joint_capacity(world.units.joint_count()),
        .own_shaders = world.own_shaders,
    };
}

std::optional<Sea> add_sea(const world::World& world, const Settings& settings, std::optional<Water>& water) {
    if (water) return Sea{.level_m = water->level_m(), .surface = water->add_surface()};
    if (shows_game_water(world, settings)) return Sea{.level_m = world.map->water->level_m};
    if (!world.opaque_sea_material || !settings.water) return {};
    return Sea{world.map->water->level_m, world.opaque_sea_material, world.map->water->opaque_repeat_m};
}

/// The mirror has no true near plane, which occlusion culling needs.
SceneImages add_mirror(Graph& graph, Geometry geometry, const std::optional<glsl::View>& view,
                       const TerrainDraw& terrain, const Lighting& lighting) {
    if (!view || !geometry.settings.reflections) return {};
    geometry.settings.occlusion = false;
    return add_opaque_scene(graph, geometry, "mirror", *view, terrain, lighting, {.writes_depth = true}).images;
}

ImageId add_bare_ground(Graph& graph, world::World& world, SceneCaches& caches, Geometry geometry,
                        const glsl::View& view, const Lighting& lighting, FrameStats& stats) {
    geometry.tables.unit_count = 0;
    geometry.wind = vec2(0);
    const TerrainDraw terrain = caches.terrain.add(graph, world, view, geometry.settings, true, stats);
    return add_opaque_scene(graph, geometry, "minimap", view, terrain, lighting, {}).images.color;
}

bool is_on(std::optional<bool> effect, const world::World& world, const Settings& settings) {
    return effect.value_or(!world.daylight.plain && !game_look(world, settings));
}

ImageId add_post(Graph& graph, const world::World& world, SceneCaches& caches, const FrameRequest& request,
                 ImageId color, const Shades& shades) {
    const Settings& settings = request.shot.settings;
    const ImageId bloom = is_on(settings.bloom, world, settings) ? add_bloom(graph, color) : ImageId();
    return add_composite(graph, color,
                         {world.daylight, caches.grade, bloom, is_on(settings.dither, world, settings),
                          request.part.offset, !game_look(world, settings), bloom ? Shades() : shades});
}

} // namespace

Rect with_margin(Rect part, const world::World& world, const Shot& shot) {
    const Viewpoint viewpoint(shot.camera, {shot.size.width, shot.size.height});
    const int margin_px = (shot.settings.water && sees_water(world, viewpoint) ? water_reach_px(viewpoint) : 0) +
                          (is_on(shot.settings.ssao, world, shot.settings) ? ssao_reach_px : 0) +
                          (is_on(shot.settings.bloom, world, shot.settings) ? bloom_reach_px : 0) +
                          (shows_overlays(shot) ? overlay_reach_px : 0);
    if (margin_px == 0) return part;
    const ivec2 first = glm::max(part.offset - margin_px, 0) / bloom_grid_px * bloom_grid_px;
    return {first, glm::min(part.end() + margin_px, ivec2(shot.size.width, shot.size.height)) - first};
}

ImageId add_frame(Graph& graph, world::World& world, SceneCaches& caches, ViewHistory& history,
                  const FrameRequest& request) {
    HG_ZONE("add passes");
    const Shot& shot = request.shot;
    const Settings& settings = shot.settings;
    const Viewpoint viewpoint(shot.camera, {shot.size.width, shot.size.height});
    const glsl::UiParams ui = history.ui.prepare(graph.device(), shot, request.part, request.layer, *request.stats);
    const float coarsening = history.cluster_budget->coarsening();
    const glsl::View view = viewpoint.view(request.part, settings.lod_error_px * coarsening + 0.05f * (coarsening - 1));
    const glsl::Tables tables = add_tables(graph, world, shot, *request.stats);
    const SymbolsRequest symbols{tables, viewpoint, request.part, request.layer, settings};
    const Geometry geometry =
        describe_geometry(world, add_dwindling(graph, world.roles, symbols), shot, view, *history.cluster_budget);
    if (std::exchange(caches.warm_variant, geometry.variant(4)) != geometry.variant(4))
        warm_up(graph.device(), geometry);
    Counters counters(graph);

    std::optional<Water> water;
    if (settings.water && !game_look(world, settings) && sees_water(world, viewpoint))
        water.emplace(graph, world, caches.water, history.shore, shot, viewpoint, view, request.is_still);

    TerrainDraw terrain;
    if (settings.terrain) terrain = caches.terrain.add(graph, world, view, settings, request.is_still, *request.stats);

    Lighting lighting = game_look(world, settings) ? light_as_game(graph, world, view, settings)
                                                   : caches.sky.add(graph, world, viewpoint, shot.time_s);
    if (const auto team = fog_team(world, shot)) history.fog.add(graph, world, *team, shot, view, lighting);
    const BufferId lamp_counts = settings.lamps ? add_lamps(graph, world, tables, viewpoint, lighting) : BufferId();
    if (settings.shadows && casts_shadows(lighting.values.sky)) {
        const vec3 sun = caches.shadow_sun.follow(lighting.values.sky.toward_sun, request.is_still);
        if (settings.terrain) caches.horizon.add(graph, world.heights, sun, view, lighting);
        DepthDrawer casters(graph, geometry, settings.shadow_size);
        const DrawDepth draw = [&](const DepthView& depth_view) {
            counters.note_shadow_view(casters.draw(depth_view));
        };
        const ShadowVolumes volumes = fit_shadow_volumes(world, viewpoint, shot.camera.shadow_distance_m);
        history.shadows.add(graph, {world, volumes, view, sun, settings, geometry.tables.unit_count > 0, draw},
                            lighting);
    }

    const SceneImages mirror =
        add_mirror(graph, geometry, water ? water->mirror_view(request.part) : std::nullopt, terrain, lighting);
    ShadingOptions shading{
        .sea = add_sea(world, settings, water),
        .writes_depth = request.layer == Layer::Height || request.layer == Layer::Depth || shows_effects(world, shot) ||
                        shows_overlays(shot) || request.hooks || graph.captures_outputs(),
        .writes_attributes =
            request.layer == Layer::Class || request.layer == Layer::Normal || graph.captures_outputs(),
    };
    if (is_on(settings.ssao, world, settings)) {
        shading.find_occlusion = [&](const SceneImages& images) {
            return add_ssao(graph, view, images.depth, world.map->detail_scale, settings.ssao_samples);
        };
    }
    const OpaqueScene opaque = add_opaque_scene(graph, geometry, "main", view, terrain, lighting, shading);

    SceneImages scene = opaque.images;
    if (water) scene.color = water->add_color(lighting, scene, mirror);
    if (shows_game_water(world, settings)) scene.color = add_game_water(graph, view, lighting, scene);
    scene.color = add_blended(graph, geometry, opaque, lighting, shading.sea, scene.color);
    add_effects(graph, world, {shot, tables, view, lighting, caches.particle_budget, request.stats}, scene);
    counters.note_main_view(opaque);
    add_frame_pictures(graph, view, lighting, terrain, request.stats->resident_pages, scene);
    if (request.hooks) request.hooks->after_scene(graph, viewpoint, view, scene);

    // The shades can stand in for a colour that only their resolve has written.
    const bool is_bare = scene.color.index == opaque.images.color.index && graph.write_count(scene.color) == 1;
    const ImageId picture = request.layer == Layer::Color ? add_post(graph, world, caches, request, scene.color,
                                                                     is_bare ? opaque.shades : Shades())
                                                          : add_layer(graph, request.layer, view, scene);
    if (request.layer == Layer::Color) {
        const auto stamp = [&](const StampRequest& wanted) { return add_stamps(graph, geometry, opaque, wanted); };
        const ImageId waves = shading.sea ? shading.sea->surface : ImageId();
        history.overlays.add(graph, world, {shot, tables, view, lighting, scene.depth, waves, stamp}, picture);
    }
    const DrawnIcons icons = add_symbols(graph, world.roles, symbols, picture);
    if (request.picks) {
        const auto trace = [&](const glsl::View& window) { return add_nearest_hits(graph, geometry, window, terrain); };
        add_picks(graph, world, {shot, tables, viewpoint, view.error_px, icons, trace}, *request.picks);
    }
    if (shot.minimap && request.layer == Layer::Color) {
        const DrawGround draw = [&](const glsl::View& above, const Lighting& light) {
            return add_bare_ground(graph, world, caches, geometry, above, light, *request.stats);
        };
        history.minimap.add(graph, world, {shot, request.part, tables, lighting, draw, *request.stats}, picture);
    }
    add_ui(graph, ui, picture);
    read_back_lamp_counts(graph, lamp_counts, request.stats);
    counters.read_back(geometry.cluster_capacity, request.stats, history.cluster_budget);
    return picture;
}

} // namespace hg::render
