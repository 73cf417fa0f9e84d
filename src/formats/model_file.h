// Opens a model of any supported format. Results are in metres; see docs/model-formats.md.
#pragma once

#include "content/model.h"
#include "formats/assets.h"
#include "formats/storage.h"

#include <span>

namespace hg::formats {

std::vector<std::string> model_extensions();

/// Whether the extension, in any letter case, is one of those.
bool is_model_file(const std::filesystem::path& path);

/// Reads a model and what it refers to from the assets, which also note what is missing. Any thread may call it.
/// Throws an Error if the model is absent or damaged; missing pictures are only listed in its `info`.
content::SharedModel read_model(Assets& assets, std::string_view name);

/// The model may refer to its own folder, to the folders that games keep beside it, and to `game_dirs`; one
/// in a pack, to all of the pack. `companions` receives the files near it on the disk that went into it.
content::SharedModel read_model(const std::filesystem::path& path,
                                std::span<const std::filesystem::path> game_dirs = {}, const Storage& storage = {},
                                std::vector<std::filesystem::path>* companions = nullptr);

} // namespace hg::formats
