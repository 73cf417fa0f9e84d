#include "procgen/erosion.h"

#include "procgen/random.h"

#include <ranges>

namespace hg::procgen {
namespace {

struct Drainage {
    content::Grid<uint32_t> receivers; ///< The index that each sample drains into; its own in a pit.
    std::vector<uint32_t> downstream;  ///< Every sample comes before its receiver.
    Field areas;
};

/// The steepest way down, with each slope weighted at random, so that streams do not follow the grid's eight
/// directions (Fairfield and Leymarie, 1991).
uint32_t find_receiver(const Field& heights, int x, int y, uint32_t seed) {
    constexpr int steps[8][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    const auto own = uint32_t(y * heights.size.x + x);
    if (x == 0 || y == 0 || x == heights.size.x - 1 || y == heights.size.y - 1) return own;
    const uint32_t bits = hash(own + seed);
    uint32_t receiver = own;
    float steepest = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
        const uint32_t other = own + uint32_t(steps[i][1] * heights.size.x + steps[i][0]);
        const float weight = float(12 + ((bits >> (4 * i)) & 15)) * (i < 4 ? 1 : 0.707f);
        const float slope = (heights.values[own] - heights.values[other]) * weight;
        receiver = slope > steepest ? other : receiver;
        steepest = std::max(steepest, slope);
    }
    return receiver;
}

Drainage drain(const Field& heights, uint32_t seed) {
    Drainage drainage{make_grid(heights.size, [&](int x, int y) { return find_receiver(heights, x, y, seed); }),
                      {},
                      Field(heights.size, 1)};
    const std::vector<uint32_t>& receivers = drainage.receivers.values;
    std::vector<uint8_t> waiting(receivers.size());
    for (const uint32_t receiver : receivers) ++waiting[receiver];

    // A pit waits for itself, and so is never listed.
    constexpr uint8_t done = 255;
    drainage.downstream.reserve(receivers.size());
    for (uint32_t start = 0; start < receivers.size(); ++start)
        for (uint32_t i = start; waiting[i] == 0; i = receivers[i]) {
            waiting[i] = done;
            --waiting[receivers[i]];
            drainage.downstream.push_back(i);
            drainage.areas.values[receivers[i]] += drainage.areas.values[i];
        }
    return drainage;
}

} // namespace

Field catchment_areas(const Field& heights) {
    return drain(heights, 0).areas;
}

void erode(Field& heights, const Erosion& erosion) {
    for (int step = 0; step < erosion.steps; ++step) {
        const Drainage drainage = drain(heights, hash(uint32_t(step)));
        for (const uint32_t i : drainage.downstream | std::views::reverse) {
            float& height = heights.values[i];
            if (height <= erosion.base_level) continue;
            const float below = std::max(heights.values[drainage.receivers.values[i]], erosion.base_level);
            const float power = erosion.incision * std::pow(drainage.areas.values[i], 0.38f);
            height = (height + power * below) / (1 + power);
        }
        heights = make_grid(heights.size, [&](int x, int y) {
            const float own = heights.at(x, y);
            if (own <= erosion.base_level) return own;
            const float around = heights.clamped(x - 1, y) + heights.clamped(x + 1, y) + heights.clamped(x, y - 1) +
                                 heights.clamped(x, y + 1);
            const bool is_pit = drainage.receivers.at(x, y) == uint32_t(y * heights.size.x + x);
            return glm::mix(own, around / 4, is_pit ? 1 : erosion.creep) +
                   (erosion.uplift.empty() ? 0 : erosion.uplift.at(x, y));
        });
    }
}

} // namespace hg::procgen
