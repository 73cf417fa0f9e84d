#pragma once

#include "content/model.h"
#include "formats/model_source.h"

namespace hg::formats {

/// Reads the default scene of a glTF 2.0 file, text or binary.
content::Model read_gltf(ModelSource& source);

} // namespace hg::formats
