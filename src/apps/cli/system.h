// What differs between operating systems.
#pragma once

#include <filesystem>

namespace hg::cli {

/// Of the running program; empty if the system does not say.
std::filesystem::path program_path();

void set_variable(const char* name, const std::filesystem::path& value);

} // namespace hg::cli
