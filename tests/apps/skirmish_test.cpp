#include "apps/virtual_screen.h"

namespace hg::test {
namespace {

constexpr Size window{480, 270};

/// The game prints what it tells the player.
class Skirmish : public testing::Test {
protected:
    void SetUp() override {
        SKIP_WITHOUT_SCREEN();
        screen_.emplace(window);
        ASSERT_TRUE(screen_->starts());
        const std::filesystem::path program =
            std::filesystem::path(highground({})[0]).replace_filename("example_skirmish");
        game_.emplace(Words{program, "480x270", "--validate", "quality=low", "shadows=off", "water=off"},
                      screen_->variables());
    }

    void click(int x, int y, int button = 1) const {
        screen_->xdotool({"mousemove", std::to_string(x), std::to_string(y), "click", std::to_string(button)});
    }

    template <typename Test> testing::AssertionResult comes(const Test& passes) {
        if (eventually([&] { return !game_->is_running() || passes(); }) && game_->is_running())
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << game_->out() << (game_->is_running() ? "" : game_->finish().error);
    }

    /// After all that it was last heard to say.
    testing::AssertionResult says(const std::string& text) {
        return comes([&] {
            const size_t at = game_->out().find(text, heard_);
            if (at != std::string::npos) heard_ = at + text.size();
            return at != std::string::npos;
        });
    }

    /// Red minus green.
    int redness_at(int x, int y) const {
        const Picture picture = screen_->capture(window);
        const size_t first = 4 * (size_t(y) * size_t(window.width) + size_t(x));
        return picture.rgba[first] - picture.rgba[first + 1];
    }

    std::optional<VirtualScreen> screen_;
    std::optional<Process> game_;
    size_t heard_ = 0;
};

TEST_F(Skirmish, IsPlayedWithRealMouseAndKeys) {
    const Picture black = screen_->capture(window);
    ASSERT_TRUE(comes([&] { return mean_difference(screen_->capture(window), black) > 20; }));

    click(240, 148);
    ASSERT_TRUE(says("1 selected"));
    screen_->xdotool({"mousemove", "170", "135", "mousedown", "1", "mousemove", "305", "200", "mouseup", "1"});
    ASSERT_TRUE(says(" selected"));
    EXPECT_GE(std::stoi(game_->out().substr(game_->out().find('\n'))), 14);

    click(240, 185, 3);
    ASSERT_TRUE(says("Destination reached"));
    click(238, 60, 3);
    ASSERT_TRUE(says("Attacking: Reactor"));

    // The ghost is red on the player's own reactor, and green on open ground.
    screen_->xdotool({"mousemove", "360", "170", "key", "2"});
    ASSERT_TRUE(comes([&] { return redness_at(360, 162) > 50; }));
    click(360, 170);
    ASSERT_TRUE(says("It cannot stand there"));
    screen_->xdotool({"mousemove", "390", "110"});
    ASSERT_TRUE(comes([&] { return redness_at(390, 104) < -60; }));
    click(390, 110);
    ASSERT_TRUE(says("Reactor under construction"));

    click(450, 235);
    click(130, 190);
    click(290, 200);
    ASSERT_TRUE(says("Road laid"));
    ASSERT_TRUE(comes([&] { return game_->out().find("Reactor destroyed") != std::string::npos; }));

    // The middle of the island is under the fog.
    const Picture home = screen_->capture(window);
    click(55, 212);
    ASSERT_TRUE(comes([&] { return mean_difference(screen_->capture(window), home) > 20; }));

    screen_->xdotool({"key", "F10"});
    ASSERT_TRUE(eventually([&] { return !game_->is_running(); }));
    const Outcome outcome = game_->finish();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.error, "");
}

} // namespace
} // namespace hg::test
