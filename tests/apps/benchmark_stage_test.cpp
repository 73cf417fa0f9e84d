#include "apps/process.h"

#include "content/map.h"
#include "core/text.h"
#include "formats/images/images.h"

#include <highground/error.hpp>
#include <highground/stage.hpp>

namespace hg::test {
namespace {

constexpr u8vec4 splat(40, 90, 25, 100);

template <typename T> void write_values(const std::filesystem::path& path, const std::vector<T>& values) {
    write_file(path, {reinterpret_cast<const uint8_t*>(values.data()), values.size() * sizeof(T)});
}

/// 64 m of ground that rises eastwards, with one prop and one unit.
class BenchmarkScene : public testing::Test {
protected:
    void SetUp() override {
        write_pyramid(folder, 4, -2);
        write_file(folder / "grey.png", formats::encode_png(content::Image({4, 4}, {128, 128, 128, 255})));
        write_file(folder / "team.png", formats::encode_png(content::Image({4, 4}, {200, 200, 200, 0})));
        write_file(folder / "flat.png", formats::encode_png(content::Image({4, 4}, {128, 128, 255, 255})));
        write_file(folder / "splat.png", formats::encode_png(content::Image({2, 2}, splat)));
        write_values<uint16_t>(folder / "heights", {0, 65535, 0, 65535});
        write_values<float>(folder / "props", {-30, 1, 20, 0, 0.1f, 0});
        write_values<float>(folder / "none", {});
        write_values<float>(folder / "units", {4, -6, 16, 0.5f, 0.25f, 0, 1});
        write_file(path, as_bytes(R"({
            "image": {"width": 64, "height": 48, "exposure": 1, "lod_error_px": 2, "frame_step_s": 0.5},
            "sun": {"toward": [0, 1, 0], "irradiance": [3, 3, 3], "shadow_size": 256},
            "ambient": {"sky": [0.2, 0.2, 0.2], "ground": [0.1, 0.1, 0.1]},
            "teams": [[1, 0, 0], [0, 0, 1]],
            "materials": {"grey": {"albedo": "grey.png", "normal": "flat.png"},
                          "unit": {"albedo": "team.png", "normal": "flat.png"}},
            "terrain": {"samples": 2, "size_m": 64, "height_min_m": 2, "height_max_m": 10, "heights": "heights",
                        "splat": "splat.png", "layers": ["grey", "grey", "grey", "grey"], "layer_repeat_m": 16},
            "water": {"level_m": 0, "material": "grey", "repeat_m": 32},
            "models": [{"material": "unit", "file": "pyramid.obj", "error_m": [0]}],
            "props": {"file": "props", "count": 1},
            "buildings": {"file": "none", "count": 0},
            "units": {"file": "units", "count": 1},
            "cameras": [{"name": "street", "eye": [1, 20, 30], "target": [0, 5, 0], "pan_mps": [2, 0, 0],
                         "near_m": 3, "shadow_far_m": 90, "fov_y_deg": 45}]})"));
    }

    ScratchFolder folder;
    std::filesystem::path path = folder / "scene.json";
};

TEST_F(BenchmarkScene, MovesToOurOriginAndKeepsItsRules) {
    const std::unique_ptr<Stage> stage = open_stage(path);
    EXPECT_EQ(stage->size, (Size{64, 48}));
    EXPECT_EQ(stage->settings.lod_error_px, 2);
    EXPECT_FALSE(stage->settings.anisotropy);
    EXPECT_FLOAT_EQ(stage->daylight.plain.value_or(PlainLight()).sun.g, 3 / pi);
    EXPECT_EQ(stage->map.content()->props.at(0).position_m, vec3(2, 1, 52));

    const Camera camera = stage->camera("street", stage->size, 3);
    EXPECT_EQ(dvec3(camera.eye.x, camera.eye.y, camera.eye.z), dvec3(39, 20, 62));
    EXPECT_EQ(camera.near_m, 3);
    EXPECT_EQ(camera.shadow_distance_m, 90);
}

TEST_F(BenchmarkScene, LayersCoverOneAnotherInTheSplatsProportions) {
    const Map map = open_stage(path)->map;
    float uncovered = 255;
    for (int layer = 3; layer >= 0; --layer) {
        const content::Grid<uint8_t>& weights = map.content()->layers.at(size_t(layer)).weights;
        const float share = uncovered * (weights.empty() ? 1 : float(weights.at(1, 1)) / 255);
        EXPECT_NEAR(share, splat[layer], 1);
        uncovered -= share;
    }
}

TEST_F(BenchmarkScene, ShowsAUnitOnItsCircleInItsTeamsColour) {
    const Picture picture = render(path, {"--camera", "top", "--size", "64x64", "--time", "6"});
    Box blue;
    for (int i = 0; i < 64 * 64; ++i)
        if (picture.rgba[4 * size_t(i) + 2] > picture.rgba[4 * size_t(i)] + 40) blue.add(ivec3(i % 64, 0, i / 64));
    const double yaw = 0.5 + 0.25 * 6;
    EXPECT_NEAR(blue.centre().x + 0.5, 32 + 4 - 16 * std::cos(yaw), 1);
    EXPECT_NEAR(blue.centre().z + 0.5, 32 - 6 + 16 * std::sin(yaw), 1);
}

TEST_F(BenchmarkScene, AlphaIsOpacityInACutOutAndNoTeamMask) {
    std::string text(as_text(read_file(path)));
    text.insert(text.find(R"("albedo": "team.png")"), R"("cut_out": true, )");
    write_file(path, as_bytes(text));
    const content::Material material = open_stage(path)->map.content()->prop_kinds.at(0).model->materials.at(0);
    EXPECT_EQ(material.alpha_mode, content::AlphaMode::CutOut);
    EXPECT_TRUE(material.double_sided);
    EXPECT_EQ(material.albedo->at(0, 0).a, 0);
    EXPECT_FALSE(material.mask);
}

TEST_F(BenchmarkScene, RefusesTablesThatDoNotFit) {
    write_values<float>(folder / "units", {4, -6, 16, 0.5f, 0.25f, 1, 1});
    EXPECT_THROW(open_stage(path), Error);
    write_values<float>(folder / "units", {3e38f, -6, 3e38f, 0.5f, 0.25f, 0, 1});
    EXPECT_THROW(open_stage(path), Error);
    write_values<float>(folder / "units", {4, -6, 16});
    EXPECT_THROW(open_stage(path), Error);
}

} // namespace
} // namespace hg::test
