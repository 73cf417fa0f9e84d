#ifndef HG_RENDER_OVERLAYS_OVERLAYS_LAYOUT_H
#define HG_RENDER_OVERLAYS_OVERLAYS_LAYOUT_H

#include "render/common/fog.layout.h"
#include "render/common/icons.layout.h"
#include "render/common/marked_ground.layout.h"
#include "render/common/stamps.layout.h"
#include "render/common/view.layout.h"
#include "world/tables.layout.h"

BEGIN_SHARED

// Kinds of shape. The rings' own come first.
const uint ring_kind_count = 8;
const uint stroke_mark = 8;
const uint stroke_icon_mark = 9; ///< Shows only once the unit is as small as an icon, and then over all that stands.
const uint stroke_line = 10;
const uint stroke_dashes = 11;
const uint stroke_waypoint = 12;

/// How far the glow inside a ring or a border reaches, in logical units.
const float glow_width = 14.0f;

/// A place on the map or, unless the generation is zero, a unit.
struct ShapeEnd {
    ivec2 point; ///< In fixed point.
    uint slot;
    uint generation;
};

struct ShapeDesc {
    ShapeEnd from;
    ShapeEnd to;
    uint kind;
    uint color;   ///< sRGB and opacity.
    float width;  ///< In logical units.
    float size_m; ///< A ring's radius, or how much of a path's fixed length follows this line.
};
SHARED_ALIGNED_ARRAY(ShapeDescs, ShapeDesc, 16);

/// All that lies `radius_m` from a line between two relative places, which are the same but for paths.
struct Shape {
    vec2 from;
    vec2 to;
    float radius_m;
    uint kind_and_width; ///< The width is a half, in pixels, in the upper bits.
    uint color;
    float rest_m;
};
SHARED_ALIGNED_ARRAY(Shapes, Shape, 16);

/// For each square of the screen, a word with a bit for each kind that may touch it, and then a bit for each shape.
/// Of each 1024 shapes, neighbours are in neighbouring words, so that lanes with a word each load them together.
struct ShapeBins {
    Shapes shapes;
    Uints words;
    uint words_per_bin; ///< Zero without shapes: all bins are then one empty word.
    int columns;
};
const int shape_bin_px = 128;

struct PlaceShapesParams {
    Tables tables;
    View view;
    ShapeBins bins;
    ShapeDescs descs;
    Uints generations;
    Roles roles;
    MarkedGround ground;
    uint first;
    uint count;
    float scale;
    float icon_px;
};

struct CellGrid {
    Uints cells;  ///< A float, two bytes or one each. Null if the layer is absent.
    ivec2 corner; ///< In fixed point.
    ivec2 size;
    float cell_m;
    float width; ///< Of its lines, in logical units.
    float opacity;
    uint is_smooth;
};

struct RingLook {
    uint color;
    float width;
    float fill;
};

const uint no_owner = 255;
const uint border_steps_per_cell = 4;
const uint ramp_size = 16;
const uint outline_color_count = 24;

/// The colours that overlays share.
struct OverlayInks {
    RingLook rings[ring_kind_count];
    uint outlines[outline_color_count];
    uint ramp[ramp_size];
    uint ramp_count;
    float scale;
};

struct DrawOverlaysParams {
    View view;
    Vec4s team_colors;
    ShapeBins bins;
    Stamps stamps;
    CellGrid values; ///< From 0 to 1, or negative where it is clear.
    CellGrid territories;
    CellGrid placement;
    OverlayInks inks;
    MarkedGround ground;
    FogLevels fog;
    float dash_m;
    float dash_phase;
    Texture depth;
    Texture water; ///< The depth of its surface; may be zero.
    Texture picture;
    StorageImage target;
};

END_SHARED

#endif
