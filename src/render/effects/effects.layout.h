#ifndef HG_RENDER_EFFECTS_EFFECTS_LAYOUT_H
#define HG_RENDER_EFFECTS_EFFECTS_LAYOUT_H

#include "render/common/lighting.layout.h"
#include "render/common/marked_ground.layout.h"
#include "render/common/sprite_tiles.layout.h"
#include "render/common/view.layout.h"
#include "world/effects.layout.h"
#include "world/tables.layout.h"

BEGIN_SHARED

/// A system as one frame sees it, through its unit and joint.
struct PlacedSystem {
    vec3 position; ///< Relative to the view.
    float scale;
    vec4 rotation;
    vec3 velocity_m_s;
    float opacity;
    vec3 span_m; ///< From its position to its end.
    uint padding;
};
SHARED_ALIGNED_ARRAY(PlacedSystems, PlacedSystem, 16);

/// A particle on the screen. Its own space runs from −1 to 1, with y up its picture.
struct Sprite {
    vec4 axes;     ///< Rows that take an offset from the centre into its own space. A dome has its centre and radius.
    vec2 centre;   ///< In pixels; for what lies on the ground, in relative x and z.
    float depth_m; ///< Along the camera's axis; for what lies on the ground, its relative height.
    float hardness_per_m; ///< One over the depth through which it fades.
    uvec2 base;           ///< Four halves: its radiance under the sky and the lamps, and its opacity.
    uvec2 emitted;   ///< Three halves: its own light. Then two snorms: how `base` changes with the normal's x and y.
    uvec2 sun;       ///< The sun's part, and how much of the background it hides.
    uvec2 haze;      ///< What the air adds, and its glow.
    uint toward_sun; ///< In its own space, as snorms.
    uint sunlit;     ///< The sun's visibility at its four corners.
    float taper;     ///< It is 1 + y · taper times as wide, and as near, at y.
    uint shape;
    uint lod_and_blend;    ///< Halves: its pictures' level, and how far it is from one frame to the next.
    uint motion_and_reach; ///< Its motion map, or zero; above that, the map's reach as a half.
    uvec2 frame_corners;   ///< Of the frames before and after, in the flipbook, as unorms.
    vec2 frame_size;
    uint margin;           ///< Halves: how far inside a frame its points are kept.
    uint color_and_normal; ///< Its pictures; zero for a soft disc.
};
SHARED_ALIGNED_ARRAY(Sprites, Sprite, 16);

struct CullSystemsParams {
    Tables tables;
    EffectTables effects;
    PlacedSystems placed;
    Uints first_particles; ///< For each system of a chunk that has any, counted from the chunk's first.
    Uints chunk_particles; ///< How many each chunk has.
    View view;
};

struct PlaceParticlesParams {
    Tables tables;
    EffectTables effects;
    SpriteTiles tiles;
    PlacedSystems placed;
    Uints first_particles;
    Uints first_of_chunks;
    Sprites sprites;
    Lighting lighting;
    View view;
};

/// What marks lie on.
struct BlendParticlesParams {
    SpriteTiles tiles;
    Sprites sprites;
    View view;
    MarkedGround ground;
    Texture depth;
    Texture color;
    StorageImage target;
};

END_SHARED

#endif
