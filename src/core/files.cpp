#include "core/files.h"

#include "core/error.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <random>

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

namespace hg {
namespace fs = std::filesystem;
namespace {

// The largest heightmap, in floats, fits.
constexpr uintmax_t max_file_bytes = uintmax_t(1280) << 20;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

bool write_through(const fs::path& path, ByteSpan bytes) {
    std::ofstream file(path, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), std::streamsize(bytes.size()));
    file.close();
    return bool(file);
}

/// Where the file system can, the draft has no name until it is whole, so even a killed program leaves no part of it.
bool write_draft(const fs::path& draft, ByteSpan bytes) {
#ifdef O_TMPFILE
    const int nameless = open((draft.parent_path() / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (nameless >= 0) {
        const std::string handle = fmt::format("/proc/self/fd/{}", nameless);
        const bool is_named = write_through(handle, bytes) &&
                              linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, draft.c_str(), AT_SYMLINK_FOLLOW) == 0;
        close(nameless);
        if (is_named) return true;
    }
#endif
    return write_through(draft, bytes);
}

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
        fail("{}: {}", path.string(), last_error().message());
    }
    return bytes;
}

void write_file(const fs::path& path, ByteSpan bytes) {
    // Several processes may write one cache file at once, so each needs a draft of its own.
    const fs::path draft = fs::path(path) += fmt::format(".{:08x}.part", std::random_device()());
    const bool is_written = write_draft(draft, bytes);
    std::error_code error = is_written ? std::error_code() : last_error();
    if (is_written) fs::rename(draft, path, error);
    if (is_written && !error) return;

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
