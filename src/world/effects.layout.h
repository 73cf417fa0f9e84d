// Effects and their playing copies, as shaders read them.
#ifndef HG_WORLD_EFFECTS_LAYOUT_H
#define HG_WORLD_EFFECTS_LAYOUT_H

#include "world/trails.layout.h"

BEGIN_SHARED

// The values of ParticleShape.
const uint shape_billboard = 0;
const uint shape_streak = 1;
const uint shape_beam = 2;
const uint shape_mark = 3;
const uint shape_track = 4;
const uint shape_dome = 5;

const uint emitter_lit = 1;
const uint emitter_team_colored = 2;
const uint emitter_random_roll = 4;
const uint emitter_left_behind = 8;
const uint emitter_trails = 16;

/// Columns of the tables that go by age.
const int effect_ages = 64;

/// A system's speed has this many bits below the point.
const int speed_fraction_bits = 12;

struct Flipbook {
    Texture color; ///< Zero for a soft disc.
    Texture normal;
    Texture motion;
    float motion_reach;
    ivec2 frames;
    vec2 frame_texels;
};

struct Emitter {
    Flipbook flipbook;
    vec3 origin_m;
    uint shape;
    vec3 direction;
    uint flags;
    vec3 acceleration_mps2;
    uint period; ///< In fixed time; zero unless it loops.
    float aspect;
    float streak_s;
    float additive;
    float softness;
};
SHARED_ALIGNED_ARRAY(Emitters, Emitter, 16);

/// The textures are the tables of content::BakedEffect.
struct Effect {
    Texture birth;
    Texture color;
    Texture position;
    Texture rotation;
    Texture scale;
    uint first_emitter;
    uint rows;
    uint copies;
    float reach_m;
    float longest_life_s;
    int weather_cube; ///< In fixed point; zero unless it is weather.
    uint padding;
};
SHARED_ALIGNED_ARRAY(Effects, Effect, 16);

/// Times and positions are in fixed point.
struct System {
    int64_t start;
    int64_t stop;   ///< No particle is born after it.
    int64_t over;   ///< None is alive after it.
    uvec2 rotation; ///< Four snorms.
    ivec3 position;
    float scale; ///< Zero for an empty slot.
    ivec3 end;
    float arc_m;
    uvec2 tint; ///< Four halves.
    uint effect;
    uint seed;
    uint unit; ///< One more than the slot of the unit that carries it; zero for none.
    int joint;
    uint speed;
    uint team_and_has_end; ///< A byte each.
};
SHARED_ALIGNED_ARRAY(Systems, System, 16);

/// Systems are culled in runs of this many slots first.
const uint systems_per_chunk = 64;

struct SystemChunk {
    ivec3 low;
    float reach_m; ///< Beyond the box. Negative if it is empty, and vast if any system is weather or rides on a unit.
    ivec3 high;
    uint padding;
};
SHARED_ALIGNED_ARRAY(SystemChunks, SystemChunk, 16);

struct EffectTables {
    Effects effects;
    Emitters emitters;
    Systems systems;
    SystemChunks chunks;
    TrailTables trails;
    uint system_count;
    uint chunk_count;
};

END_SHARED

#endif
