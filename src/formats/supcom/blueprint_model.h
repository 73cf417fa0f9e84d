// A Supreme Commander unit or prop, put together from its blueprint, meshes, pictures and animations.
#pragma once

#include "content/model.h"
#include "formats/model_source.h"

namespace hg::formats {

/// Reads a unit's or a prop's .bp file.
content::Model read_blueprint_model(ModelSource& source);

/// Reads a .scm file as the first level, with what the blueprint in its folder adds.
content::Model read_scm_model(ModelSource& source);

} // namespace hg::formats
