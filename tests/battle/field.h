#pragma once

#include "support/rendering.h"

#include <array>

namespace hg::test {

/// A scene of 256 m under a plain light, with a few models and no fog yet.
struct Field {
    static constexpr float scout_sight_m = 50;

    explicit Field(const Map& map = flat_map());

    UnitId put(ModelId model, Position position, uint8_t team);
    void move(UnitId unit, Position position);

    Picture still(Layer layer = Layer::Color);

    Scene scene;
    ModelId scout, tank, tower;
    Shot shot; ///< From straight above, at one metre to a pixel.
    FrameStats stats;
};

/// Red, green and blue.
std::array<int, 3> color_at(const Picture& picture, int x, int y);

int differing_pixels(const Picture& a, const Picture& b);

} // namespace hg::test
