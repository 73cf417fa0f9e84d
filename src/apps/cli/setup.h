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

/// With its parents.
void make_folder(const std::filesystem::path& path);

} // namespace hg::cli
