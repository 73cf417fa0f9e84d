// Changes to the ground: brushes, decals, roads and building pads.
#pragma once

#include <highground/picture.hpp>

#include <optional>
#include <span>

namespace hg {

/// Acts fully within `hardness · radius_m` of its centre, and fades smoothly to nothing at its radius.
struct Brush {
    MapPoint centre;
    float radius_m = 10;
    float hardness = 0.3f;
};

/// New values for a rectangle of a grid, in rows from the north.
template <typename T> struct GridPatch {
    int x = 0, y = 0;
    Size size;
    std::span<const T> values;
};

/// Pictures are eight-bit, and their alpha is opacity. Without either, the decal is its tint.
struct DecalKindDesc {
    Picture albedo;
    Picture normal; ///< Red points right and green up.
    float glow = 0;
};

/// A decal with at least this feather along both sides is a stain. On generated ground its edge frays, and the ground's
/// detail shows through its colour. On an author's textures it is like any other decal.
inline constexpr float stain_feather = 0.3f;

struct DecalDesc {
    DecalKindId kind;
    MapPoint centre;
    Vec2 size_m{1, 1};
    float yaw = 0; ///< At zero the picture's top is north.
    Color tint;
    Vec2 repeats{1, 1}; ///< Of the picture, along each side.
    Vec2 feather;       ///< The share of each side over which both of its ends fade out. See `stain_feather`.
};

struct RoadDesc {
    std::vector<MapPoint> points; ///< At least two.
    float width_m = 6;
    DecalKindId kind; ///< Spans the width and repeats along the road. The default is packed earth.
    Color tint;
};

/// A level rectangle for a building, which the ground around it slopes up or down to meet.
struct PadDesc {
    MapPoint centre;
    Vec2 size_m{10, 10};
    float yaw = 0;
    std::optional<float> height_m; ///< By default that of the ground at the centre.
    DecalKindId kind;              ///< The default is packed earth.
    Color tint;
};

} // namespace hg
