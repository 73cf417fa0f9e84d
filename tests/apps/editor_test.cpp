// Drives the editor as a user does: with a mouse and keys, in a real window.
#include "apps/virtual_screen.h"

#include "core/text.h"

#include <highground/document.hpp>

#include <fmt/format.h>

#include <csignal>

namespace hg::test {
namespace {

namespace fs = std::filesystem;

constexpr Size window{830, 360};

/// Between the panels, and under the menu bar.
constexpr int picture_left = 255, picture_top = 23;

/// Mean differences out of 255. Trees that sculpting has moved may sway in another phase than in a fresh scene.
constexpr double alike = 0.04, unlike = 0.3;

class Editor : public testing::Test {
protected:
    void SetUp() override {
        SKIP_WITHOUT_SCREEN();
        screen.emplace(window);
        ASSERT_TRUE(screen->starts());
    }

    void start(const fs::path& input) {
        program.emplace(
            highground({"view", input, "--size", "830x360", "--camera", "top", "--set", "quality=low", "--validate"}),
            screen->variables());
        ASSERT_TRUE(gets_title(input.filename().string() + " - "));
        screen->xdotool({"mousemove", "5", "350"});
    }

    testing::AssertionResult comes(const std::function<bool()>& passes) {
        if (eventually([&] { return !program->is_running() || passes(); }) && program->is_running())
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << (program->is_running() ? screen->title() : program->finish().error);
    }

    testing::AssertionResult gets_title(const std::string& start) {
        return comes([&] { return screen->title().starts_with(start); });
    }

    /// Dialogs are centred, and their title bars are darker than any panel or lit map.
    bool shows_dialog() const {
        const Picture column = screen->capture({1, window.height - 2 * picture_top}, picture_left + 245, picture_top);
        int dark = 0;
        for (size_t i = 0; i < column.rgba.size(); i += 4) dark += column.rgba[i] == 0x19 && column.rgba[i + 2] == 0x20;
        return dark > 10;
    }

    void open_dialog(const std::string& keys) {
        ASSERT_TRUE(comes([&] { return !shows_dialog(); }));
        screen->xdotool({"key", keys});
        ASSERT_TRUE(comes([&] { return shows_dialog(); }));
    }

    void choose_file(const std::string& keys, const fs::path& path) {
        open_dialog(keys);
        screen->xdotool({"key", "ctrl+a", "type", "--delay", "1", path.string()});
        screen->xdotool({"key", "Return"});
    }

    /// A camera's key comes first, since sculpting moves the bounds that it frames.
    Picture screenshot(const std::string& camera = "2") {
        if (comes([&] { return !shows_dialog(); })) screen->xdotool({"key", camera});
        const fs::path path = folder / fmt::format("{}.png", ++screenshot_count);
        choose_file("F12", path);
        return comes([&] { return fs::exists(path); }) ? load_picture(path) : Picture();
    }

    /// Markers and the brush lie over the window's picture, and it has no history to match a still's.
    testing::AssertionResult window_shows(const Picture& still) {
        return comes(
            [&] { return mean_difference(screen->capture(still.size, picture_left, picture_top), still) < 2.5; });
    }

    void stroke(const std::string& tool, int y) {
        const std::string line = std::to_string(y);
        screen->xdotool({"key", tool, "mousemove", "300", line, "mousedown", "1", "mousemove", "380", line, "mousemove",
                         "460", line, "mouseup", "1", "mousemove", "5", "350"});
    }

    /// A real map if the samples are there.
    fs::path any_map() const {
        if (fs::path real = sample("supcom/maps/FAF_TUT_SummerDuel_BO"); fs::exists(real)) return real;
        small_map()
            .export_supcom(folder / "made",
                           [](Size size) { return Picture{size, Bytes(size_t(4 * size.width * size.height), 99)}; })
            .write();
        return folder / "made";
    }

    static Document small_map() { return Document(NewMapDesc{.cells = {64, 64}, .layers = {"grass", "sand"}}); }

    const ScratchFolder folder;
    std::optional<VirtualScreen> screen;
    std::optional<Process> program;
    int screenshot_count = 0;
};

TEST_F(Editor, SculptsPaintsUndoesSavesAndReopensToTheSamePicture) {
    const fs::path map = any_map(), scene = folder / "my scene.toml";
    ASSERT_NO_FATAL_FAILURE(start(map));
    const Picture untouched = screenshot();

    screen->xdotool({"key", "bracketright", "bracketright", "bracketright"});
    stroke("b", 150);
    const Picture sculpted = screenshot();
    EXPECT_GT(mean_difference(sculpted, untouched), unlike);
    stroke("p", 220);
    const Picture painted = screenshot();
    EXPECT_GT(mean_difference(painted, sculpted), unlike);

    stroke("b", 220);
    EXPECT_GT(mean_difference(screenshot(), painted), unlike);
    ASSERT_TRUE(comes([&] { return !shows_dialog(); }));
    screen->xdotool({"key", "ctrl+z", "ctrl+z", "ctrl+y"});
    EXPECT_LT(mean_difference(screenshot(), painted), alike);
    ASSERT_TRUE(gets_title(map.filename().string() + " *"));

    choose_file("ctrl+s", folder / "my scene");
    ASSERT_TRUE(gets_title("my scene.toml - "));
    screen->xdotool({"key", "ctrl+q"});
    ASSERT_TRUE(eventually([&] { return !program->is_running(); }));
    const Outcome outcome = program->finish();
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    EXPECT_TRUE(fs::is_empty(screen->state_folder() / "highground/recovery"));

    ASSERT_NO_FATAL_FAILURE(start(scene));
    EXPECT_LT(mean_difference(screenshot(), painted), alike);
    EXPECT_TRUE(window_shows(painted));
}

TEST_F(Editor, AsksBeforeClosingAndRecoversFromACrash) {
    const fs::path scene = folder / "a.toml";
    small_map().save(scene);
    ASSERT_NO_FATAL_FAILURE(start(scene));
    screen->xdotool({"key", "b", "mousemove", "380", "180", "click", "1"});
    ASSERT_TRUE(gets_title("a.toml *"));
    open_dialog("ctrl+q");
    screen->xdotool({"key", "Escape"});

    ASSERT_TRUE(comes([&] {
        std::error_code ignored;
        const fs::directory_iterator copy(screen->state_folder() / "highground/recovery", ignored);
        return copy != fs::directory_iterator() && fs::exists(copy->path() / "scene.toml");
    }));
    program->signal(SIGKILL);
    program->finish();
    ASSERT_TRUE(eventually([&] { return screen->title().empty(); }));
    EXPECT_EQ(open_stage(scene)->bounds.high.y, 20);

    ASSERT_NO_FATAL_FAILURE(start(scene));
    ASSERT_TRUE(comes([&] { return shows_dialog(); }));
    screen->xdotool({"key", "Return"});
    ASSERT_TRUE(gets_title("a.toml *"));
    open_dialog("ctrl+q");
    screen->xdotool({"key", "Return"});
    ASSERT_TRUE(eventually([&] { return !program->is_running(); }));
    EXPECT_GT(open_stage(scene)->bounds.high.y, 20);
    EXPECT_TRUE(fs::is_empty(screen->state_folder() / "highground/recovery"));
}

TEST_F(Editor, ReloadsAChangedFileAndKeepsTheLastGoodOne) {
    const fs::path scene = folder / "a.toml";
    Document document = small_map();
    document.save(scene);
    ASSERT_NO_FATAL_FAILURE(start(scene));
    const Picture first = screenshot("4");

    // The status line turns amber.
    const auto warns = [&] {
        const Picture line = screen->capture({400, 20}, 300, window.height - 20);
        for (size_t i = 0; i < line.rgba.size(); i += 4)
            if (line.rgba[i] > line.rgba[i + 2] + 80) return true;
        return false;
    };
    const Bytes whole = read_file(scene);
    write_file(scene, ByteSpan(whole).first(as_text(whole).find(".exr")));
    ASSERT_TRUE(comes(warns));
    EXPECT_EQ(mean_difference(screenshot("4"), first), 0);

    document.paint({{128, 128}, 500}, 1, 1);
    document.save(scene);
    const Picture wanted = render(scene, {"--camera", "battle", "--set", "quality=low", "--size",
                                          fmt::format("{}x{}", first.size.width, first.size.height)});
    ASSERT_GT(mean_difference(wanted, first), 10);
    EXPECT_TRUE(window_shows(wanted));
}

} // namespace
} // namespace hg::test
