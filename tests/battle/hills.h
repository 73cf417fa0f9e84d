#pragma once

#include "support/rendering.h"

#include <cmath>

namespace hg::test {

inline double hills(double x, double z) {
    return 9 * std::sin(x / 23) * std::cos(z / 31);
}

inline Map hilly_map() {
    return make_map({256, 256}, 1, hills);
}

} // namespace hg::test
