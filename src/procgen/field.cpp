#include "procgen/field.h"

#include "procgen/random.h"

#include <algorithm>
#include <array>

namespace hg::procgen {
namespace {

// Chaikin's corner cutting. Repeated, it converges to a quadratic B-spline, so all octaves together cost little more
// than the finest one.
Field double_width(const Field& tile) {
    Field wide({tile.size.x * 2, tile.size.y});
    for (int y = 0; y < tile.size.y; ++y)
        for (int x = 0; x < tile.size.x; ++x) {
            wide.at(2 * x, y) = 0.75f * tile.at(x, y) + 0.25f * wrapped(tile, x - 1, y);
            wide.at(2 * x + 1, y) = 0.75f * tile.at(x, y) + 0.25f * wrapped(tile, x + 1, y);
        }
    return wide;
}

Field double_height(const Field& tile) {
    Field tall({tile.size.x, tile.size.y * 2});
    for (int y = 0; y < tall.size.y; ++y) {
        const float* own = &tile.at(0, y / 2);
        const float* next = &wrapped(tile, 0, y / 2 + (y % 2 == 0 ? -1 : 1));
        float* row = &tall.at(0, y);
        for (int x = 0; x < tile.size.x; ++x) row[x] = 0.75f * own[x] + 0.25f * next[x];
    }
    return tall;
}

void standardise(Field& field) {
    double sum = 0, squares = 0;
    for (const float value : field.values) {
        sum += value;
        squares += value * value;
    }
    const auto count = double(field.values.size());
    const auto mean = float(sum / count), scale = float(1 / std::sqrt(squares / count - sum * sum / (count * count)));
    for (float& value : field.values) value = (value - mean) * scale;
}

/// Transposes as it filters, so that two calls filter both axes.
Field blur_rows(const Field& field, int radius, Edge edge) {
    Field result({field.size.y, field.size.x});
    const double share = 1.0 / (2 * radius + 1);
    const auto column = [&](int x) {
        return edge == Edge::Wrap ? x & (field.size.x - 1) : std::clamp(x, 0, field.size.x - 1);
    };
    constexpr int band = 8; // Rows at once, so that their stores share cache lines.
    parallel_for(size_t(divide_up(field.size.y, band)), [&](size_t index) {
        const int first = int(index) * band, rows = std::min(band, field.size.y - first);
        std::array<double, band> sums{};
        for (int x = -radius; x <= radius; ++x)
            for (int row = 0; row < rows; ++row) sums[size_t(row)] += field.at(column(x), first + row);
        for (int x = 0; x < field.size.x; ++x) {
            const int entering = column(x + radius + 1), leaving = column(x - radius);
            for (int row = 0; row < rows; ++row) {
                result.at(first + row, x) = float(sums[size_t(row)] * share);
                sums[size_t(row)] += field.at(entering, first + row) - field.at(leaving, first + row);
            }
        }
    });
    return result;
}

} // namespace

Field fractal_noise(int side, ivec2 features, float gain, uint32_t seed) {
    Random random(seed);
    Field tile(features);
    for (float strength = 1;; strength *= gain) {
        if (strength > 0.002f)
            for (float& value : tile.values) value += random.around(0, strength);
        if (tile.size == ivec2(side)) break;
        if (tile.size.x < side) tile = double_width(tile);
        if (tile.size.y < side) tile = double_height(tile);
    }
    standardise(tile);
    return tile;
}

Field blur(const Field& field, int radius, Edge edge) {
    return blur_rows(blur_rows(field, radius, edge), radius, edge);
}

Cells::Cells(ivec2 counts, float jitter, uint32_t seed) : sites_(counts) {
    Random random(seed);
    for (Site& site : sites_.values) site = {0.5f + (random.in_square() - 0.5f) * jitter, random.bits()};
}

Cells::Hit Cells::at(vec2 uv) const {
    const vec2 point = uv * vec2(sites_.size);
    const ivec2 home = floor_to_int(point);
    const auto offset_from = [&](int neighbour) {
        const ivec2 cell = home + ivec2(neighbour % 3 - 1, neighbour / 3 - 1);
        return point - vec2(cell) - wrapped(sites_, cell.x, cell.y).position;
    };
    float nearest = infinity, second = infinity;
    int winner = 0;
#pragma GCC unroll 9
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const vec2 offset = offset_from(neighbour);
        const float squared = glm::dot(offset, offset);
        winner = squared < nearest ? neighbour : winner;
        second = std::min(second, std::max(nearest, squared));
        nearest = std::min(nearest, squared);
    }
    return {wrapped(sites_, home.x + winner % 3 - 1, home.y + winner / 3 - 1).id, offset_from(winner),
            std::sqrt(second) - std::sqrt(nearest)};
}

} // namespace hg::procgen
