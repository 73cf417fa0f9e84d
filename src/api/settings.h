#pragma once

#include <highground/settings.hpp>

namespace hg::api {

/// Throws if a member is out of its range.
void check_settings(Settings settings);

} // namespace hg::api
