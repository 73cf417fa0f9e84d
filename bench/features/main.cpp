// Prints one line of JSON for each case. See bench/README.md.
#include "jobs.h"

#include <highground/error.hpp>

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace hg::features {
namespace {

namespace fs = std::filesystem;

constexpr const char* usage = "usage: highground_features [--small] [--list] [--passes] [--pictures FOLDER] [--inputs "
                              "FOLDER] [PART OF A NAME...]";

struct Options {
    bool is_small = false;
    bool only_lists = false;
    bool lists_passes = false;
    fs::path pictures;
    fs::path inputs;
    std::vector<std::string> filters;
};

Options parse(std::span<char*> words) {
    Options options;
    for (size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = words[i];
        if (word == "--small") {
            options.is_small = true;
        } else if (word == "--list") {
            options.only_lists = true;
        } else if (word == "--passes") {
            options.lists_passes = true;
        } else if ((word == "--pictures" || word == "--inputs") && i + 1 < words.size()) {
            (word == "--pictures" ? options.pictures : options.inputs) = words[++i];
        } else if (word.starts_with('-')) {
            throw Error(usage);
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
    const Stopwatch own;
    if (bench.before_frame) bench.before_frame();
    const double own_ms = own.ms();
    const FrameStats& stats = bench.draw();
    std::map<std::string, double> sums{{"cpu_ms", own_ms + stats.cpu_ms}, {"gpu_ms", 0}};
    for (const PassTime& pass : stats.passes) {
        sums["frame_gpu_ms"] += pass.duration_ms;
        if (std::ranges::none_of(test.passes, [&](const std::string& name) { return pass.name.starts_with(name); }))
            continue;
        sums["gpu_ms"] += pass.duration_ms;
        if (options.lists_passes) sums[pass.name] += pass.duration_ms;
    }
    for (const auto& [name, sum] : sums) samples[name].push_back(sum);
}

Figures time_passes(Workshop& shop, const Case& test, const Options& options) {
    Bench bench = shop.island();
    bench.shot.settings.time_passes = true;
    test.prepare(bench);

    Samples warm_up, samples;
    for (int frame = 0; frame < (options.is_small ? 2 : 30); ++frame) measure_frame(bench, test, options, warm_up);
    for (int frame = 0; frame < (options.is_small ? 3 : 60); ++frame) measure_frame(bench, test, options, samples);

    Figures figures{{"gpu_ms", median(samples.extract("gpu_ms").mapped())}};
    for (const auto& [name, values] : samples) figures.emplace_back(name, median(values));
    if (bench.evidence) figures.emplace_back("count", bench.evidence(bench.view.stats()));
    figures.emplace_back("overflows", bench.view.stats().overflows);
    if (!options.pictures.empty()) save_picture(bench.view.read_picture(), options.pictures / (test.name + ".jpg"));
    return figures;
}

std::vector<Job> choose_jobs(const Options& options) {
    std::vector<Job> jobs;
    for (const auto& group : {interface_cases(), fog_and_icon_cases(), particle_cases(), out_of_view_cases()}) {
        for (const Case& test : group) {
            jobs.push_back({test.name, [test, &options](Workshop& shop) { return time_passes(shop, test, options); },
                            test.target_ms});
        }
    }
    for (const auto& group : {pace_jobs(), edit_jobs(), file_jobs(options.inputs), program_jobs(options.inputs)})
        jobs.insert(jobs.end(), group.begin(), group.end());
    std::erase_if(jobs, [&](const Job& job) {
        const auto matches = [&](const std::string& part) { return job.name.find(part) != std::string::npos; };
        return !options.filters.empty() && std::ranges::none_of(options.filters, matches);
    });
    if (jobs.empty()) throw Error("no case has such a name");
    return jobs;
}

/// One that fails does not keep the others from running.
bool run_job(Workshop& shop, const Job& job) {
    std::vector<std::string> fields{
        fmt::format(R"("case": {:?}, "device": {:?})", job.name, shop.renderer.device_name())};
    bool has_failed = false;
    try {
        const Figures figures = job.run(shop);
        if (figures.empty()) fields.emplace_back(R"("skipped": true)");
        if (job.target && !shop.is_small && !figures.empty())
            fields.push_back(
                fmt::format(R"("target_{}": {})", figures[0].first == "ratio" ? "ratio" : "ms", *job.target));
        for (const auto& [name, value] : figures)
            fields.push_back(fmt::format("{:?}: {}", name, std::round(value * 1e3) / 1e3));
    } catch (const std::exception& error) {
        fields.push_back(fmt::format(R"("error": {:?})", std::string_view(error.what())));
        has_failed = true;
    }
    shop.restore_caches();
    fmt::print("{{{}}}\n", fmt::join(fields, ", "));
    std::fflush(stdout);
    return !has_failed;
}

bool run(const Options& options, const fs::path& own_program) {
    const std::vector<Job> jobs = choose_jobs(options);
    if (options.only_lists) {
        for (const Job& job : jobs) fmt::print("{}\n", job.name);
        return true;
    }
    std::string folder = (fs::temp_directory_path() / "highground-features-XXXXXX").string();
    Workshop shop{.program = own_program.parent_path() / "highground", .is_small = options.is_small};
    if (!mkdtemp(folder.data())) throw Error(folder + ": the folder cannot be made");
    shop.folder = folder;
    bool all_ran = true;
    for (const Job& job : jobs) all_ran &= run_job(shop, job);
    fs::remove_all(folder);
    return all_ran;
}

} // namespace
} // namespace hg::features

int main(int count, char** words) try {
    return hg::features::run(hg::features::parse({words + 1, words + count}), words[0]) ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "highground_features: %s\n", error.what());
    return 1;
}
