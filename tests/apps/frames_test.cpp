// Numbered frames, video and the breakdown.
#include "apps/cli/breakdown/script.h"
#include "apps/process.h"

#include "core/text.h"

#include <highground/import.hpp>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>

namespace hg::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr, testing::Not;

Words film(const fs::path& input, const fs::path& output, const Words& more) {
    Words words{"render", input, "-o", output, "--size", "96x54", "--set", "shadow_size=256"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

void expect_shards_agree(const fs::path& input, int frames) {
    const ScratchFolder folder;
    const std::string count = std::to_string(frames);
    const Outcome outcome = run_highground(film(input, folder / "whole/f.png", {"--frames", count}));
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    run_highground(film(input, folder / "half/%03d.png", {"--frames", count, "--shard", "2/2"}));
    for (int number = 1; number <= frames; ++number) {
        const fs::path whole = folder / fmt::format("whole/f-{:04}.png", number);
        const fs::path half = folder / fmt::format("half/{:03}.png", number);
        ASSERT_EQ(fs::exists(half), number % 2 == 0);
        EXPECT_TRUE(number % 2 == 1 || read_file(half) == read_file(whole)) << number;
        EXPECT_TRUE(number == 1 || read_file(whole) != read_file(folder / "whole/f-0001.png")) << number;
    }
}

TEST(Frames, OfAShardEqualThoseOfAWholeTour) {
    expect_shards_agree("battle", 4);
}

TEST(Frames, TurnOnceAroundAModel) {
    const ScratchFolder folder;
    const fs::path model = write_pyramid(folder);
    for (const auto& [name, turn, count] : {std::tuple("a.png", "360", "4"), {"b.png", "180", "2"}}) {
        ASSERT_EQ(
            run_highground(film(model, folder / name, {"--clouds", "0", "--frames", count, "--turn", turn})).status, 0);
    }
    EXPECT_EQ(read_file(folder / "a-0002.png"), read_file(folder / "b-0002.png"));
    EXPECT_GT(mean_difference(load_picture(folder / "a-0001.png"), load_picture(folder / "a-0003.png")), 1);
}

TEST(Frames, RefuseWhatCannotBeMeant) {
    for (const Words& more : {Words{"--shard", "1/2"},
                              {"--frames", "0"},
                              {"--frames", "2", "--shard", "0/2"},
                              {"--frames", "2", "--shard", "3/2"},
                              {"--frames", "2", "--stats"}})
        EXPECT_EQ(run_highground(film("island", "a.png", more)).status, 2) << more.back();
    EXPECT_EQ(run_highground(film("island", "a.mp4", {"--shard", "1/2"})).status, 2);
}

TEST(Video, HoldsTheFramesWhateverItIsCalled) {
    if (!is_installed("ffmpeg")) GTEST_SKIP() << "ffmpeg is not installed";
    const ScratchFolder folder;
    const fs::path model = write_pyramid(folder), video = folder / "-y $(touch x); a:b 'c'.mp4";
    for (const fs::path& output : {video, folder / "drawn.png"})
        ASSERT_EQ(run_highground(film(model, output, {"--frames", "3"})).status, 0);
    ASSERT_EQ(Process({"ffmpeg", "-nostdin", "-i", video, folder / "%d.png"}).finish().status, 0);
    EXPECT_LT(mean_difference(load_picture(folder / "3.png"), load_picture(folder / "drawn-0003.png")), 4);
    EXPECT_FALSE(fs::exists(folder / "4.png"));
}

TEST(Video, ThatFailsKeepsAnEarlierOneAndLeavesNothing) {
    const ScratchFolder folder, out;
    write_file(out / "a.mp4", as_bytes("earlier"));
    const Words command = film(write_pyramid(folder), out / "a.mp4", {"--frames", "2"});
    const Words path{"PATH=" + folder.path().string()};
    EXPECT_THAT(run_highground(command, path).error, HasSubstr("ffmpeg cannot be started"));

    write_file(folder / "ffmpeg", as_bytes("#!/bin/sh\necho half; echo no such encoder >&2; exit 1\n"));
    fs::permissions(folder / "ffmpeg", fs::perms::owner_all);
    const Outcome outcome = run_highground(command, path);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.error, HasSubstr("a.mp4: ffmpeg failed: no such encoder"));
    EXPECT_EQ(as_text(read_file(out / "a.mp4")), "earlier");
    EXPECT_EQ(std::distance(fs::directory_iterator(out.path()), {}), 1);
}

TEST(Breakdown, HasSentencesForEveryPassOfTheShowcases) {
    for (const auto& [scene, shading] : {std::pair("battle", "shading=automatic"), {"harbour", "shading=automatic"}}) {
        const Outcome outcome =
            run_highground(film(scene, "a.png", {"--camera", "street", "--set", shading, "--stats"}));
        ASSERT_EQ(outcome.status, 0) << outcome.error;
        std::istringstream lines(outcome.out.substr(outcome.out.find('\n', outcome.out.find("start ms")) + 1));
        int passes = 0;
        for (std::string line; std::getline(lines, line); ++passes) {
            const std::string pass = line.substr(0, line.find("  "));
            EXPECT_TRUE(pass == "capture" || cli::find_text(pass).second) << pass << " needs a row in passes.cpp";
        }
        EXPECT_GT(passes, 50);
    }
}

/// Uses the page as a reader would, and leaves what it finds in an attribute.
constexpr std::string_view probe = R"(<script>addEventListener('load', () => {
    const found = [], all = selector => [...document.querySelectorAll(selector)];
    const slider = all('.slider')[0], input = slider.querySelector('input'), bar = all('.queue a')[0];
    slider.scrollIntoView();
    const box = slider.getBoundingClientRect();
    if (document.elementFromPoint(box.x + 50, box.y + 50) === input) found.push('reachable');
    input.value = 20;
    input.dispatchEvent(new Event('input'));
    if (getComputedStyle(slider.children[1]).clipPath.includes('20%')) found.push('slides');
    bar.dispatchEvent(new Event('pointerover', { bubbles: true }));
    if (all('.timeline figcaption')[0].textContent.includes(' ms')) found.push('names-bars');
    if (all('a').every(link => document.getElementById(link.getAttribute('href').slice(1)))) found.push('links');
    if (all('img').length > 10 && all('img').every(img => img.naturalWidth > 0)) found.push('pictures');
    if (all('.pass').length > 20 && all('.pass > p').every(p => p.textContent)) found.push('sentences');
    if (all('h1')[0].childElementCount === 0 && all('h1')[0].textContent.includes('<img src=x')) found.push('text');
    if (performance.getEntriesByType('resource').length === 0) found.push('alone');
    document.body.dataset.found = found.join(' ');
});</script>)";

TEST(Breakdown, WorksInABrowserAndKeepsNamesAsText) {
    if (!is_installed("chromium")) GTEST_SKIP() << "Chromium is not installed";
    const ScratchFolder folder;
    const fs::path plain = write_pyramid(folder);
    const fs::path model = folder / ("\"'><img src=x onerror=document.write(1)><!--&amp;" + plain.extension().string());
    fs::rename(plain, model);
    Words command = film(model, folder / "a.html", {"--validate"});
    command[0] = "breakdown";
    const Outcome outcome = run_highground(command);
    ASSERT_EQ(outcome.status, 0) << outcome.error;

    const std::string page(as_text(read_file(folder / "a.html")));
    EXPECT_THAT(page, Not(HasSubstr("://")));
    write_file(folder / "a.html", as_bytes(page + std::string(probe)));
    const std::string dom =
        Process({"chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
                 "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=profile", "--dump-dom", folder / "a.html"})
            .finish()
            .out;
    EXPECT_THAT(dom.substr(std::min(dom.find("<body"), dom.size()), 200),
                HasSubstr("reachable slides names-bars links pictures sentences text alone"));
}

} // namespace
} // namespace hg::test
