#include "core/files.h"

#include "core/error.h"

#include <highground/file_draft.hpp>

#include <cerrno>
#include <cstdlib>
#include <fstream>

namespace hg {
namespace fs = std::filesystem;
namespace {

// The largest heightmap, in floats, fits.
constexpr uintmax_t max_file_bytes = uintmax_t(1280) << 20;

} // namespace

Bytes read_file(const fs::path& path) {
    std::error_code error;
    const uintmax_t size = fs::file_size(path, error);
    if (error) fail("{}: {}", path.string(), error.message());
    if (size > max_file_bytes)
        fail("{}: it has {} MiB, and the limit is {} MiB", path.string(), size >> 20, max_file_bytes >> 20);

    Bytes bytes(size);
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), std::streamsize(size))) {
        fail("{}: {}", path.string(), std::generic_category().message(errno));
    }
    return bytes;
}

void write_file(const fs::path& path, ByteSpan bytes) {
    FileDraft draft(path);
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), draft.stream()) != bytes.size())
        fail("{}: {}", path.string(), std::generic_category().message(errno));
    draft.keep();
}

fs::path cache_folder() {
    for (const char* variable : {"XDG_CACHE_HOME", "LOCALAPPDATA"}) {
        if (const char* folder = std::getenv(variable); folder && *folder) return fs::path(folder) / "highground";
    }
    const char* home = std::getenv("HOME");
    return (home ? fs::path(home) / ".cache" : fs::temp_directory_path()) / "highground";
}

} // namespace hg
