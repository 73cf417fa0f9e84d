#include "silhouettes.h"

namespace hg::test {
namespace {

// Dim, so that the resolve's weighting by luminance has no say.
constexpr float background = 0.004f;

} // namespace

Scene dark_scene() {
    Scene scene = renderer().create_scene(flat_map());
    const Color black{0, 0, 0};
    scene.set_daylight({.plain = PlainLight{.sun = black,
                                            .sky = black,
                                            .ground = black,
                                            .background = {background, background, background},
                                            .exposure = 1}});
    return scene;
}

Shot bare_shot(const Camera& camera, double time_s, int side_px) {
    return {camera, time_s, {side_px, side_px}, {.terrain = false, .shadows = false}};
}

Silhouette silhouette(Scene& scene, const Shot& shot) {
    const Picture picture = renderer().render_still(scene, shot, {.layer = Layer::Radiance});
    const double open = value_at(picture, 0, 0);
    Silhouette result;
    for (int y = 0; y < shot.size.height; ++y) {
        for (int x = 0; x < shot.size.width; ++x) {
            const double covered = std::max(1 - value_at(picture, x, y) / open, 0.0);
            result.area_px += covered;
            result.centre_px += covered * dvec2(x + 0.5, y + 0.5);
        }
    }
    result.centre_px /= result.area_px;
    return result;
}

Camera from_above(dvec3 target, float width_m) {
    return {.eye = {target.x, target.y + 200, target.z},
            .target = {target.x, target.y, target.z},
            .orthographic_size_m = Vec2{width_m, width_m}};
}

Camera from_south(dvec3 target, float width_m) {
    Camera camera = from_above(target, width_m);
    camera.eye = {target.x, target.y, target.z + 200};
    return camera;
}

} // namespace hg::test
