#include "apps/process.h"

#include "core/math.h"
#include "core/text.h"
#include "formats/images/images.h"
#include "formats/map_file.h"

#include <highground/import.hpp>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <sstream>

namespace hg::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json, testing::HasSubstr;

json expected_facts() {
    return json::parse(read_file(sample("expected.json")));
}

void expect_one_line(const Outcome& outcome, int status, const std::string& part) {
    EXPECT_EQ(outcome.status, status) << outcome.error;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.error, HasSubstr(part));
    EXPECT_EQ(std::ranges::count(outcome.error, '\n'), 1) << outcome.error;
}

void expect_facts(const json& expected, const json& actual) {
    if (expected.is_number() && actual.is_number()) {
        EXPECT_NEAR(expected.get<double>(), actual.get<double>(), 1e-3);
    } else if (expected.is_array() && actual.is_array() && expected.size() == actual.size()) {
        for (size_t i = 0; i < expected.size(); ++i) expect_facts(expected[i], actual[i]);
    } else {
        EXPECT_EQ(expected, actual);
    }
}

TEST(Info, AgreesWithEverySampleWithoutADevice) {
    SKIP_WITHOUT_SAMPLES();
    const json all = expected_facts();
    ASSERT_FALSE(all.empty());
    for (const auto& [name, expected] : all.items()) {
        SCOPED_TRACE(name);
        const Outcome outcome = run_highground({"info", sample(name), "--json"}, {"VK_DRIVER_FILES=none"});
        ASSERT_EQ(outcome.status, 0) << outcome.error;
        const json actual = json::parse(outcome.out);
        for (const auto& [key, value] : expected.items()) {
            SCOPED_TRACE(key);
            expect_facts(value, actual.value(key, json("absent")));
        }
        EXPECT_EQ(actual.contains("metres_per_unit") && actual.contains("cells"), expected.contains("cells"));
        EXPECT_TRUE(actual.at("missing_assets").is_array());
    }
}

TEST(Info, WritesValidJsonForANameThatIsNotUtf8) {
    const ScratchFolder folder;
    content::Grid<uint16_t> heights({9, 5}, 100);
    heights.at(3, 3) = 900;
    write_file(folder / "h\xF6he \"1\".PNG", formats::encode_png(heights));

    const Outcome outcome = run_highground({"info", folder / "h\xF6he \"1\".PNG", "--json"});
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    const json facts = json::parse(outcome.out);
    EXPECT_EQ(facts.at("name"), "h\uFFFDhe \"1\"");
    EXPECT_EQ(facts.at("cells"), json({8, 4}));
    EXPECT_EQ(facts.at("height_range"), json({100, 900}));
    EXPECT_TRUE(facts.at("water_level").is_null());
}

TEST(ExitStatus, IsZeroForHelpAndVersion) {
    for (const Words& arguments : {Words{"--help"}, Words{"render", "--help"}, Words{"--version"}}) {
        const Outcome outcome = run_highground(arguments);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.out, HasSubstr("highground"));
    }
}

TEST(ExitStatus, IsTwoForWrongUsage) {
    expect_one_line(run_highground({}), 2, "command");
    expect_one_line(run_highground({"paint"}), 2, "paint");
    expect_one_line(run_highground({"render", "island"}), 2, "--output");
    expect_one_line(run_highground({"render", "island", "-o", "a.gif"}), 2, "a.gif");
    for (const Words& option : std::vector<Words>{{"--size", "640"},
                                                  {"--size", "0x5"},
                                                  {"--size", "64x64x3"},
                                                  {"--hour", "25"},
                                                  {"--time", "nan"},
                                                  {"--layer", "sound"},
                                                  {"--set", "shadows"},
                                                  {"--set", "shadows=perhaps"},
                                                  {"--cell-size", "-1"}}) {
        expect_one_line(run_highground({"render", "island", "-o", "a.png", option[0], option[1]}), 2, option[0]);
    }
}

TEST(ExitStatus, IsOneForADamagedOrMissingFile) {
    const ScratchFolder folder;
    for (const std::string name : {"a.scmap", "a.smf", "a.zip", "a.png", "a.glb", "a.s3o", "a.json", "a.txt"}) {
        write_file(folder / name, as_bytes("Map\x1a, and no more"));
        expect_one_line(run_highground({"info", folder / name}), 1, name);
        expect_one_line(run_highground({"render", folder / name, "-o", folder / "out.png"}), 1, name);
    }
    write_file(folder / "other.json", as_bytes("{}"));
    expect_one_line(run_highground({"info", folder / "other.json"}), 1, "not the benchmark's scene");
    expect_one_line(run_highground({"info", "absent\n.scmap"}), 1, "no such file");
    expect_one_line(run_highground({"info", "isle"}), 1, "island");
    EXPECT_FALSE(fs::exists(folder / "out.png"));
}

TEST(Render, KeepsAnEarlierFileWhenItFails) {
    const ScratchFolder models, folder;
    const fs::path pyramid = write_pyramid(models), output = folder / "out.png";
    write_file(output, as_bytes("earlier"));

    expect_one_line(run_highground({"render", pyramid, "-o", output, "--camera", "side"}), 1, "strategic");
    expect_one_line(run_highground({"render", pyramid, "-o", output, "--device", "abacus"}), 1, "abacus");
    EXPECT_EQ(as_text(read_file(output)), "earlier");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Render, FramesAModelWhateverItsSizeOrOffset) {
    for (const auto& [width, offset] : {std::pair(4.0, 0.0), {0.002, 0.05}, {9000.0, -50000.0}}) {
        const ScratchFolder folder;
        const Picture picture = render(write_pyramid(folder, width, offset), {"--size", "96x64"});
        Box shown;
        for (int i = 0; i < 96 * 64; ++i) {
            const int red = picture.rgba[4 * size_t(i)], green = picture.rgba[4 * size_t(i) + 1];
            if (std::abs(red - green) > 50) shown.add(ivec3(i % 96, i / 96, 0));
        }
        SCOPED_TRACE(width);
        EXPECT_GT(shown.size().y, 28);
        EXPECT_GT(std::min(shown.low.x, shown.low.y), 0);
        EXPECT_LT(shown.high.y, 63);
        EXPECT_NEAR(shown.centre().x, 48, 6);
    }
}

TEST(Render, PrintsPassTimesAndSavesPassOutputs) {
    const ScratchFolder folder;
    const Outcome outcome = run_highground({"render", write_pyramid(folder), "--size", "32X32", "--layer", "Depth",
                                            "-o", folder / "depth.PFM", "--stats", "--outputs", folder / "new/passes"});
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    EXPECT_THAT(outcome.out, testing::ContainsRegex("triangles +[1-9].*start ms +ms\n[a-z]"));
    EXPECT_THAT(std::string(as_text(read_file(folder / "depth.PFM"))), testing::StartsWith("Pf\n32 32\n"));
    EXPECT_FALSE(fs::is_empty(folder / "new/passes"));
}

/// The correlation between a mask and its best linear prediction from the colours of a picture that spans the same map.
double agreement(const content::Grid<bool>& mask, const content::Image& picture, glm::bvec2 flip) {
    glm::dmat4 moments(0);
    glm::dvec4 with_mask(0);
    for (int y = 0; y < mask.size.y; ++y) {
        for (int x = 0; x < mask.size.x; ++x) {
            const vec2 uv = (vec2(x, y) + 0.5f) / vec2(mask.size);
            const ivec2 texel(glm::mix(uv, 1.0f - uv, flip) * vec2(picture.size));
            const glm::dvec4 color(dvec3(picture.at(texel.x, texel.y)), 1);
            moments += glm::outerProduct(color, color);
            if (mask.values[size_t(y) * size_t(mask.size.x) + size_t(x)]) with_mask += color;
        }
    }
    const double count = moments[3][3], mean = with_mask.w / count;
    const double explained = glm::dot(glm::inverse(moments) * with_mask, with_mask) / count - mean * mean;
    return std::sqrt(explained / (mean - mean * mean));
}

TEST(Render, TopShowsTheCoastlineOfEachMapsOwnPreview) {
    SKIP_WITHOUT_SAMPLES();
    constexpr int side = 96;
    constexpr double enough = 0.75;
    ivec2 failed_flips(0);
    const json all = expected_facts();
    for (const auto& [name, facts] : all.items()) {
        if (facts.at("format") != "scmap") continue;
        SCOPED_TRACE(name);
        const Picture classes =
            render(sample(name), {"--camera", "top", "--size", "96x96", "--layer", "class", "--set", "quality=low"});
        content::Grid<bool> sea({side, side});
        for (size_t i = 0; i < sea.values.size(); ++i)
            sea.values[i] = classes.rgba[4 * i] == uint8_t(SurfaceClass::Sea);
        const bool has_sea = std::ranges::count(sea.values, true) > 0;
        ASSERT_EQ(has_sea, !facts.at("water_level").is_null());
        if (!has_sea) continue;

        const content::SharedImage preview = formats::read_map(sample(name)).preview;
        const double upright = agreement(sea, *preview, {false, false});
        const dvec2 flipped(agreement(sea, *preview, {true, false}), agreement(sea, *preview, {false, true}));
        // This preview paints its shallow ponds clear, so little tells them from land; the right way up still fits
        // best.
        const bool has_clear_water = name.find("regor_highlands") != std::string::npos;
        EXPECT_GT(upright, has_clear_water ? 2 * std::max(flipped.x, flipped.y) : enough);
        EXPECT_GT(upright, std::max(flipped.x, flipped.y) - 0.03);
        failed_flips += ivec2(glm::lessThan(flipped, dvec2(enough)));
    }
    // Some maps are their own mirror images.
    EXPECT_GE(std::min(failed_flips.x, failed_flips.y), 3);
}

TEST(Bench, PrintsALineAndKeepsAPictureForEachCamera) {
    const ScratchFolder folder;
    const fs::path pyramid = write_pyramid(folder);
    const Outcome outcome =
        run_highground({"bench", pyramid, "--size", "64x48", "--json", "--passes", "--validate", "-o", folder / "out"},
                       {"BENCH_WARM_UP=1", "BENCH_FRAMES=2"});
    ASSERT_EQ(outcome.status, 0) << outcome.error;

    Words cameras;
    std::istringstream lines(outcome.out);
    for (std::string line; std::getline(lines, line);) {
        const json timing = json::parse(line);
        cameras.push_back(timing.at("camera"));
        EXPECT_EQ(timing.at("renderer"), "highground");
        EXPECT_EQ(timing.at("frames"), 2);
        EXPECT_LE(timing.at("ms_min"), timing.at("ms_median"));
        for (const char* key : {"ms_min", "ms_overlapped", "cpu_ms", "triangles", "device_mb"})
            EXPECT_GT(timing.at(key), 0) << key;
        EXPECT_FALSE(timing.at("passes").empty());
    }
    EXPECT_EQ(cameras, (Words{"street", "battle", "strategic", "zoom"}));
    const Picture still = render(pyramid, {"--size", "64x48", "--camera", "street"});
    EXPECT_LT(mean_difference(load_picture(folder / "out/highground-street.png"), still), 1);
    EXPECT_GT(mean_difference(load_picture(folder / "out/highground-battle.png"), still), 3);

    expect_one_line(run_highground({"bench", pyramid}, {"BENCH_FRAMES=many"}), 1, "BENCH_FRAMES");
}

TEST(Bench, DrawsFullDetailAsStillsWithoutTheZoom) {
    const ScratchFolder folder;
    const Outcome outcome = run_highground(
        {"bench", write_pyramid(folder), "--size", "32x32", "--set", "lod_error_px=0", "-o", folder / "out"});
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    EXPECT_TRUE(fs::exists(folder / "out/highground-strategic.png"));
    EXPECT_THAT(outcome.out, testing::Not(HasSubstr("zoom")));
}

TEST(View, SaysInOneLineThatThereIsNoDisplay) {
    const ScratchFolder folder;
    expect_one_line(run_highground({"view", write_pyramid(folder)}, {"-uDISPLAY", "-uWAYLAND_DISPLAY"}), 1,
                    "no display");
}

} // namespace
} // namespace hg::test
