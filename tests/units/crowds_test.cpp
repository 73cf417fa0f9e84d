// Forests and armies: their levels of detail, their looks and what they cost.
#include "procgen/war/army.h"
#include "silhouettes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace hg::test {
namespace {

/// Forty cards of cut-out leaves, in a crown about ten metres wide.
Model make_tree() {
    std::mt19937 random(2);
    const auto any_vector = [&] { return vec3{float(random()), float(random()), float(random())} / 0x1p31f - 1.0f; };
    Picture leaves{.size = {128, 128}};
    for (int i = 0; i < 128 * 128; ++i) {
        const vec2 point(i % 128, i >> 7);
        const bool is_leaf = std::sin(0.5f * point.x + std::sin(0.2f * point.y)) * std::sin(0.4f * point.y) > 0.1f;
        leaves.rgba.insert(leaves.rgba.end(), {70, 120, 40, uint8_t(is_leaf ? 255 : 0)});
    }
    std::vector<Vec3> positions;
    std::vector<Vec2> uvs;
    std::vector<uint32_t> indices;
    for (uint32_t first = 0; first < 4 * 40; first += 4) {
        const vec3 centre = vec3(0, 7, 0) + 3.0f * any_vector(), across = glm::normalize(any_vector());
        const vec3 along = glm::normalize(glm::cross(across, any_vector()));
        for (const vec2 uv : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)}) {
            const vec3 corner = centre + 4.0f * ((uv.x - 0.5f) * across + (uv.y - 0.5f) * along);
            positions.push_back({corner.x, corner.y, corner.z});
            uvs.push_back({uv.x, uv.y});
        }
        indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    return Model(
        ModelDesc{{{positions.size(), positions.data(), {}, uvs.data(), {}, indices}},
                  {{.albedo = leaves, .alpha = MaterialDesc::Alpha::CutOut, .double_sided = true, .foliage = true}}});
}

const Model& tree() {
    static const Model model = make_tree();
    return model;
}

const Model& tank() {
    static const Model model(procgen::make_unit(procgen::UnitKind::Tank));
    return model;
}

/// A jittered square about the origin.
std::vector<PropDesc> scatter(ModelId model, int side, double spacing_m) {
    std::mt19937 random(1);
    const auto share = [&] { return double(random()) / 0x1p32; };
    std::vector<PropDesc> props;
    for (int i = 0; i < side * side; ++i) {
        const int column = i % side, row = i / side;
        const double x = column + 0.6 * share() - side / 2.0, z = row + 0.6 * share() - side / 2.0;
        props.push_back({model, {x * spacing_m, 0, z * spacing_m}, Rotation::from_yaw(float(7 * share()))});
    }
    return props;
}

std::vector<UnitId> muster(Scene& scene, const std::vector<PropDesc>& places) {
    std::vector<UnitId> ids = scene.add_units(places[0].model, places.size());
    scene.submit_tick(0, {.count = ids.size(),
                          .ids = ids.data(),
                          .positions = {places.data(), &PropDesc::position},
                          .rotations = {places.data(), &PropDesc::rotation}});
    return ids;
}

Camera slanted(double width_m, Position target = {}) {
    Camera camera = Camera::orbit(target, 3000, 0.4f, 0.9f);
    camera.orthographic_size_m = Vec2{float(width_m), float(width_m)};
    return camera;
}

/// In a small picture many instances share each sample, so the mean of several pans takes out the chance.
double covered_m2(Scene& scene, double width_m, int side_px, float lod_error_px = 1) {
    const int pans = side_px < 64 ? 4 : 1;
    const double pixel_m = width_m / side_px;
    double area_px = 0;
    for (int pan = 0; pan < pans; ++pan) {
        Shot shot = bare_shot(slanted(width_m, {0.37 * pan * pixel_m, 0, 0.23 * pan * pixel_m}), 0, side_px);
        shot.settings.lod_error_px = lod_error_px;
        area_px += silhouette(scene, shot).area_px / pans;
    }
    return area_px * pixel_m * pixel_m;
}

/// From instances about twenty pixels wide to a fifth of one.
void expect_steady_zoom(Scene& scene, double tolerance) {
    constexpr int side_px = 768;
    constexpr double closest_m = 1100;
    const double truth_m2 = covered_m2(scene, closest_m, 2 * side_px, 0);
    double before = 1;
    for (int step = 0; step < 16; ++step) {
        const int size_px = int(side_px / std::pow(1.25, step));
        const double share = covered_m2(scene, closest_m, size_px) / truth_m2;
        EXPECT_NEAR(share, 1, tolerance) << "at " << closest_m / size_px << " m a pixel";
        EXPECT_NEAR(share, before, tolerance) << "at " << closest_m / size_px << " m a pixel";
        before = share;
    }
}

TEST(Zoom, AForestOfCutOutsKeepsItsCoverage) {
    Scene scene = dark_scene();
    scene.add_props(scatter(scene.add_model(tree()), 30, 24));
    expect_steady_zoom(scene, 0.1);
}

TEST(Zoom, AnArmyKeepsItsCoverage) {
    Scene scene = dark_scene();
    content::Model dark = *tank().content(); // Its lamps would outshine the background.
    for (content::Material& material : dark.materials) material.mask_factor.b = 0;
    // At the last step a tank covers a tenth of a sample, so a smaller army's count would be mostly chance.
    muster(scene, scatter(scene.add_model(Model(std::make_shared<const content::Model>(dark))), 40, 20));
    expect_steady_zoom(scene, 0.05);
}

/// The luminance of a picture of radiance, averaged over squares and made about perceptual.
std::vector<double> lightness(const Picture& picture, int shrink) {
    const int side = picture.size.width / shrink;
    std::vector<double> values(size_t(side) * size_t(side));
    for (int y = 0; y < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x) {
            const double luminance = 0.2126 * value_at(picture, x, y, 0) + 0.7152 * value_at(picture, x, y, 1) +
                                     0.0722 * value_at(picture, x, y, 2);
            values[size_t(y / shrink) * size_t(side) + size_t(x / shrink)] += luminance / (shrink * shrink);
        }
    }
    for (double& value : values) value = std::pow(value, 1 / 2.2);
    return values;
}

/// Wang et al., "Image Quality Assessment", over 8×8 squares.
double ssim(const std::vector<double>& a, const std::vector<double>& b, size_t side) {
    double sum = 0;
    for (size_t square = 0; square < a.size() / 64; ++square) {
        dvec2 mean(0), squares(0);
        double product = 0;
        for (size_t i = 0; i < 64; ++i) {
            const size_t at = (square / (side / 8) * 8 + i / 8) * side + square % (side / 8) * 8 + i % 8;
            const dvec2 pair(a[at], b[at]);
            mean += pair / 64.0;
            squares += pair * pair / 64.0;
            product += pair.x * pair.y / 64;
        }
        const double power = glm::dot(mean, mean), cross = mean.x * mean.y;
        sum += (2 * cross + 1e-4) * (2 * (product - cross) + 9e-4) /
               ((power + 1e-4) * (squares.x + squares.y - power + 9e-4));
    }
    return sum * 64 / double(a.size());
}

TEST(Detail, LevelsAndSplatsLookLikeFullDetailSupersampled) {
    Scene scene = renderer().create_scene(flat_map());
    scene.set_daylight({.plain = PlainLight{.background = {0.12f, 0.14f, 0.08f}, .exposure = 1}});
    std::vector<PropDesc> woods = scatter(scene.add_model(tree()), 30, 24);
    for (PropDesc& prop : woods) prop.position.x += 12;
    scene.add_props(woods);
    muster(scene, scatter(scene.add_model(tank()), 30, 24));

    constexpr int side_px = 128, fine = 4;
    const auto draw = [&](double width_m, int scale, float lod_error_px) {
        Shot shot = bare_shot(slanted(width_m), 0, scale * side_px);
        shot.settings.lod_error_px = float(scale) * lod_error_px;
        return lightness(renderer().render_still(scene, shot, {.layer = Layer::Radiance}), scale);
    };
    // Ordinary pictures, of large instances and of splats.
    for (const double width_m : {40, 1600})
        EXPECT_GE(ssim(draw(width_m, 1, 1), draw(width_m, fine, 0), side_px), 0.95) << width_m;

    // Between them, full detail itself misses 0.95 with four samples, so the levels that they choose are supersampled.
    for (const double width_m : {130, 1300})
        EXPECT_GE(ssim(draw(width_m, fine, 1), draw(width_m, fine, 0), side_px), 0.95) << width_m;

    // Instances two or three pixels wide miss 0.95 even so. They must do less harm than having only four samples does.
    const std::vector<double> truth = draw(400, fine, 0);
    EXPECT_GT(ssim(draw(400, fine, 1), truth, side_px), ssim(draw(400, 1, 0), truth, side_px));
}

TEST(Props, WindMovesACrownAndNotItsFoot) {
    Scene scene = dark_scene();
    scene.add_props(std::array{PropDesc{scene.add_model(make_box({1, 20, 1}, {.foliage = true})), {}}});
    const auto travel_m = [&](double height_m) {
        std::vector<double> places;
        for (const double time_s : {0.0, 0.8, 1.6, 2.4})
            places.push_back(silhouette(scene, bare_shot(from_south({0, height_m, 0}, 4), time_s, 64)).centre_px.x /
                             16);
        return std::ranges::max(places) - std::ranges::min(places);
    };
    EXPECT_GT(travel_m(19), 0.1);
    EXPECT_LT(travel_m(-1), 0.04);
}

TEST(Props, ToppleAwayFromABlowAndStayDown) {
    Scene scene = dark_scene();
    const std::vector<PropId> pole = scene.add_props(std::array{PropDesc{scene.add_model(make_box({1, 20, 1})), {}}});
    scene.topple_props(pole, {-3, 0}, 5);
    const auto east_m = [&](double time_s) {
        return silhouette(scene, bare_shot(from_above({}, 64), time_s, 64)).centre_px.x - 32;
    };
    EXPECT_NEAR(east_m(5), 0, 0.2);
    EXPECT_NEAR(east_m(6), 5, 3);
    EXPECT_NEAR(east_m(9), 10, 0.3);
    scene.topple_props(pole, {3, 0}, 9);
    EXPECT_NEAR(east_m(12), 10, 0.3);
}

TEST(Looks, TreadsBuildingDamageAndWrecksShow) {
    Scene scene = renderer().create_scene(flat_map());
    scene.set_daylight({.plain = PlainLight{}});
    const UnitId unit = muster(scene, {{scene.add_model(tank())}}).front();
    const auto look = [&](UnitStates states, double time_s = 0) {
        states.count = 1;
        states.ids = &unit;
        scene.submit_tick(0, states);
        return renderer().render_still(scene, bare_shot(Camera::orbit({0, 1, 0}, 12, 0.6f, 0.2f), time_s, 128));
    };
    const auto brightness = [](const Picture& picture) {
        return std::accumulate(picture.rgba.begin(), picture.rgba.end(), 0.0);
    };
    const float none = 0, some = 0.4f, all = 1;
    const bool yes = true, no = false;
    const Picture sound = look({});
    EXPECT_LT(psnr(sound, look({.tread_speeds = &all}, 0.03)), 60);
    EXPECT_GT(psnr(sound, look({}, 604'800)), 60);

    EXPECT_LT(psnr(sound, look({.build_progress = &none})), psnr(sound, look({.build_progress = &some})));
    const double dented = brightness(look({.build_progress = &all, .damage = &some}));
    EXPECT_LT(dented, brightness(sound));
    EXPECT_LT(brightness(look({.damage = &none, .wrecked = &yes})), dented);
    EXPECT_GT(psnr(sound, look({.wrecked = &no})), 60);
}

TEST(Textures, DropMipsToFitTheBudget) {
    RendererDesc desc = renderer_desc();
    desc.texture_budget_bytes = 16 << 20;
    Renderer frugal(desc);
    Scene scene = frugal.create_scene(flat_map());
    scene.set_daylight({.plain = PlainLight{}});
    const auto add_box = [&](uint8_t red) {
        Picture albedo{.size = {512, 512}};
        for (int i = 0; i < 512 * 512; ++i) albedo.rgba.insert(albedo.rgba.end(), {red, 20, 20, 255});
        return scene.add_model(make_box({4, 4, 4}, {.albedo = albedo}));
    };
    FrameStats before, after;
    const Shot shot = bare_shot(from_above({}, 8), 0, 32);
    scene.add_props(std::array{PropDesc{add_box(250)}});
    const Picture first = frugal.render_still(scene, shot, {.stats = &before});
    for (uint8_t red = 0; red < 10; ++red) add_box(red);
    frugal.render_still(scene, shot);
    EXPECT_GT(psnr(first, frugal.render_still(scene, shot, {.stats = &after})), 50);
    EXPECT_LT(after.device_bytes, before.device_bytes + desc.texture_budget_bytes / 4);
}

struct Costs {
    FrameStats quiet;
    FrameStats small_tick;
};

Costs costs_of(int prop_side, int unit_side) {
    Scene scene = renderer().create_scene(flat_map());
    scene.set_daylight({.plain = PlainLight{}});
    scene.add_props(scatter(scene.add_model(tree()), prop_side, 60));
    const std::vector<UnitId> units = muster(scene, scatter(scene.add_model(tank()), unit_side, 60));
    const Aim aim{1, 0};
    const auto aim_first = [&](double time_s, size_t count) {
        scene.submit_tick(time_s, {.count = count, .ids = units.data(), .aims = {&aim, 0}});
    };
    aim_first(1, units.size());
    aim_first(2, 1);

    View view = renderer().create_view();
    const auto draw = [&] {
        view.render(scene, {Camera::orbit({}, 200, 0.3f, 0.4f), 2, {160, 90}, {.terrain = false, .shadow_size = 256}});
        view.wait();
        EXPECT_EQ(view.stats().overflows, 0u);
        return view.stats();
    };
    draw();
    Costs costs{.quiet = draw()};
    aim_first(3, 100);
    scene.remove_units(std::array{units.back()});
    costs.small_tick = draw();
    return costs;
}

TEST(Scale, CostsTheSameCommandsAndUploadsWhateverTheCount) {
    const Costs few = costs_of(224, 100), many = costs_of(1000, 317);
    EXPECT_GT(many.quiet.clusters, 0u);
    EXPECT_EQ(many.quiet.dispatches, few.quiet.dispatches);
    EXPECT_LT(many.quiet.uploaded_bytes, 256u << 10);
    EXPECT_LT(many.small_tick.uploaded_bytes, 256u << 10);
}

} // namespace
} // namespace hg::test
