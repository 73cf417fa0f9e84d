// The formats that assimp reads for us.
#pragma once

#include "content/model.h"
#include "formats/model_source.h"

namespace hg::formats {

/// A unit counts as a metre.
content::Model read_obj(ModelSource& source);

content::Model read_fbx(ModelSource& source);

} // namespace hg::formats
