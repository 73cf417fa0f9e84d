#include "formats/heightmap/relief.h"

#include "content/heightfield.h"
#include "core/jobs.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>

namespace hg::formats {
namespace {

using Heights = content::Grid<float>;

const std::array<ivec2, 4> neighbours{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

template <typename Visit> void for_each_sample(ivec2 size, const Visit& visit) {
    parallel_for(size_t(size.y), [&](size_t y) {
        for (int x = 0; x < size.x; ++x) visit(x, int(y));
    });
}

bool has_gaps(const Heights& heights) {
    return std::ranges::any_of(heights.values, [](float height) { return std::isnan(height); });
}

/// Offers each neighbour of the region to `enters`, which says whether it joins and must not say so twice.
template <typename Enters> void flood(ivec2 size, ivec2 start, const Enters& enters) {
    enters(start);
    for (std::deque<ivec2> front{start}; !front.empty(); front.pop_front()) {
        for (const ivec2 step : neighbours) {
            const ivec2 next = front.front() + step;
            if (next == glm::clamp(next, ivec2(0), size - 1) && enters(next)) front.push_back(next);
        }
    }
}

/// The mean of the valid samples in each 2×2.
Heights halve(const Heights& heights) {
    Heights half(divide_up(heights.size, 2));
    for_each_sample(half.size, [&](int x, int y) {
        float sum = 0, count = 0;
        for (int i = 0; i < 4; ++i) {
            const float height = heights.clamped(2 * x + i % 2, 2 * y + i / 2);
            if (std::isnan(height)) continue;
            sum += height;
            ++count;
        }
        half.at(x, y) = count > 0 ? sum / count : std::numeric_limits<float>::quiet_NaN();
    });
    return half;
}

/// A 1-2-1 filter along one axis. Wide taps count only where the land is nearly level, and so cannot reach across
/// a cliff or round off a ridge.
void smooth_along(const Heights& rounded, const Heights& from, Heights& to, ivec2 reach, float step) {
    const float most_rise = reach.x + reach.y > 1 ? 2.5f * step : infinity;
    const ivec2 end = from.size - reach;
    for_each_sample(from.size, [&](int x, int y) {
        float height = from.at(x, y);
        if (x >= reach.x && y >= reach.y && x < end.x && y < end.y) {
            const float before = from.at(x - reach.x, y - reach.y) - height;
            const float after = from.at(x + reach.x, y + reach.y) - height;
            height += std::abs(before) + std::abs(after) < most_rise ? (before + after) / 4 : 0;
        }
        to.at(x, y) = std::clamp(height, rounded.at(x, y) - step / 2, rounded.at(x, y) + step / 2);
    });
}

} // namespace

void sink_coastal_gaps(Heights& heights, float highest_shore, float floor) {
    content::Grid<uint8_t> seen(heights.size);
    for (int y = 0; y < heights.size.y; ++y) {
        for (int x = 0; x < heights.size.x; ++x) {
            if (!std::isnan(heights.at(x, y)) || seen.at(x, y)) continue;
            int64_t low_shore_lead = 0;
            flood(heights.size, {x, y}, [&](ivec2 at) {
                const float height = heights.at(at.x, at.y);
                if (std::isnan(height)) return !std::exchange(seen.at(at.x, at.y), 1);
                low_shore_lead += height < highest_shore ? 1 : -1;
                return false;
            });
            if (low_shore_lead <= 0) continue;
            flood(heights.size, {x, y}, [&](ivec2 at) {
                const bool gap = std::isnan(heights.at(at.x, at.y));
                if (gap) heights.at(at.x, at.y) = floor;
                return gap;
            });
        }
    }
}

// Pull-push (Gortler et al., "The Lumigraph", 1996), relaxed on each level towards a membrane.
void fill_gaps(Heights& heights) {
    constexpr int relaxations = 8;
    if (!has_gaps(heights)) return;
    Heights half = halve(heights);
    fill_gaps(half);

    content::Grid<uint8_t> gaps(heights.size);
    for_each_sample(heights.size, [&](int x, int y) {
        gaps.at(x, y) = std::isnan(heights.at(x, y));
        if (gaps.at(x, y)) heights.at(x, y) = half.at(x / 2, y / 2);
    });

    // Each pass changes one colour of a chessboard and reads the other, so rows do not race.
    for (int pass = 0; pass < 2 * relaxations; ++pass) {
        for_each_sample(heights.size, [&](int x, int y) {
            if (!gaps.at(x, y) || (x + y + pass) % 2 != 0) return;
            float sum = 0;
            for (const ivec2 step : neighbours) sum += heights.clamped(x + step.x, y + step.y);
            heights.at(x, y) = sum / 4;
        });
    }
}

float rounding_step(const Heights& heights) {
    // Eight-bit heights are often saved again in 16 bits, or as floats from 0 to 1.
    for (const float step : {257.0f, 256.0f, 1.0f, 1.0f / 255}) {
        const auto fits = [&](float height) {
            return std::isnan(height) || std::abs(height / step - std::nearbyint(height / step)) < 1e-4f;
        };
        const auto beyond_one_step = [&](float height) { return std::abs(height) > 1.5f * step; };
        if (std::ranges::all_of(heights.values, fits) && std::ranges::any_of(heights.values, beyond_one_step))
            return step;
    }
    return 0;
}

void smooth_terraces(Heights& heights, float step) {
    const Heights rounded = heights;
    Heights between(heights.size);
    for (const int reach : {1, 2, 4, 8, 4, 2, 1}) {
        smooth_along(rounded, heights, between, {reach, 0}, step);
        smooth_along(rounded, between, heights, {0, reach}, step);
    }
}

Slopes measure_slopes(const Heights& heights) {
    // An odd stride does not fall into step with patterns of a power of two.
    const int stride = int(std::sqrt(double(heights.values.size())) / 256) | 1;
    std::vector<double> slopes;
    for (int y = 0; y + 1 < heights.size.y; y += stride)
        for (int x = 0; x + 1 < heights.size.x; x += stride)
            slopes.push_back(glm::length(dvec2(heights.at(x + 1, y), heights.at(x, y + 1)) - double(heights.at(x, y))));
    const auto count = ptrdiff_t(divide_up(slopes.size(), 10u));
    std::ranges::nth_element(slopes, slopes.end() - count);
    return {std::accumulate(slopes.begin(), slopes.end(), 0.0) / double(slopes.size()),
            std::accumulate(slopes.end() - count, slopes.end(), 0.0) / double(count)};
}

Heights resample(Heights heights, ivec2 size) {
    if (size == heights.size) return heights;
    const content::Heightfield surface{std::move(heights)};
    const dvec2 step = surface.size_m() / dvec2(size - 1);
    Heights result(size);
    for_each_sample(size, [&](int x, int y) { result.at(x, y) = surface.height_at(dvec2(x, y) * step); });
    return result;
}

} // namespace hg::formats
