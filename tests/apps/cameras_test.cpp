#include "apps/cli/zoom_path.h"
#include "content/map.h"

#include <highground/camera_controller.hpp>
#include <highground/error.hpp>
#include <highground/stage.hpp>

#include <gtest/gtest.h>

#include <random>

namespace hg {
namespace {

constexpr Size picture{1280, 720};

/// 4 × 2 km of hills and sea, with a pit 300 m deep around the first start.
Map rough_map() {
    content::Map map{.terrain = {content::Grid<float>({257, 129}), 16}, .water = content::Water{.level_m = 10}};
    map.markers.push_back({.position_m = {800, 800}});
    for (int z = 0; z <= 128; ++z) {
        for (int x = 0; x <= 256; ++x) {
            const float from_start = glm::distance(vec2(x, z), vec2(50));
            const float rim_m = from_start > 2 && from_start < 12 ? 300 : 0;
            map.terrain.heights_m.at(x, z) = 30 + 60 * std::sin(float(x) / 11) * std::cos(float(z) / 7) + rim_m;
        }
    }
    return Map(std::make_shared<const content::Map>(std::move(map)));
}

double distance_m(Position a, Position b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

double zoom_m(const Camera& camera) {
    return distance_m(camera.eye, camera.target);
}

double pitch(const Camera& camera) {
    return std::asin((camera.eye.y - camera.target.y) / zoom_m(camera));
}

class Controller : public testing::Test {
protected:
    Position on_ground(double x, double z) const { return {x, ground.height_m({x, z}), z}; }
    Vec2 pixel_of(Position point) const { return controller.camera().project(point, picture).value_or(Vec2{-1, -1}); }

    double miss_px(Position point, Vec2 pixel) const {
        return std::hypot(pixel_of(point).x - pixel.x, pixel_of(point).y - pixel.y);
    }

    CameraGround ground = CameraGround::of(rough_map());
    CameraController controller{ground, picture};
};

TEST_F(Controller, KeepsTheGroundUnderTheCursorFromTheWholeMapToOneUnit) {
    for (const Position point : {on_ground(3000, 1500), on_ground(300, 300), on_ground(930, 800)}) {
        controller.jump_to(Camera::overview(ground.bounds, picture));
        const Vec2 pixel = pixel_of(point);
        const double first_pitch = pitch(controller.camera());
        for (int frame = 0; frame < 240; ++frame) {
            if (frame % 4 == 0) controller.zoom(pixel, 1.2f);
            const double before_m = distance_m(controller.camera().eye, point);
            controller.update(1.0 / 60);
            ASSERT_LT(miss_px(point, pixel), 1) << frame;
            ASSERT_NEAR(distance_m(controller.camera().eye, point) / before_m, 0.95, 0.051) << frame;
        }
        EXPECT_NEAR(distance_m(controller.camera().eye, point), 6, 0.5);
        EXPECT_LT(pitch(controller.camera()), first_pitch);
    }
}

TEST_F(Controller, ShowsTheWholeMapWhenZoomedOutAndThenRests) {
    controller.jump_to(Camera::orbit(on_ground(4000, 100), 20, 1, 0.2f));
    for (int notch = 0; notch < 60; ++notch) {
        controller.zoom({640, 360}, 0.8f);
        controller.update(0.1);
    }
    controller.update(1);
    EXPECT_FALSE(controller.is_moving());
    EXPECT_GT(pitch(controller.camera()), 1.2);
    for (const Position corner : {on_ground(0, 0), on_ground(4096, 0), on_ground(0, 2048), on_ground(4096, 2048)}) {
        EXPECT_NEAR(pixel_of(corner).x, 640, 640);
        EXPECT_NEAR(pixel_of(corner).y, 360, 360);
    }
}

TEST_F(Controller, DragsTheGrabbedGroundAndTurnsAboutTheMiddle) {
    const Position middle = on_ground(2500, 1000), point = on_ground(2560, 1030);
    controller.jump_to(Camera::orbit(middle, 500, 0.5f, 0.8f));
    controller.turn(1, 0.2f);
    EXPECT_LT(miss_px(middle, {640, 360}), 0.1);
    EXPECT_LT(distance_m(controller.camera().eye, Camera::orbit(middle, 500, 1.5f, 1).eye), 0.01);

    controller.grab(pixel_of(point));
    for (const Vec2 pixel : {Vec2{100, 100}, Vec2{1200, 700}}) {
        controller.drag(pixel);
        EXPECT_LT(miss_px(point, pixel), 0.5);
    }
}

TEST_F(Controller, LooksAtAPlaceWithTheSameZoomAndHeading) {
    controller.jump_to(Camera::orbit(on_ground(2500, 1000), 500, 0.5f, 0.8f));
    controller.look_at({1200, 700});
    EXPECT_LT(distance_m(controller.camera().eye, Camera::orbit(on_ground(1200, 700), 500, 0.5f, 0.8f).eye), 0.01);
}

TEST_F(Controller, MovesAlikeAtAnyFrameRate) {
    const auto fly = [&](int rate) {
        controller.jump_to(Camera::orbit(on_ground(2500, 1500), 600, 0, 0.8f));
        controller.zoom({900, 300}, 2);
        controller.steer({.forward = 1, .turn_left = 0.5f});
        for (int frame = 0; frame < rate; ++frame) controller.update(1.0 / rate);
        return controller.camera();
    };
    const Camera slow = fly(3);
    EXPECT_LT(slow.target.z, 1300);
    EXPECT_LT(distance_m(slow.eye, fly(60).eye), 1);
    EXPECT_LT(distance_m(slow.eye, fly(1000).eye), 1);
}

TEST_F(Controller, StaysOverTheGroundAndNearTheMapUnderAnyInput) {
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed)
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    for (int step = 0; step < 5000; ++step) {
        const Vec2 pixel{between(-200, 1480), between(-200, 920)};
        switch (random() % 6) {
        case 0: controller.zoom(pixel, std::exp(between(-2, 2.5f))); break;
        case 1: controller.grab(pixel); break;
        case 2: controller.drag(pixel); break;
        case 3: controller.turn(between(-1, 1), between(-1, 0.7f)); break;
        case 4: controller.steer({between(-1, 1), between(-1, 1), between(-1, 1)}); break;
        default: controller.update(between(0, 0.4f));
        }
        const Camera camera = controller.camera();
        ASSERT_GT(camera.eye.y, ground.height_m({camera.eye.x, camera.eye.z}) + 1.4) << step;
        ASSERT_LT(camera.eye.y, 10'000) << step;
        ASSERT_NEAR(camera.target.x, 2048, 2048 * 1.25) << step;
        ASSERT_NEAR(camera.target.z, 1024, 1024 * 1.25) << step;
    }
}

TEST(StageCameras, SeeTheFirstStartEvenAtTheBottomOfAPit) {
    const Stage stage(rough_map());
    const CameraGround ground = CameraGround::of(stage.map);
    for (const char* name : {"street", "battle", "Strategic"}) {
        const Camera camera = stage.camera(name, picture);
        EXPECT_EQ(dvec2(camera.target.x, camera.target.z), dvec2(800)) << name;
        for (int step = 1; step <= 100; ++step) {
            const dvec3 point = glm::mix(dvec3(camera.target.x, camera.target.y, camera.target.z),
                                         dvec3(camera.eye.x, camera.eye.y, camera.eye.z), step / 100.0);
            ASSERT_GT(point.y, ground.height_m({point.x, point.z})) << name;
        }
    }
    EXPECT_EQ(stage.size_for("top"), (Size{1024, 512}));
}

TEST(StageCameras, ArePlacedByNumbers) {
    const Stage stage(rough_map());
    const Camera free = stage.camera("1, 200,3,-4,5e1,6,90", picture);
    EXPECT_EQ(distance_m(free.eye, {1, 200, 3}) + distance_m(free.target, {-4, 50, 6}), 0);
    EXPECT_FLOAT_EQ(free.fov_y, pi / 2);

    const Camera facing_west = stage.camera("2500,1000,100,90,0", picture);
    EXPECT_LT(distance_m(facing_west.eye, {2600, facing_west.target.y, 1000}), 1e-3);
    for (const char* wrong : {"", "side", "1,2,3", "1,2,3,1,2,3", "1,2,0,0,45", "1,2,3,4,5,nan", "1,2,3,4,5,6,180"})
        EXPECT_THROW(stage.camera(wrong, picture), Error) << wrong;
}

TEST(ZoomPath, ReachesBothEndsAndNeverPauses) {
    const Camera far = Camera::orbit({1000, 0, 1200}, 2800, 0, 0.95f),
                 near = Camera::orbit({1050, 13, 1040}, 106, 0.5f, 0.1f);
    for (const int frames : {2, 9, 100, 1001}) {
        double nearest_m = infinity;
        for (int frame = -3; frame < frames; ++frame) {
            const Camera now = cli::zoom_path(far, near, frame, frames);
            nearest_m = std::min(nearest_m, distance_m(now.eye, near.eye));
            ASSERT_GE(std::abs(zoom_m(cli::zoom_path(far, near, frame + 1, frames)) / zoom_m(now) - 1), 0.02);
        }
        EXPECT_LT(nearest_m, 1e-6);
        EXPECT_LT(distance_m(cli::zoom_path(far, near, 0, frames).eye, far.eye), 1e-6);
    }
}

} // namespace
} // namespace hg
