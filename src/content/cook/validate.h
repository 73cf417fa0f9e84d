#pragma once

#include "content/model.h"

namespace hg::content {

/// Throws an Error that names the first part of the model that breaks the rules of model.h.
void validate(const Model& model);

} // namespace hg::content
