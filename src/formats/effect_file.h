#pragma once

#include "formats/storage.h"

#include <highground/effects.hpp>

#include <filesystem>
#include <functional>

namespace hg::formats {

/// Where an effect's pictures come from. Both throw Error.
struct EffectSources {
    std::function<std::shared_ptr<const Flipbook>(std::string_view name)> named_flipbook;
    std::function<Picture(const std::filesystem::path&)> picture;
    Storage storage;
};

/// Reads and checks the TOML form of an effect, whose keys are the members' names.
EffectDesc read_effect(const std::filesystem::path& path, const EffectSources& sources);

} // namespace hg::formats
