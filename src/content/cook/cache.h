// Cooked models on disk. Nothing here fails: what cannot be read or written is cooked again.
#pragma once

#include "content/cooked_model.h"

#include <filesystem>

namespace hg::content {

inline constexpr uintmax_t default_cache_bytes = uintmax_t(512) << 20;

/// A file name made from all that cooking reads of the model, and from the version of cooking.
std::string cache_name(const Model& model);

/// Nothing if the file is missing or damaged.
std::optional<CookedModel> load_cooked(const std::filesystem::path& file);

/// Then removes the cooked models beside it that were used least recently, until they fit `most_bytes`.
void store_cooked(const std::filesystem::path& file, const CookedModel& cooked,
                  uintmax_t most_bytes = default_cache_bytes);

} // namespace hg::content
