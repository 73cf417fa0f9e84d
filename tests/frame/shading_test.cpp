// Materials and shadows under plain light.
#include "frame/yard.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace hg::test {
namespace {

dvec3 rgb(Color color) {
    return {color.r, color.g, color.b};
}

dvec3 radiance_at(const Picture& picture, ivec2 pixel) {
    return {value_at(picture, pixel.x, pixel.y, 0), value_at(picture, pixel.x, pixel.y, 1),
            value_at(picture, pixel.x, pixel.y, 2)};
}

constexpr Color paint{0.5f, 0.3f, 0.1f}, team_color{0.1f, 0.2f, 0.7f};
constexpr double roughness = 0.5;

/// `mask` holds reflection, specular, glow and team colour.
dvec3 expected_radiance(const PlainLight& light, glm::dvec4 mask, dvec3 normal, dvec3 to_eye) {
    const dvec3 to_sun = glm::normalize(dvec3(light.toward_sun.x, light.toward_sun.y, light.toward_sun.z));
    const dvec3 albedo = glm::mix(rgb(paint), rgb(team_color), mask.w);
    const double exponent = 2 / std::pow(roughness, 4), aligned = glm::dot(normal, glm::normalize(to_sun + to_eye));
    const double lobe = aligned > 0 ? std::pow(1 + exponent / 4 * (1 / aligned - 1), -4) : 0;
    const dvec3 direct =
        rgb(light.sun) * std::max(glm::dot(normal, to_sun), 0.0) * (albedo + mask.y * 0.2 * (exponent + 8) / 8 * lobe);
    const dvec3 around = glm::mix(rgb(light.ground), rgb(light.sky), (1 + normal.y) / 2);
    return (direct + albedo * glm::mix(around, rgb(light.background), mask.x)) * double(light.exposure) +
           albedo * mask.z * 4.0;
}

TEST(Shading, EachChannelOfTheMaskFollowsItsFormula) {
    const PlainLight light;
    const std::array blocks{Block{{128, 0, 128}, 10}};
    Shot shot = small_shot({.eye = {146, 27, 115}, .target = {128, 6, 128}});
    shot.settings.shadows = false;
    for (int channel = -1; channel < 4; ++channel) {
        Picture mask{.size = {1, 1}, .rgba = {0, 0, 0, 0}};
        glm::dvec4 strengths(0);
        if (channel >= 0) mask.rgba[size_t(channel)] = 204, strengths[channel] = 0.8 * 0.75;

        Scene scene = lit_scene(flat_map(), light);
        scene.set_team_color(3, team_color);
        const MaterialDesc material{.mask = mask,
                                    .color = paint,
                                    .reflection = 0.75f,
                                    .specular = 0.75f,
                                    .glow = 0.75f,
                                    .team = 0.75f,
                                    .roughness = roughness};
        const UnitId id = scene.add_units(scene.add_model(make_box({10, 10, 10}, material)), 1)[0];
        const Position position{128, 0, 128};
        const uint8_t team = 3;
        scene.submit_tick(0, {.count = 1, .ids = &id, .positions = &position, .teams = &team});
        const Picture radiance = render_layer(scene, shot, Layer::Radiance);

        int checked = 0;
        double worst = 0;
        for (int i = 0; i < 64 * 64; ++i) {
            const ivec2 pixel = 4 * ivec2(i % 64, i / 64);
            const dvec3 ray = ray_direction(shot, dvec2(pixel) + 0.5);
            const Hit hit = trace(blocks, eye_of(shot), ray);
            const auto is_same_face = [&](dvec2 offset) {
                const Hit other = trace(blocks, eye_of(shot), ray_direction(shot, dvec2(pixel) + 2.0 * offset - 0.5));
                return other.surface_class == SurfaceClass::Building && other.normal == hit.normal;
            };
            if (!std::ranges::all_of(sample_offsets, is_same_face)) continue;
            const dvec3 expected = expected_radiance(light, strengths, hit.normal, -glm::normalize(ray));
            const dvec3 error = glm::abs(radiance_at(radiance, pixel) / expected - 1.0);
            worst = std::max({worst, error.x, error.y, error.z});
            ++checked;
        }
        EXPECT_GT(checked, 1000);
        EXPECT_LE(worst, 0.02) << "channel " << channel;
    }
}

TEST(Shading, ACutOutCoversItsOpaqueShareNearAndFar) {
    // Discs of several sizes, on a grid of 4×4 that is out of step with the mips.
    constexpr int side = 128;
    Picture leaves{.size = {side, side}};
    double opaque_share = 0;
    for (int i = 0; i < side * side; ++i) {
        const ivec2 texel(i % side, i / side);
        const bool is_opaque = glm::length(dvec2(texel % 31) - 15.0) < 9 + (texel.x / 31 + 3 * (texel.y / 31)) % 5;
        leaves.rgba.insert(leaves.rgba.end(), {255, 255, 255, uint8_t(is_opaque ? 255 : 0)});
        opaque_share += is_opaque / double(side * side);
    }
    const Color black{0, 0, 0}, dim{0.01f, 0.01f, 0.01f};
    Scene scene =
        lit_scene(flat_map(), {.sun = black, .sky = black, .ground = black, .background = dim, .exposure = 1});
    const ModelId card =
        scene.add_model(make_box({16, 0.01f, 16}, {.albedo = leaves, .alpha = MaterialDesc::Alpha::CutOut}));
    scene.add_props(std::array{PropDesc{card, {128, 0, 128}, Rotation::from_yaw(0.3f)}});

    for (const float span_m : {24.0f, 70.0f, 170.0f}) {
        Shot shot =
            small_shot({.eye = {128, 50, 128}, .target = {128, 0, 128}, .orthographic_size_m = Vec2{span_m, span_m}});
        shot.settings.terrain = shot.settings.shadows = false;
        const Picture radiance = render_layer(scene, shot, Layer::Radiance);
        double covered_m2 = 0;
        for (int i = 0; i < 256 * 256; ++i)
            covered_m2 +=
                std::pow(span_m / 256, 2) * std::round(4 - 4 * value_at(radiance, i % 256, i / 256) / dim.r) / 4;

        // At the last span a disc is four pixels wide, and filtering rounds off its rim.
        EXPECT_NEAR(covered_m2 / (16 * 16) / opaque_share, 1, span_m < 100 ? 0.03 : 0.07) << span_m << " m across";
    }
}

TEST(Shadows, FallWhereRaysToTheSunAreBlocked) {
    const Color black{0, 0, 0};
    const PlainLight light{.sky = black, .ground = black};
    const dvec3 to_sun = glm::normalize(dvec3(light.toward_sun.x, light.toward_sun.y, light.toward_sun.z));
    const dvec3 across = glm::normalize(glm::cross(to_sun, dvec3(0, 1, 0))), up = glm::cross(across, to_sun);
    const std::vector<Block> blocks = random_blocks(40, 22, 5);
    Scene scene = make_yard(blocks, light);

    // Three texels of a camera that spreads 2048 of them over 140 m.
    constexpr double margin_m = 0.2;
    for (Shot shot : {yard_shot(80, 0.3f, 1.0f), yard_shot(50, 2.5f, 0.5f)}) {
        shot.settings.soft_ground_shadows = false;
        const Picture shadowed = render_layer(scene, shot, Layer::Radiance);
        shot.settings.shadows = false;
        const Picture lit = render_layer(scene, shot, Layer::Radiance);

        std::array<double, 2> checked{}, agreeing{};
        for (int i = 0; i < 128 * 128; ++i) {
            const ivec2 pixel = 2 * ivec2(i % 128, i / 128);
            const dvec3 ray = ray_direction(shot, dvec2(pixel) + 0.5);
            const Hit hit = trace(blocks, eye_of(shot), ray);
            if (glm::dot(hit.normal, to_sun) < 0.2) continue;

            int blocked = 0, on_face = 0;
            for (const dvec2 offset : sample_offsets) {
                const dvec2 side = glm::normalize(offset - 0.5);
                dvec3 step = (across * side.x + up * side.y) * margin_m;
                step -= to_sun * glm::dot(step, hit.normal) / glm::dot(to_sun, hit.normal);
                const dvec3 point = eye_of(shot) + ray * hit.distance + step + hit.normal * 1e-4;
                blocked += trace(blocks, point, to_sun).distance < infinity;
                on_face += trace(blocks, eye_of(shot), ray_direction(shot, dvec2(pixel) + offset)).normal == hit.normal;
            }
            if (blocked % 4 != 0 || on_face < 4) continue;
            const size_t is_lit = blocked == 0;
            ++checked[is_lit];
            agreeing[is_lit] +=
                std::abs(radiance_at(shadowed, pixel).g / radiance_at(lit, pixel).g - double(is_lit)) < 0.1;
        }
        EXPECT_GT(checked[0], 800);
        EXPECT_GE(agreeing[0] / checked[0], 0.99) << "in shadow";
        EXPECT_GE(agreeing[1] / checked[1], 0.99) << "in the sun";
    }
}

/// A view of a yard of props, which is panned and edited.
struct Stroll {
    Scene scene = make_yard({});
    ModelId cube = scene.add_model(make_box({3, 6, 3}));
    View view = renderer().create_view();

    Stroll() {
        std::vector<PropDesc> props;
        for (const Block& block : random_blocks(1500, 120, 6)) props.push_back({cube, {block.foot.x, 0, block.foot.z}});
        scene.add_props(props);
    }

    /// Many props that come at once, at two corners of the yard, leave all that lies between them stale.
    void spoil_cache() {
        std::vector<PropDesc> crowd(32, {cube, {0, 0, 0}});
        crowd.back().position = {256, 0, 256};
        scene.remove_props(scene.add_props(crowd));
    }
};

TEST(Shadows, CachedEqualFreshAfterPanningAndEdits) {
    Stroll cached, fresh;
    uint64_t cached_triangles = 0, fresh_triangles = 0;
    Shot shot;
    for (int step = 0; step < 10; ++step) {
        const Position target{100.0 + 5.3 * step, 0, 128 + 14 * std::sin(step * 0.7)};
        shot = small_shot(Camera::orbit(target, 60, 0.4f, 0.9f));
        shot.settings.shadow_size = 512;
        for (Stroll* stroll : {&cached, &fresh}) {
            if (step == 4) stroll->scene.remove_props(stroll->scene.find_props({target.x, target.z}, 10));
            if (step == 7) stroll->scene.add_props(std::array{PropDesc{stroll->cube, target}});
            if (step == 8) stroll->scene.raise_ground({{target.x, target.z}, 8}, 0.5f);
        }
        fresh.spoil_cache();
        cached.view.render(cached.scene, shot);
        fresh.view.render(fresh.scene, shot);

        // A strip is drawn with other rounding than a whole window, which may move a texel on a caster's edge.
        EXPECT_LE(differing_share(cached.view.read_picture(), fresh.view.read_picture(), 2), 0.001) << "step " << step;
        cached_triangles += cached.view.stats().shadow_triangles;
        fresh_triangles += fresh.view.stats().shadow_triangles;
    }
    EXPECT_LT(cached_triangles, fresh_triangles * 2 / 3);
    settled_picture(cached.view, cached.scene, shot);
    EXPECT_EQ(cached.view.stats().shadow_triangles, 0u);
}

} // namespace
} // namespace hg::test
