// From options to a stage and a renderer, the same for every command.
#pragma once

#include "apps/cli/options.h"

#include <highground/stage.hpp>

namespace hg::cli {

/// With the options' settings and hour applied.
std::unique_ptr<Stage> open_input(const Options& options);
void apply_options(Stage& stage, const Options& options);

/// Puts the device's preset beneath the options' settings. A plainly lit stage is a measurement, and keeps its own.
void suit_device(Stage& stage, const Renderer& renderer, const Options& options);

std::string camera_name(const Options& options);

Shot make_shot(const Stage& stage, const Options& options, const std::string& camera);

/// Calls `job`, which must destroy every renderer that it makes. Then throws if the validation layers spoke.
void with_device(const Options& options, const std::function<void(const RendererDesc&)>& job);

/// File names and libraries' messages may hold line breaks and a terminal's escapes.
std::string one_line(std::string text);

void print_error(const std::string& message);

/// A line for the exception that is being handled, which names `input` if the exception does not.
std::string describe_failure(const std::filesystem::path& input);

/// Flushed, so that a log shows it at once.
void print_progress(size_t done, size_t total, const std::string& text);

void save_text(const std::filesystem::path& path, std::string_view text);

/// With its parents.
void make_folder(const std::filesystem::path& path);

} // namespace hg::cli
