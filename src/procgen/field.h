// Grids of numbers: fractal and cellular noise, filtering and sampling.
#pragma once

#include "content/grid.h"
#include "core/jobs.h"

namespace hg::procgen {

using Field = content::Grid<float>;

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller.
inline float ramp(float from, float to, float value) {
    const float t = glm::clamp((value - from) / (to - from), 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}

inline uint8_t to_byte(float unit) {
    return uint8_t(std::lrint(glm::clamp(unit, 0.0f, 1.0f) * 255));
}

inline ivec2 floor_to_int(vec2 point) {
    const ivec2 truncated(point);
    return truncated - ivec2(glm::lessThan(point, vec2(truncated)));
}

/// Calls `visit(x, y)` for a whole grid, with rows in parallel.
template <typename Visit> void for_each_texel(ivec2 size, const Visit& visit) {
    parallel_for(size_t(size.y), [&](size_t y) {
        for (int x = 0; x < size.x; ++x) visit(x, int(y));
    });
}

template <typename Value> auto make_grid(ivec2 size, const Value& value) {
    content::Grid<decltype(value(0, 0))> grid(size);
    for_each_texel(size, [&](int x, int y) { grid.at(x, y) = value(x, y); });
    return grid;
}

/// A texel of a grid that repeats; its sides are powers of two.
template <typename Tile> auto& wrapped(Tile& tile, int x, int y) {
    return tile.at(x & (tile.size.x - 1), y & (tile.size.y - 1));
}

template <typename Fetch> float bilinear(vec2 point, const Fetch& fetch) {
    const ivec2 at = floor_to_int(point);
    const vec2 t = point - vec2(at);
    return glm::mix(glm::mix(fetch(at.x, at.y), fetch(at.x + 1, at.y), t.x),
                    glm::mix(fetch(at.x, at.y + 1), fetch(at.x + 1, at.y + 1), t.x), t.y);
}

/// Whole coordinates fall on texels.
inline float sample_wrapped(const Field& tile, vec2 point) {
    return bilinear(point, [&](int x, int y) { return wrapped(tile, x, y); });
}

/// Samples a grid that spans 0 to 1, as a map-wide picture does.
template <typename T> float sample_spanning(const content::Grid<T>& grid, vec2 uv) {
    return bilinear(uv * vec2(grid.size) - 0.5f, [&](int x, int y) { return float(grid.clamped(x, y)); });
}

/// The change from one texel to the next, along each axis.
inline vec2 gradient(const Field& field, int x, int y) {
    return 0.5f *
           vec2(field.clamped(x + 1, y) - field.clamped(x - 1, y), field.clamped(x, y + 1) - field.clamped(x, y - 1));
}

/// A square tile of noise with mean 0 and deviation 1. Its largest features fit `features` times along each axis, and
/// each finer octave is `gain` times as strong. Sides and counts are powers of two.
Field fractal_noise(int side, ivec2 features, float gain, uint32_t seed);

enum class Edge : uint8_t { Wrap, Clamp };

/// A box filter whose cost does not depend on its radius. Wrapping needs sides that are powers of two.
Field blur(const Field& field, int radius, Edge edge);

/// Worley's cellular noise, repeating over the unit square.
class Cells {
public:
    struct Hit {
        uint32_t id = 0;  ///< Random bits of the nearest cell.
        vec2 offset{0};   ///< From its centre, in cells.
        float border = 0; ///< Zero on the border with the next cell, and about 1 at the centre.

        /// One of four numbers from −1 to 1 that belong to the cell.
        float trait(int index) const { return float((id >> (8 * index)) & 255) / 127.5f - 1; }
    };

    /// The counts are powers of two.
    Cells(ivec2 counts, float jitter, uint32_t seed);
    Hit at(vec2 uv) const;

private:
    struct Site {
        vec2 position{0};
        uint32_t id = 0;
    };
    content::Grid<Site> sites_;
};

} // namespace hg::procgen
