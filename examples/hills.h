// Content for the examples that read no files.
#pragma once

#include <highground/highground.hpp>

#include <cmath>

/// 256 metres a side, with a hill in the middle.
inline hg::Map make_hills() {
    constexpr int side = 65;
    std::vector<float> heights_m;
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x) {
            const double from_middle = std::hypot(x - side / 2, z - side / 2);
            heights_m.push_back(
                float(24 * std::exp(-from_middle * from_middle / 90) + std::sin(x * 0.4) * std::cos(z * 0.3)));
        }
    }
    return hg::Map(hg::MapDesc{.samples = {side, side},
                               .heights_m = heights_m,
                               .cell_m = 4,
                               .layers = {{.name = "grass", .tint = hg::Color::from_hex(0x5E7F3A)}}});
}
