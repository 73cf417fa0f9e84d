// The plain data of the C API. Each struct stands for the C++ one of the same name, whose header documents its members.
//
// Start a descriptor with its hg_default_ function; one that has none starts as zeros. A null pointer, an empty span
// and a zero handle keep the member's default.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming, bugprone-macro-parentheses): this is C.
// clang-format off

#define HG_SPAN(Type) struct { const Type* items; size_t count; }

/// One field of many objects. The stride is in bytes; zero means that the values lie side by side.
#define HG_COLUMN(Type) struct { const Type* first; size_t stride; }

// Objects. Each lives until hg_destroy is given its id.

typedef struct hg_renderer { uint64_t id; } hg_renderer;
typedef struct hg_scene { uint64_t id; } hg_scene;
typedef struct hg_view { uint64_t id; } hg_view;
typedef struct hg_settings { uint64_t id; } hg_settings;
typedef struct hg_map { uint64_t id; } hg_map;
typedef struct hg_model { uint64_t id; } hg_model;
typedef struct hg_picture { uint64_t id; } hg_picture;
typedef struct hg_color_lut { uint64_t id; } hg_color_lut;
typedef struct hg_effect { uint64_t id; } hg_effect;
typedef struct hg_flipbook { uint64_t id; } hg_flipbook;
typedef struct hg_canvas { uint64_t id; } hg_canvas;
typedef struct hg_sprite { uint64_t id; } hg_sprite;
typedef struct hg_font { uint64_t id; } hg_font;
typedef struct hg_overlays { uint64_t id; } hg_overlays;
typedef struct hg_camera_controller { uint64_t id; } hg_camera_controller;

// Things in one scene. A generation of zero names nothing.

typedef struct hg_model_id { uint32_t index, generation; } hg_model_id;
typedef struct hg_unit_id { uint32_t index, generation; } hg_unit_id;
typedef struct hg_prop_id { uint32_t index, generation; } hg_prop_id;
typedef struct hg_lamp_id { uint32_t index, generation; } hg_lamp_id;
typedef struct hg_effect_id { uint32_t index, generation; } hg_effect_id;
typedef struct hg_system_id { uint32_t index, generation; } hg_system_id;
typedef struct hg_decal_kind_id { uint32_t index, generation; } hg_decal_kind_id;
typedef struct hg_decal_id { uint32_t index, generation; } hg_decal_id;
typedef struct hg_pond_id { uint32_t index, generation; } hg_pond_id;

// Choices. They travel as int32_t.

enum { HG_LOG_INFO, HG_LOG_WARNING, HG_LOG_ERROR };
enum { HG_LAYER_COLOR, HG_LAYER_RADIANCE, HG_LAYER_HEIGHT, HG_LAYER_CLASS, HG_LAYER_NORMAL, HG_LAYER_DEPTH };
enum { HG_CLASS_DEFAULT = 0x00, HG_CLASS_BOAT = 0x01, HG_CLASS_SEA = 0x04, HG_CLASS_BUILDING = 0x10,
       HG_CLASS_BUILDING_WATER = 0x11, HG_CLASS_ICON = 0x88 };
enum { HG_ALPHA_OPAQUE, HG_ALPHA_CUT_OUT, HG_ALPHA_BLEND };
enum { HG_MARKER_START, HG_MARKER_RESOURCE };
enum { HG_SIGHT_UNEXPLORED, HG_SIGHT_EXPLORED, HG_SIGHT_VISIBLE };
enum { HG_ICON_NONE, HG_ICON_CIRCLE, HG_ICON_SQUARE, HG_ICON_DIAMOND, HG_ICON_TRIANGLE, HG_ICON_WEDGE, HG_ICON_HEXAGON,
       HG_ICON_CROSS };
enum { HG_BARS_NONE, HG_BARS_WHEN_NEEDED, HG_BARS_ALWAYS };
enum { HG_SHAPE_BILLBOARD, HG_SHAPE_STREAK, HG_SHAPE_BEAM, HG_SHAPE_MARK, HG_SHAPE_TRACK, HG_SHAPE_DOME };
enum { HG_PATH_NONE, HG_PATH_TRAVEL, HG_PATH_TRAIL };
enum { HG_ALIGN_START, HG_ALIGN_LEFT, HG_ALIGN_CENTRE, HG_ALIGN_RIGHT };
enum { HG_ALIGN_TOP, HG_ALIGN_MIDDLE, HG_ALIGN_BASELINE, HG_ALIGN_BOTTOM };

// types.hpp

typedef struct hg_vec2 { float x, y; } hg_vec2;
typedef struct hg_vec3 { float x, y, z; } hg_vec3;
typedef struct hg_position { double x, y, z; } hg_position;
typedef struct hg_map_point { double x, z; } hg_map_point;
typedef struct hg_rotation { float x, y, z, w; } hg_rotation;
typedef struct hg_color { float r, g, b, a; } hg_color;
typedef struct hg_size { int32_t width, height; } hg_size;
typedef struct hg_bounds { hg_position low, high; } hg_bounds;
typedef struct hg_ray { hg_position origin; hg_vec3 direction; } hg_ray;
typedef struct hg_limit { const char* name; uint64_t used, capacity; } hg_limit;

/// A picture's pixels: one of the two pointers is set.
typedef struct hg_pixels { hg_size size; const uint8_t* rgba; const float* values; int32_t channels; } hg_pixels;

// renderer.hpp, view.hpp, camera.hpp and camera_controller.hpp

typedef struct hg_renderer_desc {
    const char* device;
    HG_SPAN(char* const) surface_extensions;
    size_t texture_budget_bytes, memory_budget_bytes;
    bool reduced_features, debug_names;
    bool validate; ///< Runs Vulkan's validation layers, which report to `on_log` as errors.
    void (*on_log)(void* user, int32_t level, const char* message);
    void* user;
} hg_renderer_desc;

typedef struct hg_view_desc {
    uint64_t (*create_surface)(void* user, void* instance);
    void* user;
    bool vsync;
} hg_view_desc;

typedef struct hg_camera {
    hg_position eye, target;
    float fov_y;
    hg_vec2 orthographic_size_m;     ///< Zero for perspective.
    float near_m, shadow_distance_m; ///< Zero for the default.
} hg_camera;

typedef struct hg_steering { float right, forward, turn_left; } hg_steering;
typedef struct hg_minimap { int32_t x, y; hg_size size; int32_t dot_px; bool shows_camera; } hg_minimap;

typedef struct hg_shot {
    hg_camera camera;
    double time_s;
    hg_size size;
    hg_settings settings;
    hg_canvas canvas;
    hg_overlays overlays;
    const int32_t* team;
    const hg_minimap* minimap;
} hg_shot;

typedef struct hg_frame_stats {
    uint64_t triangles, shadow_triangles, uploaded_bytes, device_bytes;
    uint32_t clusters, splats, overflows, visible_lamps, dropped_lamps, sprites, pending_pages, resident_pages;
    uint32_t waiting_edits, dispatches, pipelines;
    double cpu_ms;
} hg_frame_stats;

// import.hpp

typedef struct hg_packed_file { const char* name; size_t size_bytes; } hg_packed_file;

typedef struct hg_import_options {
    HG_SPAN(char* const) game_folders;
    struct { const double *cell_m, *height_span_m, *sea_level_m; const int32_t* raw_width; } heightmap;
    HG_SPAN(hg_packed_file) packed;

    /// Fills `bytes` with all of the packed file of that index, or returns false. Several threads may call it at once.
    bool (*read_packed)(void* user, size_t index, void* bytes);
    void* user;
} hg_import_options;

// map.hpp and model.hpp

typedef struct hg_marker { int32_t kind; hg_map_point point; } hg_marker;

typedef struct hg_layer_desc {
    const char* name;
    hg_picture albedo, normal;
    hg_color tint;
    float repeat_m;
    hg_size weight_size;
    HG_SPAN(uint8_t) weights;
} hg_layer_desc;

typedef struct hg_map_desc {
    hg_size samples;
    HG_SPAN(float) heights_m;
    double cell_m;
    HG_SPAN(hg_layer_desc) layers;
    const float* water_level_m;
    float detail_scale;
} hg_map_desc;

typedef struct hg_material_desc {
    hg_picture albedo, normal, mask;
    hg_color color;
    float reflection, specular, glow, team, roughness;
    int32_t alpha;
    bool double_sided, glows_at_night, foliage;
    int32_t surface_function;
} hg_material_desc;

typedef struct hg_vertex_joints { uint8_t at[4]; } hg_vertex_joints;
typedef struct hg_vertex_weights { float at[4]; } hg_vertex_weights;

typedef struct hg_mesh_desc {
    size_t vertex_count;
    HG_COLUMN(hg_vec3) positions, normals;
    HG_COLUMN(hg_vec2) uvs;
    HG_COLUMN(hg_color) colors;
    HG_SPAN(uint32_t) indices;
    size_t material;
    HG_COLUMN(hg_vertex_joints) joints;
    HG_COLUMN(hg_vertex_weights) weights;
} hg_mesh_desc;

typedef struct hg_joint_pose { hg_vec3 translation; hg_rotation rotation; hg_vec3 scale; } hg_joint_pose;
typedef struct hg_joint_desc { const char* name; int32_t parent; hg_joint_pose rest; } hg_joint_desc;
typedef struct hg_turret { int32_t yaw_joint, pitch_joint; } hg_turret;
typedef struct hg_clip_info { const char* name; float duration_s; bool loops; } hg_clip_info;
typedef struct hg_clip_desc { hg_clip_info info; HG_SPAN(hg_joint_pose) poses; } hg_clip_desc;

typedef struct hg_model_desc {
    HG_SPAN(hg_mesh_desc) meshes;
    HG_SPAN(hg_material_desc) materials;
    HG_SPAN(hg_joint_desc) joints;
    HG_SPAN(hg_clip_desc) clips;
    HG_SPAN(hg_turret) turrets;
} hg_model_desc;

// scene.hpp and units.hpp

typedef struct hg_model_options { int32_t surface_class, surface_function; } hg_model_options;
typedef struct hg_prop_desc { hg_model_id model; hg_position position; hg_rotation rotation; float scale; } hg_prop_desc;
typedef struct hg_aim { float yaw, pitch; } hg_aim;
typedef struct hg_clip_play { int32_t clip; double start_s; float speed, offset_s, fade_s; } hg_clip_play;

typedef struct hg_unit_states {
    size_t count;
    HG_COLUMN(hg_unit_id) ids;
    HG_COLUMN(hg_position) positions;
    HG_COLUMN(hg_vec3) float_positions;
    HG_COLUMN(hg_rotation) rotations;
    HG_COLUMN(float) yaws;
    HG_COLUMN(uint8_t) teams;
    HG_COLUMN(bool) teleported;
    HG_COLUMN(hg_aim) aims;
    HG_COLUMN(hg_clip_play) clips;
    HG_COLUMN(float) tread_speeds, build_progress, damage;
    HG_COLUMN(bool) wrecked;
} hg_unit_states;

typedef struct hg_joint_setting { hg_unit_id unit; int32_t joint; const hg_joint_pose* pose; } hg_joint_setting;
typedef struct hg_attachment { hg_unit_id rider, carrier; int32_t joint; } hg_attachment;

// light.hpp and lamps.hpp

typedef struct hg_plain_light { hg_vec3 toward_sun; hg_color sun, sky, ground, background; float exposure; } hg_plain_light;
typedef struct hg_weather { float cloud_cover, haze; hg_vec2 wind_mps; } hg_weather;

typedef struct hg_daylight {
    const float* hour;
    const hg_plain_light* plain;
    hg_weather weather;
    hg_color_lut grade;
} hg_daylight;

typedef struct hg_lamp_cone { hg_vec3 direction; float inner_angle, outer_angle; } hg_lamp_cone;

typedef struct hg_lamp_desc {
    hg_position position;
    hg_color color;
    float range_m;
    const hg_lamp_cone* cone;
    bool only_at_night;
    hg_unit_id unit;
    const int32_t* joint;
} hg_lamp_desc;

typedef struct hg_lamp_changes {
    size_t count;
    HG_COLUMN(hg_lamp_id) ids;
    HG_COLUMN(hg_position) positions;
    HG_COLUMN(hg_vec3) directions;
    HG_COLUMN(hg_color) colors;
    HG_COLUMN(float) ranges_m;
} hg_lamp_changes;

// effects.hpp

typedef struct hg_range { float low, high; } hg_range;
typedef struct hg_float_key { float at, value; } hg_float_key;
typedef struct hg_color_key { float at; hg_color value; } hg_color_key;
typedef struct hg_flipbook_desc { hg_picture color, normal, motion; hg_size frames; float motion_reach; } hg_flipbook_desc;

typedef struct hg_emitter_desc {
    int32_t shape;
    hg_flipbook flipbook;
    int32_t count;
    hg_range life_s, birth_s;
    hg_vec3 origin_m, direction;
    hg_range spread, distance_m, speed_mps;
    float drag_per_s;
    hg_vec3 acceleration_mps2;
    int32_t path;
    bool left_behind;
    hg_range width_m;
    HG_SPAN(hg_float_key) growth;
    float aspect, streak_s;
    bool random_roll;
    hg_range spin_per_s;
    HG_SPAN(hg_color_key) color;
    hg_range brightness;
    HG_SPAN(hg_float_key) glow;
    bool lit, team_colored;
    float additive, softness;
} hg_emitter_desc;

typedef struct hg_effect_light { hg_color color; float range_m; hg_vec3 origin_m; float duration_s, flicker; } hg_effect_light;
typedef struct hg_precipitation { float cube_m; int32_t copies; } hg_precipitation;

typedef struct hg_effect_desc {
    HG_SPAN(hg_emitter_desc) emitters;
    bool loops;
    const hg_effect_light* light;
    const hg_precipitation* weather;
} hg_effect_desc;

typedef struct hg_system_desc {
    hg_effect_id effect;
    hg_position position;
    const double* time_s;
    hg_rotation rotation;
    float scale, speed;
    hg_color tint;
    uint8_t team;
    const hg_position* end;
    float arc_m;
    hg_unit_id unit;
    const int32_t* joint;
    const uint32_t* seed;
} hg_system_desc;

// fog.hpp and symbols.hpp

typedef struct hg_fog_desc { int32_t cells, team_count, player; bool starts_explored; float fade_s; } hg_fog_desc;
typedef struct hg_model_sight { float radius_m; bool is_remembered; } hg_model_sight;
typedef struct hg_symbols { int32_t icon, priority, bars; } hg_symbols;

// ground.hpp and sea.hpp

typedef struct hg_brush { hg_map_point centre; float radius_m, hardness; } hg_brush;
typedef struct hg_height_patch { int32_t x, y; hg_size size; HG_SPAN(float) values; } hg_height_patch;
typedef struct hg_weight_patch { int32_t x, y; hg_size size; HG_SPAN(uint8_t) values; } hg_weight_patch;
typedef struct hg_decal_kind_desc { hg_picture albedo, normal; float glow; } hg_decal_kind_desc;

typedef struct hg_decal_desc {
    hg_decal_kind_id kind;
    hg_map_point centre;
    hg_vec2 size_m;
    float yaw;
    hg_color tint;
    hg_vec2 repeats, feather;
} hg_decal_desc;

typedef struct hg_road_desc { HG_SPAN(hg_map_point) points; float width_m; hg_decal_kind_id kind; hg_color tint; } hg_road_desc;

typedef struct hg_pad_desc {
    hg_map_point centre;
    hg_vec2 size_m;
    float yaw;
    const float* height_m;
    hg_decal_kind_id kind;
    hg_color tint;
} hg_pad_desc;

typedef struct hg_sea_wind { float speed_mps, yaw; } hg_sea_wind;
typedef struct hg_ship { hg_unit_id unit; hg_map_point point; float yaw, length_m, beam_m; } hg_ship;

typedef struct hg_pond_desc {
    hg_map_point centre;
    hg_vec2 size_m;
    float yaw, level_m;
    bool is_round;
    float fountain;
    hg_color color;
} hg_pond_desc;

// canvas.hpp and text.hpp

typedef struct hg_ui_rect { float x, y, width, height; } hg_ui_rect;
typedef struct hg_texel_rect { int32_t x, y, width, height; } hg_texel_rect;
typedef struct hg_ui_vertex { hg_vec2 position, uv; uint32_t color; } hg_ui_vertex;
typedef struct hg_sprite_style { hg_color tint; float rotation; const hg_texel_rect* source; } hg_sprite_style;

typedef struct hg_nine_slice {
    hg_sprite sprite;
    int32_t left, top, right, bottom;
    float texels_per_unit;
    bool repeats;
} hg_nine_slice;

/// Each of its thirteen sprites is an object, to be destroyed.
typedef struct hg_skin {
    hg_nine_slice panel, inset, button, button_hovered, button_pressed, button_disabled, bar;
    hg_sprite gold, metal, energy, wood, people, shield;
    hg_color text, dim_text, accent;
} hg_skin;

typedef struct hg_text_style {
    float size;
    hg_color color;
    int32_t align, vertical_align;
    float wrap_width, line_spacing, outline_width;
    hg_color outline_color, shadow_color;
    hg_vec2 shadow_offset;
    float shadow_blur;
} hg_text_style;

typedef struct hg_text_metrics { hg_vec2 size; float baseline; int32_t lines; } hg_text_metrics;

// picking.hpp and overlays.hpp

typedef struct hg_pick_query {
    hg_vec2 pixel;
    float radius_px;
    HG_SPAN(hg_vec2) lasso;
    uint32_t teams;
    uint64_t tag;
} hg_pick_query;

/// Its pointers last until the view's next hg_view_take_pick.
typedef struct hg_pick {
    uint64_t tag;
    hg_unit_id unit;
    hg_prop_id prop;
    const hg_position *ground, *surface;
    HG_SPAN(hg_unit_id) units;
} hg_pick;

typedef struct hg_outline { hg_unit_id unit; hg_prop_id prop; hg_color color; } hg_outline;
typedef struct hg_ring { hg_map_point centre; float radius_m; hg_unit_id unit; } hg_ring;
typedef struct hg_ring_style { hg_color color; float width, fill; } hg_ring_style;

typedef struct hg_path {
    hg_unit_id from;
    HG_SPAN(hg_map_point) points;
    hg_unit_id to;
    hg_color color;
    float width;
    bool dashed, waypoints;
} hg_path;

typedef struct hg_ghost { hg_model_id model; hg_position position; hg_rotation rotation; float scale; bool is_blocked; } hg_ghost;
typedef struct hg_map_grid { hg_map_point corner; float cell_m; hg_size cells; } hg_map_grid;
typedef struct hg_placement_grid { hg_map_grid grid; HG_SPAN(uint8_t) blocked; } hg_placement_grid;
typedef struct hg_territories { hg_map_grid grid; HG_SPAN(uint8_t) owners; float width, fill; } hg_territories;

typedef struct hg_value_layer {
    hg_map_grid grid;
    HG_SPAN(float) values;
    float low, high;
    HG_SPAN(hg_color) ramp;
    float opacity;
    bool smooth;
} hg_value_layer;

// clang-format on
// NOLINTEND(modernize-use-using, readability-identifier-naming, bugprone-macro-parentheses)
