// The kinds of input. Each is one file, declared here and listed in open_stage.cpp.
#pragma once

#include <highground/stage.hpp>

namespace hg::stages {

std::unique_ptr<Stage> open_benchmark(const std::filesystem::path& path, const ImportOptions& options);
std::unique_ptr<Stage> open_lone_model(const std::filesystem::path& path, const ImportOptions& options);
std::unique_ptr<Stage> open_map(const std::filesystem::path& path, const ImportOptions& options);
std::unique_ptr<Stage> make_battle();
std::unique_ptr<Stage> make_harbour();
std::unique_ptr<Stage> make_island();
std::unique_ptr<Stage> make_million();

} // namespace hg::stages
