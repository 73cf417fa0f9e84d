// Models and their instances, as shaders read them.
#ifndef HG_WORLD_TABLES_LAYOUT_H
#define HG_WORLD_TABLES_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

/// World positions are integers of this many to the metre, so that the camera can be subtracted exactly.
const float fixed_per_metre = 1024.0f;

/// Instances are culled in groups of this many.
const uint chunk_size = 64;

// A material's flags; its clusters repeat them.
const uint material_sampler_mask = 3;
const uint material_cut_out = 1u << 2;
const uint material_blended = 1u << 3;
const uint material_double_sided = 1u << 4;
const uint material_foliage = 1u << 5;
const uint material_team_in_alpha = 1u << 6; ///< The albedo's alpha is the team mask, and there is no other mask.
const uint material_team_multiplies = 1u << 7;
const uint material_glows_at_night = 1u << 8;
const uint material_treads = 1u << 9;
const uint cluster_has_colors = 1u << 10;
const uint cluster_blends_joints = 1u << 11;
const uint material_function_shift = 12; ///< The last four bits number the game's own surface function.

struct Material {
    uint albedo_and_normal; ///< Two textures of 16 bits.
    uint mask_and_flags;
    uvec2 albedo_factor; ///< Four halves.
    uvec2 mask_factor;
    float roughness;
    float alpha_cutoff;
};
SHARED_ALIGNED_ARRAY(Materials, Material, 16);

/// Vertices and bounds are in the model's cube, which spans −1 to 1.
struct Cluster {
    uint first_vertex;
    uint first_triangle;
    uint material;
    uint count_and_flags; ///< Triangles (8 bits), the power of two that scales its uvs (8), flags (16).
    vec4 bounds;
};
SHARED_ALIGNED_ARRAY(Clusters, Cluster, 16);

struct Level {
    uint first_cluster;
    uint cluster_count;
    uint triangle_count;
    float error_m;
};
SHARED_ALIGNED_ARRAY(Levels, Level, 16);

struct Model {
    vec4 bounds;
    vec4 cube; ///< Centre and half side.
    uint first_level;
    uint level_count;
    uint rest_pose; ///< Its first skin matrix; zero without joints.
    uint surface_class;
    vec3 splat_albedo;
    float area_above;
    vec3 splat_team_albedo;
    float area_side;
    vec3 splat_glow;
    float sway; ///< How far a steady wind bends its top, in half sides of the cube.
    uint first_joint;
    uint joint_count;
    uint first_clip;
    float half_height; ///< At rest, in half sides of the cube.
};
SHARED_ALIGNED_ARRAY(Models, Model, 16);

/// Axes are in the joint's own frame, and zero where it does not aim.
struct Joint {
    vec4 joint_from_cube[3]; ///< Rows.
    vec4 rest_rotation;      ///< Within the model.
    vec3 yaw_axis;
    int parent;
    vec3 pitch_axis;
    uint padding;
};
SHARED_ALIGNED_ARRAY(Joints, Joint, 16);

/// Relative to the parent. The last two members serve the lists of poses that a game has set.
struct JointPose {
    vec4 rotation;
    vec3 translation;
    uint joint;
    vec3 scale;
    uint next; ///< Zero ends the list.
};
SHARED_ALIGNED_ARRAY(JointPoses, JointPose, 16);

struct Clip {
    uint first_row; ///< After the model's rest pose, in rows of all its joints.
    uint last_frame;
    uint loops;
};
SHARED_ARRAY(Clips, Clip);

/// Props are four words: x and y; z and scale; yaw and model; tilt. Positions are 16 bits within the chunk's cell, the
/// scale is a half (zero for an empty slot), and the tilt is the x and z of a quaternion applied after the yaw.
struct PropChunk {
    ivec3 origin;
    uint largest; ///< Of any prop, as halves: its reach from its foot, and the root of its silhouette's area.
    vec4 bounds;  ///< Relative to the origin.
};
SHARED_ALIGNED_ARRAY(PropChunks, PropChunk, 16);

struct Unit {
    ivec3 position;
    uint model_and_scale; ///< 16 bits, and a half that is zero while the unit is not shown.
    uvec2 rotation;       ///< A quaternion in four snorms.
    uint aim;             ///< Yaw and pitch, in 65,536ths of a turn.
    uint state;
};
SHARED_ALIGNED_ARRAY(Units, Unit, 16);

// The parts of a unit's state.
const uint unit_team_mask = 31;
const uint unit_has_motion = 1u << 5;
const uint unit_rides = 1u << 6;
const uint unit_epoch_mask = 0x1FFu << 7; ///< Changes when it appears or teleports; epochs are never blended.
const uint unit_unbuilt_mask = 0xFFu << 16;
const uint unit_damage_mask = 0x7Fu << 24;
const uint unit_is_wreck = 1u << 31;
const uint unit_wear_mask = unit_unbuilt_mask | unit_damage_mask | unit_is_wreck;

/// The box around the origins of a chunk's shown units.
struct UnitChunk {
    ivec3 low;
    float reach_m; ///< Of any unit from its origin; zero if none is shown.
    ivec3 high;
    float largest_side_m; ///< The root of the largest silhouette's area.
};
SHARED_ALIGNED_ARRAY(UnitChunks, UnitChunk, 16);

/// Times and rates are integers, whose products wrap around exactly where a loop does, so no age makes one judder.
const int time_fraction_bits = 16;
const int lap_rate_fraction_bits = 32;

/// A rider may itself carry, in a chain of up to this many riders.
const uint max_rider_depth = 4;

/// What changes less often than a tick. Of each pair, the first is the clip that plays and the second the one before.
struct UnitMotion {
    int64_t starts[2];
    int64_t lap_rates[2];
    uint clips[2]; ///< One more than the model's clip, or zero for the rest pose; then the lap's share at the start.
    float fade_s;
    uint carrier;        ///< Its slot (24 bits) and joint (8).
    uint first_set_pose; ///< Zero for none.
    uint tread_rate;     ///< In 65,536ths of a repeat each second.
    uint tread_phase;    ///< At time zero, with 32 bits to a repeat.
    uint padding;
};
SHARED_ALIGNED_ARRAY(UnitMotions, UnitMotion, 16);

/// A bit for each cell of the fog of war, in rows that start with a new word.
struct SightPlane {
    Uints words;
    ivec2 size;
    float cells_per_m;
    uint row_words; ///< Zero without fog.
};

struct Tables {
    Models models;
    Levels levels;
    Clusters clusters;
    Materials materials;
    Uints triangles;         ///< Three vertices of the cluster and a smooth patch, a byte each.
    Uint64s positions;       ///< Three snorms, and the vertex's first joint.
    Uint64s attributes;      ///< An octahedral normal and a uv, in snorms.
    Uints colors;            ///< sRGB.
    Uvec2s skins;            ///< Four joints and four weights.
    Vec4s skin_matrices;     ///< Three rows each.
    JointPoses joint_frames; ///< One for each skin matrix.
    Joints joints;
    Clips clips;
    PropChunks prop_chunks;
    Uvec4s props;
    Units units;
    Units earlier_units;
    UnitChunks unit_chunks;
    UnitChunks earlier_unit_chunks;
    UnitMotions unit_motions;
    JointPoses set_poses;
    Vec4s team_colors;
    SightPlane sight; ///< What the frame's team sees.
    int64_t time;
    uint prop_chunk_count;
    uint prop_position_shift; ///< From a prop's 16 bits to fixed point.
    uint unit_count;
    uint earlier_unit_count;
    uint ticked_unit_count; ///< As the last, but also once the frame has reached the later tick.
    float ticks_per_s;
    float tick_blend;        ///< From the earlier units to the later.
    uint unit_states_in_use; ///< Of `unit_has_motion`, `unit_rides` and `unit_wear_mask`, what any unit has had.
};

END_SHARED

#endif
