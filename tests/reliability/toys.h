// Small content for scenes that are played, built without the importers.
#pragma once

#include "core/files.h"
#include "support/rendering.h"

namespace hg::test {

/// A hull, and a turret that nods once a second in clip 0.
inline Model make_jointed_model() {
    constexpr Vec3 corners[] = {{0, 0, 3}, {2, 0, -2}, {-2, 0, -2}, {0, 3, 0}};
    constexpr uint32_t indices[] = {0, 1, 3, 1, 2, 3, 2, 0, 3};
    constexpr std::array<uint8_t, 4> joints[] = {{0}, {0}, {0}, {1}};
    return Model(ModelDesc{.meshes = {{.vertex_count = 4, .positions = corners, .indices = indices, .joints = joints}},
                           .joints = {{"hull"}, {"turret", 0}},
                           .clips = {{{"nod", 1}, {{}, {}, {}, {.translation = {0, 1, 0}}}}},
                           .turrets = {{1, 1}}});
}

/// Hills, with inlets below −2 m.
inline double shoal_height_m(double x, double z) {
    return 6 * std::sin(x / 30) * std::cos(z / 20);
}

inline Map make_shoals() {
    return make_map({64, 64}, 4, shoal_height_m, -2);
}

inline Font plain_font() {
    return Font(read_file(FONT_FILE));
}

} // namespace hg::test
