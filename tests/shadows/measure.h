// What the tests of shadows and of lamps share.
#pragma once

#include "support/rendering.h"

#include <gtest/gtest.h>

namespace hg::test {

/// Every choice of the `shading` setting, by name; one empty name if there is no choice.
inline std::vector<std::string> shading_names() {
    for (const Settings::Entry& entry : Settings().entries()) {
        if (entry.key == "shading") return entry.choices;
    }
    return {""};
}

struct EachShading : testing::TestWithParam<std::string> {
    Shot shot_of(const Camera& camera) const {
        Shot shot = small_shot(camera);
        if (!GetParam().empty()) shot.settings.set("shading", GetParam());
        shot.settings.shadow_size = 256;
        return shot;
    }
};

inline const auto shadings = testing::ValuesIn(shading_names());

inline Daylight sun_alone(Vec3 toward_sun, float strength = 1) {
    const Color black{0, 0, 0};
    return {.plain = PlainLight{toward_sun, {strength, strength, strength}, black, black, black, 1}};
}

inline Picture radiance(Scene& scene, const Shot& shot, FrameStats* stats = nullptr) {
    return renderer().render_still(scene, shot, {.layer = Layer::Radiance, .stats = stats});
}

/// Calls `visit(x, y, point)` for each pixel whose centre looks at the plane of height zero.
void for_ground_pixels(const Shot& shot, const auto& visit) {
    for (int y = 0; y < shot.size.height; ++y) {
        for (int x = 0; x < shot.size.width; ++x) {
            const Ray ray = shot.camera.ray({float(x) + 0.5f, float(y) + 0.5f}, shot.size);
            const dvec3 from(ray.origin.x, ray.origin.y, ray.origin.z);
            const dvec3 along(ray.direction.x, ray.direction.y, ray.direction.z);
            if (along.y < 0) visit(x, y, from - along * (from.y / along.y));
        }
    }
}

inline FrameStats draw(View& view, Scene& scene, const Shot& shot) {
    view.render(scene, shot);
    view.wait();
    return view.stats();
}

} // namespace hg::test
