// What differs between operating systems.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

namespace hg::apps {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

using File = std::unique_ptr<std::FILE, CloseFile>;

/// Of the running program; empty if the system does not say.
std::filesystem::path program_path();

void set_variable(const char* name, const std::filesystem::path& value);

/// Makes the file if need be, and holds it until the result is closed or the program ends, however it ends. Null if
/// another holds it.
File lock_file(const std::filesystem::path& path);

} // namespace hg::apps
