#include "api/c/call.h"

#include <highground/briefing.hpp>

using namespace hg;
using namespace hg::c;

namespace {

void set_sight_grid(Scene& scene, int team, const std::vector<uint8_t>& cells) {
    std::vector<Sight> sights(cells.size());
    std::ranges::transform(cells, sights.begin(), to_enum<Sight>);
    scene.set_sight_grid(team, sights);
}

} // namespace

hg_status hg_scene_bounds(hg_scene scene, hg_bounds* out) {
    return call_into(out, &Scene::bounds, scene);
}

hg_status hg_scene_limits(hg_scene scene, hg_limit* out, size_t capacity, size_t* total) {
    return call_into(ListOut{out, capacity, total}, &Scene::limits, scene);
}

hg_status hg_scene_set_daylight(hg_scene scene, const hg_daylight* light) {
    return call(&Scene::set_daylight, scene, light);
}

hg_status hg_scene_set_team_color(hg_scene scene, int32_t team, hg_color color) {
    return call(&Scene::set_team_color, scene, team, color);
}

hg_status hg_scene_add_model(hg_scene scene, hg_model model, const hg_model_options* options, hg_model_id* out) {
    return call_into(out, &Scene::add_model, scene, model, or_default(options));
}

hg_status hg_scene_set_surface_shader(hg_scene scene, const uint8_t* compiled, size_t count) {
    return call(&Scene::set_surface_shader, scene, many(compiled, count));
}

hg_status hg_scene_add_props(hg_scene scene, const hg_prop_desc* props, size_t count, hg_prop_id* out) {
    return call_into(EachOut{out, count}, &Scene::add_props, scene, many(props, count));
}

hg_status hg_scene_remove_props(hg_scene scene, const hg_prop_id* props, size_t count) {
    return call(&Scene::remove_props, scene, many(props, count));
}

hg_status hg_scene_find_props(hg_scene scene, hg_map_point centre, float radius_m, hg_prop_id* out, size_t capacity,
                              size_t* total) {
    return call_into(ListOut{out, capacity, total}, &Scene::find_props, scene, centre, radius_m);
}

hg_status hg_scene_topple_props(hg_scene scene, const hg_prop_id* props, size_t count, hg_map_point away_from,
                                double start_s) {
    return call(&Scene::topple_props, scene, many(props, count), away_from, start_s);
}

hg_status hg_scene_add_units(hg_scene scene, hg_model_id model, size_t count, float scale, hg_unit_id* out) {
    return call_into(EachOut{out, count}, &Scene::add_units, scene, model, count, scale);
}

hg_status hg_scene_remove_units(hg_scene scene, const hg_unit_id* units, size_t count) {
    return call(&Scene::remove_units, scene, many(units, count));
}

hg_status hg_scene_submit_tick(hg_scene scene, double time_s, const hg_unit_states* states) {
    return call(&Scene::submit_tick, scene, time_s, states);
}

hg_status hg_scene_set_joints(hg_scene scene, const hg_joint_setting* settings, size_t count) {
    return call(&Scene::set_joints, scene, many(settings, count));
}

hg_status hg_scene_attach_units(hg_scene scene, const hg_attachment* attachments, size_t count) {
    return call(&Scene::attach_units, scene, many(attachments, count));
}

hg_status hg_scene_joint_position(hg_scene scene, hg_unit_id unit, int32_t joint, hg_position* out) {
    return call_into(out, &Scene::joint_position, scene, unit, joint);
}

hg_status hg_scene_add_lamps(hg_scene scene, const hg_lamp_desc* lamps, size_t count, hg_lamp_id* out) {
    return call_into(EachOut{out, count}, &Scene::add_lamps, scene, many(lamps, count));
}

hg_status hg_scene_change_lamps(hg_scene scene, const hg_lamp_changes* changes) {
    return call(&Scene::change_lamps, scene, changes);
}

hg_status hg_scene_remove_lamps(hg_scene scene, const hg_lamp_id* lamps, size_t count) {
    return call(&Scene::remove_lamps, scene, many(lamps, count));
}

hg_status hg_scene_add_effect(hg_scene scene, hg_effect effect, hg_effect_id* out) {
    return call_into(out, &Scene::add_effect, scene, effect);
}

hg_status hg_scene_start_systems(hg_scene scene, const hg_system_desc* systems, size_t count, hg_system_id* out) {
    return call_into(EachOut{out, count}, &Scene::start_systems, scene, many(systems, count));
}

hg_status hg_scene_stop_systems(hg_scene scene, const hg_system_id* systems, size_t count, double time_s) {
    return call(&Scene::stop_systems, scene, many(systems, count), time_s);
}

hg_status hg_scene_remove_systems(hg_scene scene, const hg_system_id* systems, size_t count) {
    return call(&Scene::remove_systems, scene, many(systems, count));
}

hg_status hg_scene_set_fog(hg_scene scene, const hg_fog_desc* fog) {
    return call(&Scene::set_fog, scene, or_nothing(fog));
}

hg_status hg_scene_fog_cells(hg_scene scene, hg_size* out) {
    return call_into(out, &Scene::fog_cells, scene);
}

hg_status hg_scene_set_sight(hg_scene scene, hg_model_id model, const hg_model_sight* sight) {
    return call(&Scene::set_sight, scene, model, sight);
}

hg_status hg_scene_set_sight_grid(hg_scene scene, int32_t team, const uint8_t* cells, size_t count) {
    return call(set_sight_grid, scene, team, many(cells, count));
}

hg_status hg_brief_team(hg_scene scene, int32_t team) {
    return call(brief_team, scene, team);
}

hg_status hg_scene_set_allies(hg_scene scene, int32_t team, const int32_t* allies, size_t count) {
    return call(&Scene::set_allies, scene, team, many(allies, count));
}

hg_status hg_scene_sight_at(hg_scene scene, int32_t team, hg_map_point point, int32_t* out) {
    return call_into(out, &Scene::sight_at, scene, team, point);
}

hg_status hg_scene_set_symbols(hg_scene scene, hg_model_id model, const hg_symbols* symbols) {
    return call(&Scene::set_symbols, scene, model, symbols);
}

hg_status hg_scene_ground_height(hg_scene scene, hg_map_point point, float* out) {
    return call_into(out, &Scene::ground_height, scene, point);
}

hg_status hg_scene_cast_ray(hg_scene scene, const hg_ray* ray, hg_position* out, bool* found) {
    return call_into(MaybeOut{out, found}, &Scene::cast_ray, scene, ray);
}

hg_status hg_scene_raise_ground(hg_scene scene, const hg_brush* brush, float height_m) {
    return call(&Scene::raise_ground, scene, brush, height_m);
}

hg_status hg_scene_flatten_ground(hg_scene scene, const hg_brush* brush, float level_m) {
    return call(&Scene::flatten_ground, scene, brush, level_m);
}

hg_status hg_scene_paint_ground(hg_scene scene, const hg_brush* brush, size_t layer, float strength) {
    return call(&Scene::paint_ground, scene, brush, layer, strength);
}

hg_status hg_scene_set_ground_heights(hg_scene scene, const hg_height_patch* heights_m) {
    return call(&Scene::set_ground_heights, scene, heights_m);
}

hg_status hg_scene_set_ground_weights(hg_scene scene, size_t layer, const hg_weight_patch* weights) {
    return call(&Scene::set_ground_weights, scene, layer, weights);
}

hg_status hg_scene_add_decal_kind(hg_scene scene, const hg_decal_kind_desc* kind, hg_decal_kind_id* out) {
    return call_into(out, &Scene::add_decal_kind, scene, kind);
}

hg_status hg_scene_add_decals(hg_scene scene, const hg_decal_desc* decals, size_t count, hg_decal_id* out) {
    return call_into(EachOut{out, count}, &Scene::add_decals, scene, many(decals, count));
}

hg_status hg_scene_add_road(hg_scene scene, const hg_road_desc* road, hg_decal_id* out) {
    return call_into(out, &Scene::add_road, scene, road);
}

hg_status hg_scene_add_pad(hg_scene scene, const hg_pad_desc* pad, hg_decal_id* out) {
    return call_into(out, &Scene::add_pad, scene, pad);
}

hg_status hg_scene_remove_decals(hg_scene scene, const hg_decal_id* decals, size_t count) {
    return call(&Scene::remove_decals, scene, many(decals, count));
}

hg_status hg_scene_set_sea_wind(hg_scene scene, const hg_sea_wind* wind) {
    return call(&Scene::set_sea_wind, scene, wind);
}

hg_status hg_scene_water_heights(hg_scene scene, double time_s, const hg_map_point* points, size_t count, float* out) {
    return call_into(EachOut{out, count}, &Scene::water_heights, scene, time_s, many(points, count));
}

hg_status hg_scene_sail(hg_scene scene, double time_s, const hg_ship* ships, size_t count) {
    return call(&Scene::sail, scene, time_s, many(ships, count));
}

hg_status hg_scene_add_pond(hg_scene scene, const hg_pond_desc* pond, hg_pond_id* out) {
    return call_into(out, &Scene::add_pond, scene, pond);
}

hg_status hg_scene_remove_pond(hg_scene scene, hg_pond_id pond) {
    return call(&Scene::remove_pond, scene, pond);
}
