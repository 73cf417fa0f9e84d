#include "support/probes.h"

#include <gtest/gtest.h>

namespace hg::test {

dvec3 eye_of(const Shot& shot) {
    return {shot.camera.eye.x, shot.camera.eye.y, shot.camera.eye.z};
}

dvec3 ray_direction(const Shot& shot, dvec2 pixel) {
    const Position target = shot.camera.target;
    const dvec3 forward = glm::normalize(dvec3(target.x, target.y, target.z) - eye_of(shot));
    const dvec3 right = glm::normalize(glm::cross(forward, dvec3(0, 1, 0))), up = glm::cross(right, forward);
    const dvec2 slope = (2.0 * pixel - dvec2(shot.size.width, shot.size.height)) / double(shot.size.height) *
                        std::tan(shot.camera.fov_y / 2.0);
    return forward + right * slope.x - up * slope.y;
}

Scene lit_scene(const Map& map, const PlainLight& light) {
    Scene scene = renderer().create_scene(map);
    scene.set_daylight({.plain = light});
    return scene;
}

Picture render_layer(Scene& scene, const Shot& shot, Layer layer) {
    return renderer().render_still(scene, shot, {.layer = layer});
}

Picture settled_picture(View& view, Scene& scene, const Shot& shot) {
    for (int frame = 0; frame < 200; ++frame) {
        view.render(scene, shot);
        view.wait();
        if (view.stats().pending_pages == 0) break;
    }
    EXPECT_EQ(view.stats().pending_pages, 0u);
    return view.read_picture();
}

double differing_share(const Picture& a, const Picture& b, int tolerance) {
    if (a.rgba.empty() || a.rgba.size() != b.rgba.size()) return 1;
    size_t differing = 0;
    for (size_t i = 0; i < a.rgba.size(); i += 4) {
        const auto differs = [&](size_t channel) {
            return std::abs(a.rgba[i + channel] - b.rgba[i + channel]) > tolerance;
        };
        differing += differs(0) || differs(1) || differs(2);
    }
    return 4.0 * double(differing) / double(a.rgba.size());
}

} // namespace hg::test
