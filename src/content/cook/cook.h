#pragma once

#include "content/cooked_model.h"
#include "core/files.h"

namespace hg::content {

/// Makes a model ready for the renderer, on all cores. Equal models give equal results. Those that are slow to cook
/// are kept in the folder `cache`, unless that is empty. Throws an Error if the model breaks the rules of model.h.
std::shared_ptr<const CookedModel> cook_model(const Model& model,
                                              const std::filesystem::path& cache = cache_folder() / "models");

} // namespace hg::content
