// The command line and the viewer, from the start of the process.
#include "jobs.h"

#include <highground/error.hpp>
#include <highground/files.hpp>

#include <fcntl.h>
#include <fmt/ranges.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace hg::features {
namespace fs = std::filesystem;
namespace {

using Words = std::vector<std::string>;

/// Zero if there is no such program. Only its errors are shown.
pid_t start(Words words) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t process = 0;
    const int error = posix_spawnp(&process, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error == 0 ? process : 0;
}

bool succeeds(const Words& words) {
    const pid_t process = start(words);
    int status = -1;
    return process != 0 && waitpid(process, &status, 0) == process && status == 0;
}

enum class Caches : uint8_t { Warm, Cold };

Figures time_command(Workshop& shop, Words words, Caches caches = Caches::Warm) {
    words.insert(words.begin(), shop.program.string());
    if (shop.is_small && words[1] != "info") words.insert(words.end(), {"--size", "256x144"});
    const auto run = [&] {
        if (!succeeds(words)) throw Error(fmt::format("this failed: {}", fmt::join(words, " ")));
    };
    const auto start_afresh = [&] {
        fs::remove_all(shop.folder / "out");
        fs::create_directory(shop.folder / "out");
        if (caches == Caches::Cold) shop.empty_caches();
    };
    if (caches == Caches::Warm) start_afresh(), run();
    return shop.time(run, start_afresh);
}

Figures first_picture(Workshop& shop, const fs::path& input, Caches caches) {
    return time_command(shop, {"render", input.string(), "-o", (shop.folder / "out" / "first.png").string()}, caches);
}

/// The window takes the input's name once it shows the scene.
Figures open_viewer(Workshop& shop, const std::string& stage) {
    if (!std::getenv("DISPLAY") || !succeeds({"xdotool", "version"})) return {};
    const Stopwatch watch;
    const pid_t viewer = start({shop.program.string(), "view", stage});
    const auto wait_for_title = [&](const std::string& pattern) {
        while (!succeeds({"xdotool", "search", "--all", "--pid", std::to_string(viewer), "--name", pattern})) {
            if (viewer == 0 || waitpid(viewer, nullptr, WNOHANG) != 0) throw Error("the viewer did not open " + stage);
            std::this_thread::sleep_for(std::chrono::milliseconds(30));
        }
        return watch.ms();
    };
    const double window_ms = wait_for_title("highground"), picture_ms = wait_for_title("^" + stage);
    kill(viewer, SIGTERM);
    waitpid(viewer, nullptr, 0);
    return {{"ms", picture_ms}, {"window_ms", window_ms}};
}

fs::path small_map(const Workshop& shop) {
    return sample_map(shop, 256, ".scmap");
}

void add_start_jobs(std::vector<Job>& jobs, const fs::path& inputs) {
    for (const Caches caches : {Caches::Warm, Caches::Cold}) {
        const auto add = [&](const std::string& name, const std::function<fs::path(Workshop&)>& input,
                             std::optional<double> target) {
            jobs.push_back({fmt::format("start_{}_{}", caches == Caches::Warm ? "warm" : "cold", name),
                            [=](Workshop& shop) { return first_picture(shop, input(shop), caches); },
                            caches == Caches::Warm ? target : std::nullopt});
        };
        add("map_10km", [](Workshop& shop) { return sample_map(shop, shop.is_small ? 256 : 512, ".scmap"); }, 1000);
        for (const char* stage : {"harbour", "battle"}) add(stage, [=](Workshop&) { return std::string(stage); }, {});
        for (const FoundMap& map : inputs.empty() ? std::vector<FoundMap>() : find_maps(inputs))
            add("input_" + map.name, [=](Workshop&) { return map.path; }, 1000);
    }
}

} // namespace

std::vector<Job> program_jobs(const fs::path& inputs) {
    std::vector<Job> jobs;
    add_start_jobs(jobs, inputs);

    const auto add = [&](const std::string& name, const Words& words, const std::string& output) {
        jobs.push_back({"command_" + name, [=](Workshop& shop) {
                            if (output.ends_with(".mp4") && !succeeds({"ffmpeg", "-version"})) return Figures();
                            Words all = words;
                            all.push_back(small_map(shop).string());
                            if (!output.empty()) all.insert(all.end(), {"-o", (shop.folder / "out" / output).string()});
                            return time_command(shop, all);
                        }});
    };
    add("info", {"info"}, "");
    add("preview", {"preview"}, "previews");
    add("breakdown", {"breakdown"}, "breakdown.html");
    add("30_frames", {"render", "--frames=30"}, "frames/%04d.jpg");
    add("30_frames_of_video", {"render", "--frames=30"}, "video.mp4");

    for (const std::string stage : {"harbour", "battle"}) {
        jobs.push_back({"viewer_warm_" + stage,
                        [=](Workshop& shop) { return open_viewer(shop, stage), open_viewer(shop, stage); }});
        jobs.push_back(
            {"viewer_cold_" + stage, [=](Workshop& shop) { return shop.empty_caches(), open_viewer(shop, stage); }});
    }
    return jobs;
}

} // namespace hg::features
