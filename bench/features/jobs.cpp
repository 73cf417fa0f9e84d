#include "jobs.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace hg::features {
namespace {

constexpr const char* cache_variable = "XDG_CACHE_HOME";

double cpu_ms() {
    double sum = 0;
    for (const int whose : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        getrusage(whose, &usage);
        for (const timeval time : {usage.ru_utime, usage.ru_stime})
            sum += 1e3 * double(time.tv_sec) + 1e-3 * double(time.tv_usec);
    }
    return sum;
}

} // namespace

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

MapPoint spread(size_t index, const Bounds& bounds) {
    const Vec2 share = spread_in_square(index);
    return {std::lerp(bounds.low.x, bounds.high.x, double(share.x)),
            std::lerp(bounds.low.z, bounds.high.z, double(share.y))};
}

Stage& Workshop::stage(const std::string& name) {
    const auto known = std::ranges::find(stages, name, [](const auto& entry) { return entry.first; });
    return *(known != stages.end() ? *known : stages.emplace_back(name, open_stage(name))).second;
}

Bench Workshop::island() {
    const Stage& source = stage("island");
    return {renderer.create_scene(source.map),
            renderer.create_view(),
            {.camera = source.camera("battle", frame_size()), .size = frame_size()},
            is_small};
}

Figures Workshop::time(const std::function<void()>& work, const std::function<void()>& before) const {
    constexpr size_t most_runs = 101;
    const double patience_ms = is_small ? 20 : 150;
    std::vector<double> runs_ms;
    double all_cpu_ms = 0;
    for (const Stopwatch all; runs_ms.empty() || (all.ms() < patience_ms && runs_ms.size() < most_runs);) {
        if (before) before();
        all_cpu_ms -= cpu_ms();
        const Stopwatch run;
        work();
        runs_ms.push_back(run.ms());
        all_cpu_ms += cpu_ms();
    }
    const auto runs = double(runs_ms.size());
    return {{"ms", median(runs_ms)}, {"first_ms", runs_ms[0]}, {"cpu_ms", all_cpu_ms / runs}, {"runs", runs}};
}

void Workshop::empty_caches() {
    const char* usual = std::getenv(cache_variable);
    if (!usual_caches) usual_caches = usual ? usual : "";
    std::filesystem::remove_all(folder / "caches");
    std::filesystem::create_directory(folder / "caches");
    setenv(cache_variable, (folder / "caches").c_str(), 1);
}

void Workshop::restore_caches() {
    if (!usual_caches) return;
    usual_caches->empty() ? unsetenv(cache_variable) : setenv(cache_variable, usual_caches->c_str(), 1);
    usual_caches.reset();
}

} // namespace hg::features
