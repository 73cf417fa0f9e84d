// What the harbour and the battle share.
#pragma once

#include "core/math.h"

#include <highground/scene.hpp>

#include <string>

namespace hg::stages {

/// Tabulates `grade(vec3)`.
template <typename Grade> std::shared_ptr<const ColorLut> tabulate_grade(const Grade& grade) {
    constexpr int size = 17;
    ColorLut lut{.size = size};
    for (int i = 0; i < size * size * size; ++i) {
        const vec3 given = vec3(i % size, i / size % size, i / (size * size)) / float(size - 1);
        const vec3 color = glm::clamp(grade(given), 0.0f, 1.0f);
        lut.values.push_back({color.r, color.g, color.b});
    }
    return std::make_shared<const ColorLut>(std::move(lut));
}

/// A count with commas between its thousands.
inline std::string grouped(int count) {
    std::string digits = std::to_string(count);
    for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

} // namespace hg::stages
