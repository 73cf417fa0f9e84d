#pragma once

#include "content/model.h"
#include "formats/model_source.h"

namespace hg::formats {

/// Reads a Spring model. Its pieces become joints, unless there is only one.
content::Model read_s3o(ModelSource& source);

} // namespace hg::formats
