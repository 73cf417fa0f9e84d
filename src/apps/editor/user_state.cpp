#include "apps/editor/user_state.h"

#include <cstdlib>
#include <fstream>

namespace hg::editor {
namespace fs = std::filesystem;

fs::path state_folder() {
    if (const char* folder = std::getenv("XDG_STATE_HOME"); folder && *folder) return fs::path(folder) / "highground";
    const char* home = std::getenv("HOME");
    return (home ? fs::path(home) / ".local/state" : fs::temp_directory_path()) / "highground";
}

std::vector<fs::path> read_paths(const fs::path& list) {
    std::vector<fs::path> paths;
    std::ifstream file(list);
    for (std::string line; std::getline(file, line);) paths.emplace_back(line);
    return paths;
}

void write_paths(const fs::path& list, const std::vector<fs::path>& paths) {
    std::error_code ignored;
    fs::create_directories(list.parent_path(), ignored);
    std::ofstream file(list);
    for (const fs::path& path : paths)
        if (path.string().find('\n') == std::string::npos) file << path.string() << '\n';
}

std::vector<fs::path> recent_files() {
    return read_paths(state_folder() / "recent.txt");
}

void note_recent_file(const fs::path& path) {
    constexpr size_t most = 12;
    const fs::path whole = fs::absolute(path).lexically_normal();
    std::vector<fs::path> paths = recent_files();
    std::erase(paths, whole);
    paths.insert(paths.begin(), whole);
    paths.resize(std::min(paths.size(), most));
    write_paths(state_folder() / "recent.txt", paths);
}

} // namespace hg::editor
