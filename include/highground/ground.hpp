// Changes to the ground: brushes, decals, roads and building pads.
#pragma once

#include <highground/picture.hpp>

#include <optional>

namespace hg {

/// Acts fully within `hardness · radius_m` of its centre, and fades smoothly to nothing at its radius.
struct Brush {
    MapPoint centre;
    float radius_m = 10;
    float hardness = 0.3f;
};

/// Pictures are eight-bit, and their alpha is opacity. Without either, the decal is its tint.
struct DecalKindDesc {
    Picture albedo;
    Picture normal; ///< Red points right and green up.
    float glow = 0;
};

struct DecalDesc {
    DecalKindId kind;
    MapPoint centre;
    Vec2 size_m{1, 1};
    float yaw = 0; ///< At zero the picture's top is north.
    Color tint;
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
