// What the command line says, and the commands that take it.
#pragma once

#include <highground/import.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace hg::cli {

struct Options {
    std::filesystem::path input;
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
};

/// Each throws if it fails.
void run_info(const Options& options);
void run_render(const Options& options);
void run_bench(const Options& options);
void run_view(const Options& options);

} // namespace hg::cli
