// Usage: highground_features [--small] [--passes] [--pictures FOLDER] [PART OF A NAME...]
// Prints one line of JSON for each case. See bench/README.md.
#include "cases.h"

#include <highground/error.hpp>
#include <highground/stage.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <map>

namespace hg::features {
namespace {

struct Options {
    bool is_small = false;
    bool lists_passes = false;
    std::filesystem::path pictures;
    std::vector<std::string> filters;
};

Options parse(std::span<char*> words) {
    Options options;
    for (size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = words[i];
        if (word == "--small") {
            options.is_small = true;
        } else if (word == "--passes") {
            options.lists_passes = true;
        } else if (word == "--pictures" && i + 1 < words.size()) {
            options.pictures = words[++i];
        } else if (word.starts_with('-')) {
            throw Error("usage: highground_features [--small] [--passes] [--pictures FOLDER] [PART OF A NAME...]");
        } else {
            options.filters.emplace_back(word);
        }
    }
    return options;
}

/// For each figure, its value in each frame.
using Samples = std::map<std::string, std::vector<double>>;

void measure_frame(Bench& bench, const Case& test, const Options& options, Samples& samples) {
    bench.shot.time_s += 1.0 / 60;
    const auto start = std::chrono::steady_clock::now();
    if (bench.before_frame) bench.before_frame();
    const std::chrono::duration<double, std::milli> own = std::chrono::steady_clock::now() - start;
    bench.view.render(bench.scene, bench.shot);
    bench.view.wait();

    const FrameStats& stats = bench.view.stats();
    std::map<std::string, double> sums{{"cpu_ms", own.count() + stats.cpu_ms}, {"gpu_ms", 0}};
    for (const PassTime& pass : stats.passes) {
        sums["frame_gpu_ms"] += pass.duration_ms;
        if (std::ranges::none_of(test.passes, [&](const std::string& name) { return pass.name.starts_with(name); }))
            continue;
        sums["gpu_ms"] += pass.duration_ms;
        if (options.lists_passes) sums[pass.name] += pass.duration_ms;
    }
    for (const auto& [name, sum] : sums) samples[name].push_back(sum);
}

void run_case(Renderer& renderer, const Stage& island, const Case& test, const Options& options) {
    const Size size = options.is_small ? Size{480, 270} : Size{1920, 1080};
    Bench bench{renderer.create_scene(island.map),
                renderer.create_view(),
                {.camera = island.camera("battle", size), .size = size, .settings = {.time_passes = true}},
                options.is_small};
    test.prepare(bench);

    Samples warm_up, samples;
    for (int frame = 0; frame < (options.is_small ? 2 : 30); ++frame) measure_frame(bench, test, options, warm_up);
    for (int frame = 0; frame < (options.is_small ? 3 : 60); ++frame) measure_frame(bench, test, options, samples);

    std::vector<std::string> fields{fmt::format(R"("case": "{}", "device": {:?})", test.name, renderer.device_name())};
    if (test.target_ms && !options.is_small) fields.push_back(fmt::format(R"("target_ms": {})", *test.target_ms));
    for (auto& [name, values] : samples) {
        std::ranges::sort(values);
        fields.push_back(fmt::format(R"("{}": {:.3f})", name, values[values.size() / 2]));
    }
    if (bench.evidence) fields.push_back(fmt::format(R"("count": {})", bench.evidence(bench.view.stats())));
    fmt::print("{{{}, \"overflows\": {}}}\n", fmt::join(fields, ", "), bench.view.stats().overflows);
    std::fflush(stdout);
    if (!options.pictures.empty()) save_picture(bench.view.read_picture(), options.pictures / (test.name + ".jpg"));
}

void run(const Options& options) {
    std::vector<Case> cases;
    for (const auto& group : {interface_cases(), fog_and_icon_cases(), particle_cases(), out_of_view_cases()}) {
        std::ranges::copy_if(group, std::back_inserter(cases), [&](const Case& test) {
            const auto matches = [&](const std::string& part) { return test.name.find(part) != std::string::npos; };
            return options.filters.empty() || std::ranges::any_of(options.filters, matches);
        });
    }
    if (cases.empty()) throw Error("no case has such a name");

    Renderer renderer;
    const std::unique_ptr<Stage> island = open_stage("island");
    for (const Case& test : cases) run_case(renderer, *island, test, options);
}

} // namespace
} // namespace hg::features

int main(int count, char** words) try {
    hg::features::run(hg::features::parse({words + 1, words + count}));
} catch (const std::exception& error) {
    std::fprintf(stderr, "highground_features: %s\n", error.what());
    return 1;
}
