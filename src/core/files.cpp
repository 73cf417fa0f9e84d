#include "core/files.h"

#include "core/error.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <random>

namespace hg {
namespace fs = std::filesystem;
namespace {

std::error_code last_error() {
    return {errno, std::generic_category()};
}

} // namespace

Bytes read_file(const fs::path& path) {
    std::error_code error;
    const uintmax_t size = fs::file_size(path, error);
    if (error) fail("{}: {}", path.string(), error.message());

    Bytes bytes(size);
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), std::streamsize(size))) {
        fail("{}: {}", path.string(), last_error().message());
    }
    return bytes;
}

void write_file(const fs::path& path, ByteSpan bytes) {
    // Several processes may write one cache file at once, so each needs a draft of its own.
    const fs::path draft = fs::path(path) += fmt::format(".{:08x}.part", std::random_device()());
    std::ofstream file(draft, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), std::streamsize(bytes.size()));
    file.close();

    std::error_code error = file ? std::error_code() : last_error();
    if (file) fs::rename(draft, path, error);
    if (file && !error) return;

    std::error_code ignored;
    fs::remove(draft, ignored);
    fail("{}: {}", path.string(), error.message());
}

fs::path cache_folder() {
    for (const char* variable : {"XDG_CACHE_HOME", "LOCALAPPDATA"}) {
        if (const char* folder = std::getenv(variable); folder && *folder) return fs::path(folder) / "highground";
    }
    const char* home = std::getenv("HOME");
    return (home ? fs::path(home) / ".cache" : fs::temp_directory_path()) / "highground";
}

} // namespace hg
