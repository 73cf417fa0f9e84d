// What the editor keeps between runs.
#pragma once

#include <filesystem>
#include <vector>

namespace hg::editor {

/// $XDG_STATE_HOME/highground. It may not exist yet, or be read-only.
std::filesystem::path state_folder();

/// A file of paths, one to a line. Failures to read or write it are ignored: no work is lost with it.
std::vector<std::filesystem::path> read_paths(const std::filesystem::path& list);
void write_paths(const std::filesystem::path& list, const std::vector<std::filesystem::path>& paths);

std::vector<std::filesystem::path> recent_files();
void note_recent_file(const std::filesystem::path& path);

} // namespace hg::editor
