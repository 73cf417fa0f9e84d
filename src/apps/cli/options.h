// What the command line says, and the commands that take it.
#pragma once

#include <highground/import.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace hg::cli {

/// One of several runs that share a job. They take turns, so that each gets some of every part of it.
struct Shard {
    size_t number = 1; ///< From 1.
    size_t count = 1;

    bool has(size_t index) const { return index % count == number - 1; }
};

struct Options {
    std::filesystem::path input;
    std::vector<std::filesystem::path> inputs; ///< Of `preview`.
    ImportOptions import;

    std::optional<Size> size;
    std::optional<std::string> camera;
    double time_s = 0;
    std::optional<float> hour;
    std::optional<float> cloud_cover;
    std::filesystem::path lut;
    std::vector<std::pair<std::string, std::string>> settings;

    std::string device;
    bool validate = false;

    std::filesystem::path output;
    std::filesystem::path pass_output_folder;
    Layer layer = Layer::Color;
    bool json = false;
    bool stats = false;
    bool passes = false;

    Shard shard;
    std::string preview_format = "png";
    std::optional<int> frames;
    double frames_per_s = 30;
    std::optional<double> turn_degrees;
};

/// Ends the program with the status of a failure whose causes have been printed.
struct ReportedFailure : std::exception {};

/// Each throws if it fails.
void run_info(const Options& options);
void run_render(const Options& options);
void run_frames(const Options& options);
void run_preview(const Options& options);
void run_breakdown(const Options& options);
void run_bench(const Options& options);
void run_view(const Options& options);

} // namespace hg::cli
