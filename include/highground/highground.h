// The C API. Link highground::c. hg_OBJECT_VERB does what the C++ member VERB does, whose header gives the contract.
//
// - Every call returns a status. One that fails has written no result, and hg_error_message says why.
// - A pointer must not be null unless it is marked HG_OPTIONAL or its count is zero. Text is UTF-8.
// - Results come last. A list fills `out` up to `capacity`, and `total` gets its whole length. Where there may be no
//   result, `found` tells. An `out` beside a `count` gets that many.
#pragma once

#include <highground/c_types.h>
#include <highground/export.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HG_OPTIONAL

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.
typedef enum hg_status {
    HG_OK,
    HG_BAD_INPUT, ///< A bad file or argument, or the id of something that has left its scene. Nothing has changed.
    HG_NULL_POINTER,
    HG_STALE_HANDLE,  ///< The object was destroyed, was never made, or is of another kind.
    HG_OUT_OF_MEMORY, ///< After this and the next, destroy the renderer with its scenes and views, and make new ones.
    HG_DEVICE_LOST,
} hg_status;
// NOLINTEND(modernize-use-using, readability-identifier-naming)

/// Of this thread's latest failed call. It lasts until the next fails.
HG_API const char* hg_error_message(void);
HG_API const char* hg_version(void);

/// Takes any object's id, in any order: what one object needs of another stays until both are gone.
HG_API hg_status hg_destroy(uint64_t id);

// Renderers, views and settings

HG_API hg_status hg_renderer_create(HG_OPTIONAL const hg_renderer_desc* desc, hg_renderer* out);

/// It lasts as long as the renderer.
HG_API hg_status hg_renderer_device_name(hg_renderer renderer, const char** out);

HG_API hg_status hg_renderer_is_software(hg_renderer renderer, bool* out);
HG_API hg_status hg_renderer_create_scene(hg_renderer renderer, hg_map map, hg_scene* out);
HG_API hg_status hg_renderer_create_view(hg_renderer renderer, HG_OPTIONAL const hg_view_desc* desc, hg_view* out);
HG_API hg_status hg_renderer_render_still(hg_renderer renderer, hg_scene scene, const hg_shot* shot, int32_t layer,
                                          hg_picture* out);
HG_API hg_status hg_view_render(hg_view view, hg_scene scene, const hg_shot* shot, hg_size window_size);
HG_API hg_status hg_view_render_canvas(hg_view view, hg_canvas canvas, hg_size size);
HG_API hg_status hg_view_wait(hg_view view);
HG_API hg_status hg_view_read_picture(hg_view view, hg_picture* out);
HG_API hg_status hg_view_sprite(hg_view view, hg_sprite* out);
HG_API hg_status hg_view_stats(hg_view view, hg_frame_stats* out);
HG_API hg_status hg_view_pick(hg_view view, const hg_pick_query* query);

/// The oldest answer that has not been taken.
HG_API hg_status hg_view_take_pick(hg_view view, hg_pick* out, bool* found);

HG_API hg_status hg_settings_create(hg_settings* out);
HG_API hg_status hg_settings_set(hg_settings settings, const char* key, const char* value);

// Cameras

HG_API hg_status hg_camera_orbit(hg_position target, double distance_m, float heading, float pitch, hg_camera* out);
HG_API hg_status hg_camera_overview(const hg_bounds* bounds, hg_size picture, hg_camera* out);
HG_API hg_status hg_camera_top(const hg_bounds* bounds, hg_camera* out);
HG_API hg_status hg_camera_ray(const hg_camera* camera, hg_vec2 pixel, hg_size picture, hg_ray* out);
HG_API hg_status hg_camera_project(const hg_camera* camera, hg_position position, hg_size picture, hg_vec2* out,
                                   bool* found);
HG_API hg_status hg_minimap_point_at(const hg_minimap* minimap, hg_vec2 pixel, const hg_bounds* map, hg_map_point* out,
                                     bool* found);
HG_API hg_status hg_minimap_pixel_of(const hg_minimap* minimap, hg_map_point point, const hg_bounds* map, hg_vec2* out);

/// It keeps the scene alive.
HG_API hg_status hg_camera_controller_create(hg_scene scene, hg_size picture, hg_camera_controller* out);

HG_API hg_status hg_camera_controller_set_picture_size(hg_camera_controller controller, hg_size picture);
HG_API hg_status hg_camera_controller_jump_to(hg_camera_controller controller, const hg_camera* camera);
HG_API hg_status hg_camera_controller_look_at(hg_camera_controller controller, hg_map_point point);
HG_API hg_status hg_camera_controller_zoom(hg_camera_controller controller, hg_vec2 pixel, float factor);
HG_API hg_status hg_camera_controller_grab(hg_camera_controller controller, hg_vec2 pixel);
HG_API hg_status hg_camera_controller_drag(hg_camera_controller controller, hg_vec2 pixel);
HG_API hg_status hg_camera_controller_turn(hg_camera_controller controller, float heading, float pitch);
HG_API hg_status hg_camera_controller_steer(hg_camera_controller controller, hg_steering steering);
HG_API hg_status hg_camera_controller_update(hg_camera_controller controller, double elapsed_s);
HG_API hg_status hg_camera_controller_camera(hg_camera_controller controller, hg_camera* out);
HG_API hg_status hg_camera_controller_is_moving(hg_camera_controller controller, bool* out);

// Pictures, maps, models and effects from memory

/// `count` is four bytes for each pixel.
HG_API hg_status hg_picture_create(hg_size size, const uint8_t* rgba, size_t count, hg_picture* out);

/// They last as long as the picture.
HG_API hg_status hg_picture_pixels(hg_picture picture, hg_pixels* out);

HG_API hg_status hg_color_lut_create(int32_t size, const hg_vec3* values, size_t count, hg_color_lut* out);
HG_API hg_status hg_map_create(const hg_map_desc* desc, hg_map* out);
HG_API hg_status hg_map_bounds(hg_map map, hg_bounds* out);
HG_API hg_status hg_map_detail_scale(hg_map map, float* out);
HG_API hg_status hg_map_water_level(hg_map map, float* out, bool* found);
HG_API hg_status hg_map_markers(hg_map map, hg_marker* out, size_t capacity, size_t* total);
HG_API hg_status hg_map_ground_height(hg_map map, hg_map_point point, float* out);
HG_API hg_status hg_model_create(const hg_model_desc* desc, hg_model* out);
HG_API hg_status hg_model_bounds(hg_model model, hg_bounds* out);
HG_API hg_status hg_model_joint(hg_model model, const char* name, int32_t* out);
HG_API hg_status hg_model_clip(hg_model model, const char* name, int32_t* out);
HG_API hg_status hg_model_turrets(hg_model model, hg_turret* out, size_t capacity, size_t* total);
HG_API hg_status hg_model_clip_duration(hg_model model, const char* name, float* out);
HG_API hg_status hg_effect_create(const hg_effect_desc* desc, hg_effect* out);
HG_API hg_status hg_flipbook_create(const hg_flipbook_desc* desc, hg_flipbook* out);

// Files and generated art. A library that was built without the importers lacks these

HG_API hg_status hg_load_map(const char* path, HG_OPTIONAL const hg_import_options* options, hg_map* out);
HG_API hg_status hg_load_model(const char* path, HG_OPTIONAL const hg_import_options* options, hg_model* out);
HG_API hg_status hg_load_effect(const char* path, HG_OPTIONAL const hg_import_options* options, hg_effect* out);
HG_API hg_status hg_load_picture(const char* path, HG_OPTIONAL const hg_import_options* options, hg_picture* out);
HG_API hg_status hg_load_color_lut(const char* path, HG_OPTIONAL const hg_import_options* options, hg_color_lut* out);
HG_API hg_status hg_load_font(const char* path, int32_t index, hg_font* out);
HG_API hg_status hg_save_picture(hg_picture picture, const char* path, int32_t layer);
HG_API hg_status hg_built_in_effect(const char* name, hg_effect* out);
HG_API hg_status hg_built_in_flipbook(const char* name, hg_flipbook* out);
HG_API hg_status hg_built_in_map(const char* name, uint32_t seed, hg_map* out);
HG_API hg_status hg_built_in_model(const char* name, hg_model* out);
HG_API hg_status hg_built_in_portrait(hg_model model, int32_t side_px, hg_color team_color, hg_picture* out);
HG_API hg_status hg_built_in_font(hg_font* out);
HG_API hg_status hg_built_in_skin(float scale, hg_skin* out);

// Scenes

HG_API hg_status hg_scene_bounds(hg_scene scene, hg_bounds* out);
HG_API hg_status hg_scene_limits(hg_scene scene, hg_limit* out, size_t capacity, size_t* total);
HG_API hg_status hg_scene_set_daylight(hg_scene scene, const hg_daylight* light);
HG_API hg_status hg_scene_set_team_color(hg_scene scene, int32_t team, hg_color color);
HG_API hg_status hg_scene_add_model(hg_scene scene, hg_model model, HG_OPTIONAL const hg_model_options* options,
                                    hg_model_id* out);
HG_API hg_status hg_scene_set_surface_shader(hg_scene scene, const uint8_t* compiled, size_t count);
HG_API hg_status hg_scene_add_props(hg_scene scene, const hg_prop_desc* props, size_t count, hg_prop_id* out);
HG_API hg_status hg_scene_remove_props(hg_scene scene, const hg_prop_id* props, size_t count);
HG_API hg_status hg_scene_find_props(hg_scene scene, hg_map_point centre, float radius_m, hg_prop_id* out,
                                     size_t capacity, size_t* total);
HG_API hg_status hg_scene_topple_props(hg_scene scene, const hg_prop_id* props, size_t count, hg_map_point away_from,
                                       double start_s);
HG_API hg_status hg_scene_add_units(hg_scene scene, hg_model_id model, size_t count, float scale, hg_unit_id* out);
HG_API hg_status hg_scene_remove_units(hg_scene scene, const hg_unit_id* units, size_t count);
HG_API hg_status hg_scene_submit_tick(hg_scene scene, double time_s, const hg_unit_states* states);
HG_API hg_status hg_scene_set_joints(hg_scene scene, const hg_joint_setting* settings, size_t count);
HG_API hg_status hg_scene_attach_units(hg_scene scene, const hg_attachment* attachments, size_t count);
HG_API hg_status hg_scene_joint_position(hg_scene scene, hg_unit_id unit, int32_t joint, hg_position* out);
HG_API hg_status hg_scene_add_lamps(hg_scene scene, const hg_lamp_desc* lamps, size_t count, hg_lamp_id* out);
HG_API hg_status hg_scene_change_lamps(hg_scene scene, const hg_lamp_changes* changes);
HG_API hg_status hg_scene_remove_lamps(hg_scene scene, const hg_lamp_id* lamps, size_t count);
HG_API hg_status hg_scene_add_effect(hg_scene scene, hg_effect effect, hg_effect_id* out);
HG_API hg_status hg_scene_start_systems(hg_scene scene, const hg_system_desc* systems, size_t count, hg_system_id* out);
HG_API hg_status hg_scene_stop_systems(hg_scene scene, const hg_system_id* systems, size_t count, double time_s);
HG_API hg_status hg_scene_remove_systems(hg_scene scene, const hg_system_id* systems, size_t count);
HG_API hg_status hg_scene_set_fog(hg_scene scene, HG_OPTIONAL const hg_fog_desc* fog);
HG_API hg_status hg_scene_fog_cells(hg_scene scene, hg_size* out);
HG_API hg_status hg_scene_set_sight(hg_scene scene, hg_model_id model, const hg_model_sight* sight);
HG_API hg_status hg_scene_set_sight_grid(hg_scene scene, int32_t team, const uint8_t* cells, size_t count);
HG_API hg_status hg_brief_team(hg_scene scene, int32_t team);
HG_API hg_status hg_scene_set_allies(hg_scene scene, int32_t team, const int32_t* allies, size_t count);
HG_API hg_status hg_scene_sight_at(hg_scene scene, int32_t team, hg_map_point point, int32_t* out);
HG_API hg_status hg_scene_set_symbols(hg_scene scene, hg_model_id model, const hg_symbols* symbols);
HG_API hg_status hg_scene_ground_height(hg_scene scene, hg_map_point point, float* out);
HG_API hg_status hg_scene_cast_ray(hg_scene scene, const hg_ray* ray, hg_position* out, bool* found);
HG_API hg_status hg_scene_raise_ground(hg_scene scene, const hg_brush* brush, float height_m);
HG_API hg_status hg_scene_flatten_ground(hg_scene scene, const hg_brush* brush, float level_m);
HG_API hg_status hg_scene_paint_ground(hg_scene scene, const hg_brush* brush, size_t layer, float strength);
HG_API hg_status hg_scene_set_ground_heights(hg_scene scene, const hg_height_patch* heights_m);
HG_API hg_status hg_scene_set_ground_weights(hg_scene scene, size_t layer, const hg_weight_patch* weights);
HG_API hg_status hg_scene_add_decal_kind(hg_scene scene, const hg_decal_kind_desc* kind, hg_decal_kind_id* out);
HG_API hg_status hg_scene_add_decals(hg_scene scene, const hg_decal_desc* decals, size_t count, hg_decal_id* out);
HG_API hg_status hg_scene_add_road(hg_scene scene, const hg_road_desc* road, hg_decal_id* out);
HG_API hg_status hg_scene_add_pad(hg_scene scene, const hg_pad_desc* pad, hg_decal_id* out);
HG_API hg_status hg_scene_remove_decals(hg_scene scene, const hg_decal_id* decals, size_t count);
HG_API hg_status hg_scene_set_sea_wind(hg_scene scene, const hg_sea_wind* wind);
HG_API hg_status hg_scene_water_heights(hg_scene scene, double time_s, const hg_map_point* points, size_t count,
                                        float* out);
HG_API hg_status hg_scene_sail(hg_scene scene, double time_s, const hg_ship* ships, size_t count);
HG_API hg_status hg_scene_add_pond(hg_scene scene, const hg_pond_desc* pond, hg_pond_id* out);
HG_API hg_status hg_scene_remove_pond(hg_scene scene, hg_pond_id pond);

// Sprites, fonts and canvases

HG_API hg_status hg_sprite_create(hg_picture picture, hg_sprite* out);
HG_API hg_status hg_sprite_size(hg_sprite sprite, hg_size* out);
HG_API hg_status hg_sprite_update(hg_sprite sprite, hg_picture patch, int32_t x, int32_t y);
HG_API hg_status hg_font_create(const uint8_t* file, size_t count, int32_t index, hg_font* out);
HG_API hg_status hg_font_with_fallback(hg_font font, hg_font other, hg_font* out);
HG_API hg_status hg_font_measure(hg_font font, const char* text, HG_OPTIONAL const hg_text_style* style,
                                 hg_text_metrics* out);
HG_API hg_status hg_canvas_create(float scale, hg_canvas* out);
HG_API hg_status hg_canvas_clear(hg_canvas canvas, float scale);
HG_API hg_status hg_canvas_rectangle(hg_canvas canvas, hg_ui_rect rect, hg_color color);
HG_API hg_status hg_canvas_frame(hg_canvas canvas, hg_ui_rect rect, float width, hg_color color);
HG_API hg_status hg_canvas_line(hg_canvas canvas, hg_vec2 from, hg_vec2 to, float width, hg_color color);
HG_API hg_status hg_canvas_sprite(hg_canvas canvas, hg_sprite sprite, hg_ui_rect rect,
                                  HG_OPTIONAL const hg_sprite_style* style);
HG_API hg_status hg_canvas_panel(hg_canvas canvas, const hg_nine_slice* slices, hg_ui_rect rect, hg_color tint);
HG_API hg_status hg_canvas_text(hg_canvas canvas, hg_font font, const char* text, hg_vec2 at,
                                HG_OPTIONAL const hg_text_style* style);
HG_API hg_status hg_canvas_triangles(hg_canvas canvas, const hg_ui_vertex* vertices, size_t vertex_count,
                                     const uint16_t* indices, size_t index_count, HG_OPTIONAL hg_sprite sprite);
HG_API hg_status hg_canvas_push_clip(hg_canvas canvas, hg_ui_rect rect);
HG_API hg_status hg_canvas_pop_clip(hg_canvas canvas);
HG_API hg_status hg_canvas_push_anchor(hg_canvas canvas, hg_position position);
HG_API hg_status hg_canvas_pop_anchor(hg_canvas canvas);

// Overlays

HG_API hg_status hg_overlays_create(float scale, hg_overlays* out);
HG_API hg_status hg_overlays_set_scale(hg_overlays overlays, float scale);
HG_API hg_status hg_overlays_set_selection(hg_overlays overlays, const hg_unit_id* units, size_t count, hg_color color);
HG_API hg_status hg_overlays_set_outlines(hg_overlays overlays, const hg_outline* outlines, size_t count);
HG_API hg_status hg_overlays_set_silhouettes(hg_overlays overlays, const hg_model_id* models, size_t count,
                                             uint32_t teams);
HG_API hg_status hg_overlays_set_rings(hg_overlays overlays, int32_t kind, const hg_ring* rings, size_t count,
                                       HG_OPTIONAL const hg_ring_style* style);
HG_API hg_status hg_overlays_set_paths(hg_overlays overlays, const hg_path* paths, size_t count);
HG_API hg_status hg_overlays_set_ghosts(hg_overlays overlays, const hg_ghost* ghosts, size_t count);
HG_API hg_status hg_overlays_set_placement_grid(hg_overlays overlays, HG_OPTIONAL const hg_placement_grid* grid);
HG_API hg_status hg_overlays_set_territories(hg_overlays overlays, HG_OPTIONAL const hg_territories* territories);
HG_API hg_status hg_overlays_set_values(hg_overlays overlays, HG_OPTIONAL const hg_value_layer* layer);

// Descriptors as C++ starts them

HG_API hg_status hg_default_renderer_desc(hg_renderer_desc* out);
HG_API hg_status hg_default_view_desc(hg_view_desc* out);
HG_API hg_status hg_default_camera(hg_camera* out);
HG_API hg_status hg_default_minimap(hg_minimap* out);
HG_API hg_status hg_default_shot(hg_shot* out);
HG_API hg_status hg_default_layer_desc(hg_layer_desc* out);
HG_API hg_status hg_default_map_desc(hg_map_desc* out);
HG_API hg_status hg_default_material_desc(hg_material_desc* out);
HG_API hg_status hg_default_joint_desc(hg_joint_desc* out);
HG_API hg_status hg_default_prop_desc(hg_prop_desc* out);
HG_API hg_status hg_default_clip_play(hg_clip_play* out);
HG_API hg_status hg_default_plain_light(hg_plain_light* out);
HG_API hg_status hg_default_daylight(hg_daylight* out);
HG_API hg_status hg_default_lamp_cone(hg_lamp_cone* out);
HG_API hg_status hg_default_lamp_desc(hg_lamp_desc* out);
HG_API hg_status hg_default_flipbook_desc(hg_flipbook_desc* out);
HG_API hg_status hg_default_emitter_desc(hg_emitter_desc* out);
HG_API hg_status hg_default_effect_light(hg_effect_light* out);
HG_API hg_status hg_default_precipitation(hg_precipitation* out);
HG_API hg_status hg_default_system_desc(hg_system_desc* out);
HG_API hg_status hg_default_fog_desc(hg_fog_desc* out);
HG_API hg_status hg_default_symbols(hg_symbols* out);
HG_API hg_status hg_default_brush(hg_brush* out);
HG_API hg_status hg_default_decal_desc(hg_decal_desc* out);
HG_API hg_status hg_default_road_desc(hg_road_desc* out);
HG_API hg_status hg_default_pad_desc(hg_pad_desc* out);
HG_API hg_status hg_default_sea_wind(hg_sea_wind* out);
HG_API hg_status hg_default_ship(hg_ship* out);
HG_API hg_status hg_default_pond_desc(hg_pond_desc* out);
HG_API hg_status hg_default_sprite_style(hg_sprite_style* out);
HG_API hg_status hg_default_nine_slice(hg_nine_slice* out);
HG_API hg_status hg_default_text_style(hg_text_style* out);
HG_API hg_status hg_default_pick_query(hg_pick_query* out);
HG_API hg_status hg_default_ring_style(hg_ring_style* out);
HG_API hg_status hg_default_path(hg_path* out);
HG_API hg_status hg_default_ghost(hg_ghost* out);
HG_API hg_status hg_default_territories(hg_territories* out);
HG_API hg_status hg_default_value_layer(hg_value_layer* out);

#ifdef __cplusplus
}
#endif
