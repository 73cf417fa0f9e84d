// A job times anything and names its figures. Each file of jobs defines one function of the list below.
#pragma once

#include "cases.h"

#include <highground/stage.hpp>

#include <chrono>

namespace hg::features {

/// The first is what a target applies to.
using Figures = std::vector<std::pair<std::string, double>>;

/// What jobs share.
struct Workshop {
    Renderer renderer{RendererDesc()};
    std::filesystem::path folder;  ///< Scratch space, removed at the end.
    std::filesystem::path program; ///< The command line.
    bool is_small = false;

    /// The count, or a hundredth of it in a small run.
    size_t scaled(size_t count) const { return is_small ? std::max<size_t>(count / 100, 1) : count; }
    Size frame_size() const { return is_small ? Size{480, 270} : Size{1920, 1080}; }

    /// A built-in stage, kept for the next job.
    Stage& stage(const std::string& name);

    /// A fresh scene of the island.
    Bench island();

    /// The median, the first and the CPU time of all threads and children, over as many runs as fit a short while.
    /// `before` precedes each run, untimed.
    Figures time(const std::function<void()>& work, const std::function<void()>& before = {}) const;

    /// Until the next job, caches lie in a new, empty folder; also those of programs that it starts.
    void empty_caches();
    void restore_caches();

    std::vector<std::pair<std::string, std::unique_ptr<Stage>>> stages;
    std::optional<std::string> usual_caches;
};

struct Job {
    std::string name;
    std::function<Figures(Workshop&)> run; ///< Returns none if this machine lacks what it needs.
    std::optional<double> target;
};

class Stopwatch {
public:
    double ms() const { return std::chrono::duration<double, std::milli>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

double median(std::vector<double> values);

/// Spread evenly over the bounds, in no useful order.
MapPoint spread(size_t index, const Bounds& bounds);

/// A map of hills, with that many cells a side, in the format of the extension: .png, .raw, .toml or .scmap.
std::filesystem::path sample_map(const Workshop& shop, int cells, std::string_view extension);

std::vector<Job> pace_jobs();
std::vector<Job> edit_jobs();

/// With a job for each file of a known format in the folder, if one is given.
std::vector<Job> file_jobs(const std::filesystem::path& inputs);
std::vector<Job> program_jobs(const std::filesystem::path& inputs);

} // namespace hg::features
