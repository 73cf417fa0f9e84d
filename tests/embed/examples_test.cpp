// Runs every example under the validation layers; the first as an outside project, on the installed package.
#include "apps/virtual_screen.h"
#include "support/rendering.h"

#include <highground/import.hpp>

#include <gmock/gmock.h>

#include <set>
#include <sstream>

namespace hg::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr, testing::IsEmpty;

const fs::path build = BUILD_FOLDER;

class Example : public testing::Test {
protected:
    /// In `folder`. The layers print their messages, so any unexpected output fails the test.
    std::string run(const Words& command) const {
        Words words = {"--chdir=" + folder.path().string(), "-uWAYLAND_DISPLAY",
                       "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation", "VK_LAYER_REPORT_FLAGS=error,warn,perf"};
        const Outcome outcome = Process(command, words).finish();
        EXPECT_EQ(outcome.status, 0) << outcome.out;
        EXPECT_THAT(outcome.error, IsEmpty());
        return outcome.out;
    }

    static bool has(const std::string& program) {
        return Process({"sh", "-c", "command -v " + program}).finish().status == 0;
    }

    fs::path write_map() const {
        Picture heights{.size = {65, 65}};
        for (int i = 0; i < 65 * 65; ++i)
            heights.rgba.insert(heights.rgba.end(), {uint8_t(i / 65 + i % 65), 0, 0, 255});
        save_picture(heights, folder / "slope.png");
        return folder / "slope.png";
    }

    /// The rows that have a pixel which is mainly red, as only models and the beacon are.
    std::set<int> red_rows(const fs::path& name) const {
        const Picture picture = load_picture(folder / name);
        std::set<int> rows;
        for (size_t i = 0; i < picture.rgba.size(); i += 4)
            if (picture.rgba[i] > 80 + std::max(picture.rgba[i + 1], picture.rgba[i + 2]))
                rows.insert(int(i / 4) / picture.size.width);
        return rows;
    }

    ScratchFolder folder;
};

TEST_F(Example, FirstBuildsOnAnInstalledPackageThatWasMoved) {
    run({CMAKE, "--install", build, "--prefix", folder / "staged"});
    fs::rename(folder / "staged", folder / "package");
    fs::copy(source_folder() / "examples/first", folder / "game");
    const Words configure{CMAKE,
                          "-C",
                          build / "outside.cmake",
                          "-S",
                          "game",
                          "-B",
                          "build",
                          "-Dhighground_ROOT=" + (folder / "package").string()};
    run(configure);
    run({CMAKE, "--build", "build"});
    EXPECT_THAT(run({folder / "build/first", write_map(), write_pyramid(folder)}), IsEmpty());
    EXPECT_THAT(red_rows("first.png"), testing::Not(IsEmpty()));
    EXPECT_THAT(run({folder / "package/bin/highground", "info", "slope.png"}), HasSubstr("heightmap"));

    run({CMAKE, "-Dhighground_STATIC=ON", "build"});
    run({CMAKE, "--build", "build"});
    EXPECT_THAT(run({NM, "--demangle", "--defined-only", "build/first"}), HasSubstr("hg::load_map"));
}

TEST_F(Example, SharedLibrariesExportOnlyThePublicApi) {
    for (const char* name : {"libhighground.so", "libhighground_importers.so", "libhighground_c.so"}) {
        std::istringstream symbols(run({NM, "--dynamic", "--demangle", "--defined-only", build / "lib" / name}));
        int count = 0;
        for (std::string line; std::getline(symbols, line); ++count)
            EXPECT_THAT(line, testing::ContainsRegex(
                                  "^[0-9a-f]+ . ([a-z ]+ for "
                                  ")?(hg_[a-z_]+$|hg::([A-Z]\\w+::)?(~?\\w+|operator.*)(\\[.*\\])?(\\(|$))"));
        EXPECT_GT(count, 10) << name;
    }
    const std::string needed = run({"ldd", build / "lib/libhighground.so"});
    for (const char* absent : {"glfw", "imgui", "X11", "assimp", "archive", "lua"})
        EXPECT_THAT(needed, testing::Not(HasSubstr(absent)));
}

TEST_F(Example, InC) {
    EXPECT_EQ(run({build / "bin/example_c"}), "unit 14 is in the middle\n");
    EXPECT_EQ(load_picture(folder / "c.png").size, (Size{480, 270}));
}

TEST_F(Example, InPython) {
    if (!has("python3")) GTEST_SKIP() << "python3 is not installed";
    EXPECT_THAT(run({"python3", source_folder() / "examples/python/portrait.py", build / "lib/libhighground_c.so",
                     write_map(), write_pyramid(folder)}),
                IsEmpty());
    EXPECT_THAT(red_rows("portrait.png"), testing::Not(IsEmpty()));
}

TEST_F(Example, OnAHostsDeviceTheHillHidesTheBeaconsFoot) {
    EXPECT_THAT(run({build / "bin/example_host_device"}), IsEmpty());
    const Camera camera{.eye = {128, 30, 300}, .target = {128, 20, 128}};
    const std::set<int> rows = red_rows("host_device.png");
    ASSERT_THAT(rows, testing::Not(IsEmpty()));
    EXPECT_NEAR(*rows.begin(), camera.project({128, 60, 100}, {480, 270})->y, 3);
    EXPECT_NEAR(*rows.rbegin(), camera.project({128, 24.5, 128}, {480, 270})->y, 4);
}

TEST_F(Example, WithASurfaceShader) {
    EXPECT_THAT(run({build / "bin/example_surface_shader", build / "bin/crystal.surface"}), IsEmpty());
    EXPECT_GT(psnr(load_picture(folder / "visibility.png"), load_picture(folder / "forward.png")), 35);
}

TEST_F(Example, InAWindow) {
    SKIP_WITHOUT_SCREEN();
    VirtualScreen screen;
    ASSERT_TRUE(screen.starts());
    Words command = screen.variables();
    std::erase(command, "-uWAYLAND_DISPLAY"); // `run` gives it, ahead of its own variables.
    command.insert(command.end(), {build / "bin/example_window", "3"});
    EXPECT_THAT(run(command), IsEmpty());
}

} // namespace
} // namespace hg::test
