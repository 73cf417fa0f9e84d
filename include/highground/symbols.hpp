// What stands for units on the screen: strategic icons, bars and the minimap.
#pragma once

#include <highground/types.hpp>

#include <optional>

namespace hg {

enum class IconShape : uint8_t { None, Circle, Square, Diamond, Triangle, Wedge, Hexagon, Cross };

enum class Bars : uint8_t {
    None,
    WhenNeeded, ///< While the unit is damaged or being built.
    Always,
};

/// For all units of one model. Wrecks have none.
struct Symbols {
    IconShape icon = IconShape::None;
    int priority = 0; ///< From 0 to 254. Greater lies on top, among icons and on the minimap.
    Bars bars = Bars::WhenNeeded;
};

/// A rectangle of a shot's pixels that the whole map fills, with north up.
struct HG_API Minimap {
    int x = 0, y = 0;
    Size size{256, 256}; ///< At most 2048 a side.
    int dot_px = 2;      ///< The side of a unit's dot, from 0 to 16.
    bool shows_camera = true;

    /// The place under a point of the shot's picture, given Scene::bounds; empty outside the rectangle.
    std::optional<MapPoint> point_at(Vec2 pixel, const Bounds& map) const;

    /// Where in the shot's picture a place is shown.
    Vec2 pixel_of(MapPoint point, const Bounds& map) const;
};

} // namespace hg
