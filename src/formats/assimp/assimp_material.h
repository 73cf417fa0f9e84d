#pragma once

#include "content/material.h"
#include "formats/model_source.h"

#include <assimp/scene.h>

namespace hg::formats {

/// One for each of the scene's materials.
std::vector<content::Material> read_assimp_materials(ModelSource& source, const aiScene& scene);

} // namespace hg::formats
