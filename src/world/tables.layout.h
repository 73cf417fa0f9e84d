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
};
SHARED_ALIGNED_ARRAY(Models, Model, 16);

/// Props are four words: x and y; z and scale; yaw and model; tilt. Positions are 16 bits within the chunk's cell, the
/// scale is a half (zero for an empty slot), and the tilt is the x and z of a quaternion applied after the yaw.
struct PropChunk {
    ivec3 origin;
    float largest_radius_m;
    vec4 bounds; ///< Relative to the origin.
};
SHARED_ALIGNED_ARRAY(PropChunks, PropChunk, 16);

struct Unit {
    ivec3 position;
    uint model_and_scale; ///< 16 bits, and a half that is zero while the unit is not shown.
    uvec2 rotation;       ///< A quaternion in four snorms.
    uint team;
    uint epoch; ///< Changes when the unit appears or teleports; states of different epochs are never blended.
};
SHARED_ALIGNED_ARRAY(Units, Unit, 16);

struct Tables {
    Models models;
    Levels levels;
    Clusters clusters;
    Materials materials;
    Uints triangles;     ///< Three vertices of the cluster and a smooth patch, a byte each.
    Uint64s positions;   ///< Three snorms, and the vertex's first joint.
    Uint64s attributes;  ///< An octahedral normal and a uv, in snorms.
    Uints colors;        ///< sRGB.
    Uvec2s skins;        ///< Four joints and four weights.
    Vec4s skin_matrices; ///< Three rows each.
    PropChunks prop_chunks;
    Uvec4s props;
    Units units;
    Units earlier_units;
    Vec4s team_colors;
    uint prop_chunk_count;
    uint prop_position_shift; ///< From a prop's 16 bits to fixed point.
    uint unit_count;
    uint earlier_unit_count;
    float tick_blend; ///< From the earlier units to the later.
    uint padding;
};

END_SHARED

#endif
