// Each result is one line. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include "apps/cli/timing.h"

namespace hg::cli {

std::string to_json(const FileInfo& info);
std::string to_json(const Timing& timing);

} // namespace hg::cli
