// Which C++ type each C type stands for, and the members that they share.
#pragma once

#include "api/c/convert.h"

#include <highground/camera_controller.hpp>
#include <highground/import.hpp>
#include <highground/overlays.hpp>
#include <highground/picking.hpp>
#include <highground/renderer.hpp>

#include <deque>

namespace hg::c {

/// C takes the answers one at a time.
struct PickingView : View {
    explicit PickingView(View&& view) : View(std::move(view)) {}

    std::deque<Pick> waiting;
    Pick taken;
};

HG_OBJECT(hg_renderer, Renderer);
HG_OBJECT(hg_scene, Scene);
HG_OBJECT(hg_view, PickingView);
HG_OBJECT(hg_settings, Settings);
HG_OBJECT(hg_map, Map);
HG_OBJECT(hg_model, Model);
HG_OBJECT(hg_picture, Picture);
HG_OBJECT(hg_color_lut, ColorLut);
HG_OBJECT(hg_effect, EffectDesc);
HG_OBJECT(hg_flipbook, Flipbook);
HG_OBJECT(hg_canvas, Canvas);
HG_OBJECT(hg_sprite, Sprite);
HG_OBJECT(hg_font, Font);
HG_OBJECT(hg_overlays, Overlays);
HG_OBJECT(hg_camera_controller, CameraController);

HG_MIRROR(hg_model_id, ModelId, index, generation);
HG_MIRROR(hg_unit_id, UnitId, index, generation);
HG_MIRROR(hg_prop_id, PropId, index, generation);
HG_MIRROR(hg_lamp_id, LampId, index, generation);
HG_MIRROR(hg_effect_id, EffectId, index, generation);
HG_MIRROR(hg_system_id, SystemId, index, generation);
HG_MIRROR(hg_decal_kind_id, DecalKindId, index, generation);
HG_MIRROR(hg_decal_id, DecalId, index, generation);
HG_MIRROR(hg_pond_id, PondId, index, generation);
HG_MIRROR(hg_vec2, Vec2, x, y);
HG_MIRROR(hg_vec3, Vec3, x, y, z);
HG_MIRROR(hg_position, Position, x, y, z);
HG_MIRROR(hg_map_point, MapPoint, x, z);
HG_MIRROR(hg_rotation, Rotation, x, y, z, w);
HG_MIRROR(hg_color, Color, r, g, b, a);
HG_MIRROR(hg_size, Size, width, height);
HG_MIRROR(hg_bounds, Bounds, low, high);
HG_MIRROR(hg_ray, Ray, origin, direction);
HG_MIRROR(hg_limit, Limit, name, used, capacity);
HG_MIRROR(hg_renderer_desc, RendererDesc, device, surface_extensions, texture_budget_bytes, memory_budget_bytes,
          reduced_features, debug_names);
HG_MIRROR(hg_view_desc, ViewDesc, vsync);
HG_MIRROR(hg_camera, Camera, eye, target, fov_y);
HG_MIRROR(hg_steering, CameraController::Steering, right, forward, turn_left);
HG_MIRROR(hg_minimap, Minimap, x, y, size, dot_px, shows_camera);
HG_MIRROR(hg_shot, Shot, camera, time_s, size, settings, canvas, overlays, team, minimap);
HG_MIRROR(hg_frame_stats, FrameStats, triangles, shadow_triangles, uploaded_bytes, device_bytes, clusters, splats,
          overflows, visible_lamps, dropped_lamps, sprites, pending_pages, resident_pages, waiting_edits, dispatches,
          pipelines, cpu_ms);
HG_MIRROR(hg_import_options, ImportOptions, game_folders, heightmap.cell_m, heightmap.height_span_m,
          heightmap.sea_level_m, heightmap.raw_width);
HG_MIRROR(hg_marker, Marker, kind, point);
HG_MIRROR(hg_layer_desc, LayerDesc, name, albedo, normal, tint, repeat_m, weight_size, weights);
HG_MIRROR(hg_map_desc, MapDesc, samples, heights_m, cell_m, layers, water_level_m, detail_scale);
HG_MIRROR(hg_material_desc, MaterialDesc, albedo, normal, mask, color, reflection, specular, glow, team, roughness,
          alpha, double_sided, glows_at_night, foliage, surface_function);
HG_MIRROR(hg_mesh_desc, MeshDesc, vertex_count, positions, normals, uvs, colors, indices, material, joints, weights);
HG_MIRROR(hg_joint_pose, JointPose, translation, rotation, scale);
HG_MIRROR(hg_joint_desc, JointDesc, name, parent, rest);
HG_MIRROR(hg_turret, Turret, yaw_joint, pitch_joint);
HG_MIRROR(hg_clip_info, ClipInfo, name, duration_s, loops);
HG_MIRROR(hg_clip_desc, ClipDesc, info, poses);
HG_MIRROR(hg_model_desc, ModelDesc, meshes, materials, joints, clips, turrets);
HG_MIRROR(hg_model_options, ModelOptions, surface_class, surface_function);
HG_MIRROR(hg_prop_desc, PropDesc, model, position, rotation, scale);
HG_MIRROR(hg_aim, Aim, yaw, pitch);
HG_MIRROR(hg_clip_play, ClipPlay, clip, start_s, speed, offset_s, fade_s);
HG_MIRROR(hg_unit_states, UnitStates, count, ids, positions, float_positions, rotations, yaws, teams, teleported, aims,
          clips, tread_speeds, build_progress, damage, wrecked);
HG_MIRROR(hg_joint_setting, JointSetting, unit, joint, pose);
HG_MIRROR(hg_attachment, Attachment, rider, carrier, joint);
HG_MIRROR(hg_plain_light, PlainLight, toward_sun, sun, sky, ground, background, exposure);
HG_MIRROR(hg_weather, Weather, cloud_cover, haze, wind_mps);
HG_MIRROR(hg_daylight, Daylight, hour, plain, weather, grade);
HG_MIRROR(hg_lamp_cone, LampCone, direction, inner_angle, outer_angle);
HG_MIRROR(hg_lamp_desc, LampDesc, position, color, range_m, cone, only_at_night, unit, joint);
HG_MIRROR(hg_lamp_changes, LampChanges, count, ids, positions, directions, colors, ranges_m);
HG_MIRROR(hg_range, Range, low, high);
HG_MIRROR(hg_float_key, CurveKey<float>, at, value);
HG_MIRROR(hg_color_key, CurveKey<Color>, at, value);
HG_MIRROR(hg_flipbook_desc, Flipbook, color, normal, motion, frames, motion_reach);
HG_MIRROR(hg_emitter_desc, EmitterDesc, shape, flipbook, count, life_s, birth_s, origin_m, direction, spread,
          distance_m, speed_mps, drag_per_s, acceleration_mps2, path, left_behind, width_m, growth, aspect, streak_s,
          random_roll, spin_per_s, color, brightness, glow, lit, team_colored, additive, softness);
HG_MIRROR(hg_effect_light, EffectLight, color, range_m, origin_m, duration_s, flicker);
HG_MIRROR(hg_precipitation, Precipitation, cube_m, copies);
HG_MIRROR(hg_effect_desc, EffectDesc, emitters, loops, light, weather);
HG_MIRROR(hg_system_desc, SystemDesc, effect, position, time_s, rotation, scale, speed, tint, team, end, arc_m, unit,
          joint, seed);
HG_MIRROR(hg_fog_desc, FogDesc, cells, team_count, player, starts_explored, fade_s);
HG_MIRROR(hg_model_sight, ModelSight, radius_m, is_remembered);
HG_MIRROR(hg_symbols, Symbols, icon, priority, bars);
HG_MIRROR(hg_brush, Brush, centre, radius_m, hardness);
HG_MIRROR(hg_height_patch, GridPatch<float>, x, y, size, values);
HG_MIRROR(hg_weight_patch, GridPatch<uint8_t>, x, y, size, values);
HG_MIRROR(hg_decal_kind_desc, DecalKindDesc, albedo, normal, glow);
HG_MIRROR(hg_decal_desc, DecalDesc, kind, centre, size_m, yaw, tint, repeats, feather);
HG_MIRROR(hg_road_desc, RoadDesc, points, width_m, kind, tint);
HG_MIRROR(hg_pad_desc, PadDesc, centre, size_m, yaw, height_m, kind, tint);
HG_MIRROR(hg_sea_wind, SeaWind, speed_mps, yaw);
HG_MIRROR(hg_ship, Ship, unit, point, yaw, length_m, beam_m);
HG_MIRROR(hg_pond_desc, PondDesc, centre, size_m, yaw, level_m, is_round, fountain, color);
HG_MIRROR(hg_ui_rect, UiRect, x, y, width, height);
HG_MIRROR(hg_texel_rect, TexelRect, x, y, width, height);
HG_MIRROR(hg_ui_vertex, UiVertex, position, uv, color);
HG_MIRROR(hg_sprite_style, SpriteStyle, tint, rotation, source);
HG_MIRROR(hg_nine_slice, NineSlice, sprite, left, top, right, bottom, texels_per_unit, repeats);
HG_MIRROR(hg_text_style, TextStyle, size, color, align, vertical_align, wrap_width, line_spacing, outline_width,
          outline_color, shadow_color, shadow_offset, shadow_blur);
HG_MIRROR(hg_text_metrics, TextMetrics, size, baseline, lines);
HG_MIRROR(hg_pick_query, PickQuery, pixel, radius_px, lasso, teams, tag);
HG_MIRROR(hg_outline, Outline, unit, prop, color);
HG_MIRROR(hg_ring, Ring, centre, radius_m, unit);
HG_MIRROR(hg_ring_style, RingStyle, color, width, fill);
HG_MIRROR(hg_path, Path, from, points, to, color, width, dashed, waypoints);
HG_MIRROR(hg_ghost, Ghost, model, position, rotation, scale, is_blocked);
HG_MIRROR(hg_map_grid, MapGrid, corner, cell_m, cells);
HG_MIRROR(hg_placement_grid, PlacementGrid, grid, blocked);
HG_MIRROR(hg_territories, Territories, grid, owners, width, fill);
HG_MIRROR(hg_value_layer, ValueLayer, grid, values, low, high, ramp, opacity, smooth);

HG_CHOICE(Layer::Depth, HG_LAYER_DEPTH);
HG_CHOICE(SurfaceClass::Icon, HG_CLASS_ICON);
HG_CHOICE(MaterialDesc::Alpha::Blend, HG_ALPHA_BLEND);
HG_CHOICE(Sight::Visible, HG_SIGHT_VISIBLE);
HG_CHOICE(IconShape::Cross, HG_ICON_CROSS);
HG_CHOICE(Bars::Always, HG_BARS_ALWAYS);
HG_CHOICE(ParticleShape::Dome, HG_SHAPE_DOME);
HG_CHOICE(ParticlePath::Trail, HG_PATH_TRAIL);
HG_CHOICE(Align::Right, HG_ALIGN_RIGHT);
HG_CHOICE(VerticalAlign::Bottom, HG_ALIGN_BOTTOM);

// Members that differ in form.
template <> void read_rest(RendererDesc& to, const hg_renderer_desc& from);
template <> void read_rest(ViewDesc& to, const hg_view_desc& from);
template <> void read_rest(Camera& to, const hg_camera& from);
template <> void read_rest(ImportOptions& to, const hg_import_options& from);
template <> void write_rest(hg_camera& to, const Camera& from);

} // namespace hg::c
