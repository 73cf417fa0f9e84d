#include "formats/file_set.h"

#include "core/error.h"
#include "core/text.h"

#include <algorithm>
#include <cerrno>
#include <set>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace hg::formats {
namespace fs = std::filesystem;
namespace {

std::error_code flush_to_disk([[maybe_unused]] const fs::path& path) {
    std::error_code error;
#ifndef _WIN32
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0 || (fsync(file) != 0 && errno != EINVAL)) error.assign(errno, std::generic_category());
    if (file >= 0) close(file);
#endif
    return error;
}

fs::path draft_of(fs::path path) {
    return path += ".draft";
}

void check(const fs::path& path, std::error_code error) {
    if (error) fail("{}: {}", path.string(), error.message());
}

} // namespace

bool holds_bytes(const fs::path& path, ByteSpan bytes) {
    std::error_code error;
    return fs::file_size(path, error) == bytes.size() && std::ranges::equal(read_file(path), bytes);
}

void write_files(const fs::path& folder, const FileSet& files) {
    std::vector<fs::path> changed;
    std::error_code error;
    try {
        for (const auto& [name, bytes] : files) {
            const fs::path path = fs::absolute(folder / name);
            if (holds_bytes(path, bytes)) continue;
            if (fs::is_directory(path, error)) fail("{}: a folder has that name", path.string());
            fs::create_directories(path.parent_path(), error);
            check(path.parent_path(), error);
            changed.push_back(path);
            write_file(draft_of(path), bytes);
            check(path, flush_to_disk(draft_of(path)));
        }
        std::set<fs::path> folders;
        for (const fs::path& path : changed) {
            if (const fs::file_status earlier = fs::status(path, error); !error)
                fs::permissions(draft_of(path), earlier.permissions(), error);
            fs::rename(draft_of(path), path, error);
            check(path, error);
            folders.insert({path.parent_path(), path.parent_path().parent_path()});
        }
        // Some file systems cannot flush a folder, and the files are in place by now.
        for (const fs::path& holder : folders) std::ignore = flush_to_disk(holder);
    } catch (const Error&) {
        for (const fs::path& path : changed) fs::remove(draft_of(path), error);
        throw;
    }
}

std::string plain_stem(std::string_view text, std::string_view otherwise) {
    constexpr size_t longest = 48;
    std::string stem;
    for (const char letter : lower_case(text.substr(0, longest))) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'))
            stem += letter;
        else if (!stem.empty() && stem.back() != '_')
            stem += '_';
    }
    if (stem.ends_with('_')) stem.pop_back();
    return stem.empty() ? std::string(otherwise) : stem;
}

} // namespace hg::formats
