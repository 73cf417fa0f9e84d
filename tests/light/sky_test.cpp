#include "render/sky/sky.h"

#include "api/convert.h"
#include "api/state.h"
#include "support/rendering.h"

#include <gtest/gtest.h>

#include <cstring>
#include <numbers>

namespace hg::test {
namespace {

constexpr double exact_pi = std::numbers::pi;

double brightness(dvec3 color) {
    return glm::dot(color, dvec3(0.2126, 0.7152, 0.0722));
}

dvec3 color_at(const Picture& picture, int x, int y) {
    return {value_at(picture, x, y, 0), value_at(picture, x, y, 1), value_at(picture, x, y, 2)};
}

/// The atmosphere in fine, even steps, up to a factor.
dvec3 reference_sky(dvec3 seen, dvec3 sun) {
    const dvec3 ray = glm::normalize(dvec3(seen.x, 1.8 * seen.y + 0.035, seen.z));
    const auto air = [](double km) { return dvec3(5.802e-3, 13.558e-3, 33.1e-3) * std::exp(-km / 8); };
    const auto dust = [](double km) { return 4e-3 * std::exp(-km / 1.2); };
    const auto loss = [&](double km) {
        return air(km) + 1.1 * dust(km) +
               dvec3(0.65e-3, 1.881e-3, 0.085e-3) * std::max(1 - std::abs(km - 25) / 15, 0.0);
    };
    const auto height = [](dvec3 point) { return glm::length(point) - 6360; };
    const double cosine = glm::dot(ray, sun), step_km = 0.5;
    dvec3 sum(0), depth(0);
    for (dvec3 point = dvec3(0, 6360.2, 0) + ray * step_km / 2.0; height(point) < 60; point += ray * step_km) {
        const double km = height(point);
        dvec3 to_sun = loss(km) * step_km / 2.0;
        for (dvec3 up = point + sun * step_km / 2.0; height(up) < 60; up += sun * step_km)
            to_sun += loss(height(up)) * step_km;
        const dvec3 once = air(km) * 3.0 * (1 + cosine * cosine) / (16 * exact_pi) +
                           dust(km) * 0.51 / (4 * exact_pi * std::pow(1.49 - 1.4 * cosine, 1.5));
        const dvec3 again = dvec3(0.008, 0.013, 0.024) * (0.08 + 1.3 * sun.y) * (air(km) + dust(km));
        sum += glm::exp(-depth) * (glm::exp(-to_sun) * once + again) * step_km;
        depth += loss(km) * step_km;
    }
    return sum * std::pow(brightness(sum), -0.3);
}

/// One frame of a sky alone.
struct SkyFrame {
    std::array<Picture, 6> faces;
    std::array<vec4, glsl::summary_count> summary{};
    glsl::Sky values{};
    int dispatches = 0;

    SkyFrame(render::Sky& sky, Scene& scene, int level = 0) {
        graph::Graph graph(device(), renderer().state().still_pool);
        const render::Viewpoint viewpoint({.eye = {0, 50, 0}, .target = {50, 0, 0}}, {64, 64});
        const render::Lighting lighting = sky.add(graph, scene.state().world, viewpoint, 0);
        values = lighting.values.sky;
        for (int face = 0; face < 6 && lighting.sky_cube; ++face) {
            graph.capture(lighting.sky_cube,
                          [this, face](graph::Capture got) { faces[face] = api::to_picture(std::move(got)); },
                          {.mip = level, .layer = face});
        }
        if (lighting.sky_summary) {
            graph.read_back(lighting.sky_summary, 0, sizeof(summary),
                            [this](ByteSpan bytes) { std::memcpy(summary.data(), bytes.data(), sizeof(summary)); });
        }
        dispatches = graph.run().dispatches;
        device().wait();
    }

    /// Calls `visit` with each texel's direction, solid angle, colour and disc.
    void for_each_texel(int stride, const auto& visit) const {
        const int size = faces[0].size.width;
        for (int i = 0; i < 6 * size * size; i += stride) {
            const int face = i / (size * size), x = i % size, y = i / size % size;
            const double u = 2.0 * x / (size - 1) - 1, v = 2.0 * y / (size - 1) - 1, w = face % 2 == 0 ? 1 : -1;
            const dvec3 point = std::array{dvec3(w, u, v), dvec3(u, w, v), dvec3(u, v, w)}[face / 2];
            const double inside = (x % (size - 1) == 0 ? 0.5 : 1) * (y % (size - 1) == 0 ? 0.5 : 1);
            visit(glm::normalize(point), inside * 4 / ((size - 1) * (size - 1) * std::pow(glm::length(point), 3)),
                  color_at(faces[face], x, y), value_at(faces[face], x, y, 3));
        }
    }

    dvec3 integrate_upper(dvec3 normal, dvec3 fill = dvec3(0), dvec3 ground = dvec3(0)) const {
        dvec3 sum(0);
        for_each_texel(1, [&](dvec3 direction, double angle, dvec3 color, double /*disc*/) {
            sum += (direction.y > 0 ? color + fill : ground) * std::max(glm::dot(normal, direction), 0.0) * angle;
        });
        return sum / exact_pi;
    }
};

TEST(Sky, CubeMatchesIntegratedScattering) {
    Scene scene = renderer().create_scene(flat_map());
    render::Sky sky;
    for (const float hour : {9.3f, 16.5f}) {
        scene.set_daylight({.hour = hour});
        const SkyFrame frame(sky, scene);
        const dvec3 sun = frame.values.toward_disc;
        const double gain = frame.summary[glsl::summary_gain].x;
        frame.for_each_texel(397, [&](dvec3 direction, double /*angle*/, dvec3 color, double /*disc*/) {
            if (direction.y < 0) return;
            const dvec3 ratio = color / (gain * reference_sky(direction, sun));
            for (int i = 0; i < 3; ++i) EXPECT_NEAR(ratio[i], 1, 0.05) << hour << " h, height " << direction.y;
        });
    }
}

TEST(Sky, IrradianceMatchesTheIntegratedCube) {
    Scene scene = renderer().create_scene(flat_map());
    render::Sky sky;
    const SkyFrame frame(sky, scene);
    const dvec3 fill = glm::max(dvec3(frame.values.above) - frame.integrate_upper({0, 1, 0}), 0.0);
    for (const dvec3 n :
         {dvec3(0, 1, 0), dvec3(1, 0, 0), dvec3(-0.6, 0.8, 0), dvec3(0, 0.6, -0.8), dvec3(-0.8, 0, 0.6)}) {
        const std::array basis{1.0,       n.y,       3 * n.y * n.y - 1,    n.x, n.z, n.x * n.y,
                               n.z * n.y, n.x * n.z, n.x * n.x - n.z * n.z};
        dvec3 sum(0);
        for (size_t i = 0; i < basis.size(); ++i) sum += basis[i] * dvec3(frame.summary[i]);
        const dvec3 ratio = sum / frame.integrate_upper(n, fill, frame.values.below);
        for (int i = 0; i < 3; ++i) EXPECT_NEAR(ratio[i], 1, 0.05) << n.x << " " << n.y;
    }
}

TEST(Sky, EveryLevelHoldsTheWholeSun) {
    Scene scene = renderer().create_scene(flat_map());
    render::Sky sky;
    for (int level = 0; level < 3; ++level) {
        const SkyFrame frame(sky, scene, level);
        EXPECT_EQ(frame.faces[0].size.width, 64 >> level);
        double energy = 0;
        dvec3 centre(0);
        frame.for_each_texel(1, [&](dvec3 direction, double angle, dvec3 /*color*/, double disc) {
            energy += disc * angle;
            centre += direction * disc * angle;
        });
        EXPECT_NEAR(energy / exact_pi, 1, 0.05);
        EXPECT_GT(glm::dot(glm::normalize(centre), dvec3(frame.values.toward_sun)), 0.999);
    }
}

TEST(Sky, IsRedoneOnlyWhenTheSunMoves) {
    Scene scene = renderer().create_scene(flat_map());
    render::Sky sky;
    scene.set_daylight({.plain = PlainLight()});
    EXPECT_EQ(SkyFrame(sky, scene).dispatches, 0);
    for (const float hour : {9.0f, 9.1f}) {
        scene.set_daylight({.hour = hour});
        EXPECT_GT(SkyFrame(sky, scene).dispatches, 0);
        EXPECT_EQ(SkyFrame(sky, scene).dispatches, 0);
    }
}

TEST(Sky, LevelGroundIsReadableAndChangesSmoothlyAllDay) {
    Scene scene = renderer().create_scene(flat_map());
    const render::Viewpoint viewpoint({.eye = {0, 50, 0}, .target = {50, 0, 0}}, {64, 64});
    double before = 0;
    for (int minute = 0; minute <= 24 * 60; ++minute) {
        scene.set_daylight({.hour = float(minute) / 60});
        const glsl::Sky sky = render::describe_sky(scene.state().world, viewpoint, 0).sky;
        const double level = brightness(sky.above + sky.sun * sky.toward_sun.y);
        ASSERT_TRUE(level > 0.2 && level < 2.1) << minute << ": " << level;
        if (minute > 0) {
            ASSERT_NEAR(level / before, 1, 0.06) << minute;
        }
        if (minute % 720 == 0) {
            EXPECT_EQ(sky.night, minute == 720 ? 0 : 1);
        }
        before = level;
    }
}

TEST(Sky, CloudShadowsDriftWithTheWind) {
    Scene scene = renderer().create_scene(flat_map(2048));
    scene.set_daylight({.weather = {.cloud_cover = 0.5f, .haze = 0, .wind_mps = {10, 0}}});
    const auto draw = [&](double x_m, double time_s) {
        const Camera camera{.eye = {x_m, 1200, 1024}, .target = {x_m, 0, 1024}};
        return renderer().render_still(scene, {camera, time_s, {64, 64}}, {.layer = Layer::Radiance});
    };
    const Picture first = draw(900, 0), later = draw(900, 20), following = draw(1100, 20);
    double moved = 0, followed = 0;
    for (size_t i = 0; i < first.values.size(); ++i) {
        moved += std::abs(later.values[i] - first.values[i]);
        followed += std::abs(following.values[i] - first.values[i]);
    }
    EXPECT_GT(moved, 4 * followed);
}

TEST(Sky, RefusesBadWeather) {
    Scene scene = renderer().create_scene(flat_map());
    EXPECT_THROW(scene.set_daylight({.weather = {.cloud_cover = 1.5f}}), Error);
    EXPECT_THROW(scene.set_daylight({.weather = {.haze = NAN}}), Error);
    EXPECT_THROW(scene.set_daylight({.grade = std::make_shared<ColorLut>(ColorLut{.size = 2})}), Error);
}

} // namespace
} // namespace hg::test
