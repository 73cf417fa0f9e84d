#include <highground/file_draft.hpp>

#include "core/error.h"

#include <cerrno>
#include <random>
#include <utility>

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

namespace hg {
namespace fs = std::filesystem;
namespace {

std::FILE* open_named(const fs::path& path) {
#ifdef _WIN32
    return _wfopen(path.c_str(), L"wb");
#else
    return std::fopen(path.c_str(), "wbe");
#endif
}

#ifdef O_TMPFILE
std::string handle_of(int descriptor) {
    return fmt::format("/proc/self/fd/{}", descriptor);
}

std::FILE* open_nameless(const fs::path& folder) {
    const int descriptor = open((folder / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0) return nullptr;
    std::FILE* stream = open_named(handle_of(descriptor)); // Without /proc it could not be named later.
    close(descriptor);
    return stream;
}

bool give_name(std::FILE* stream, const fs::path& name) {
    const std::string handle = handle_of(fileno(stream));
    std::error_code ignored;
    return linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0 ||
           fs::copy_file(handle, name, ignored);
}
#else
std::FILE* open_nameless(const fs::path& /*folder*/) {
    return nullptr;
}

bool give_name(std::FILE* /*stream*/, const fs::path& /*name*/) {
    return false;
}
#endif

[[noreturn]] void fail_as_the_system_did(const fs::path& path) {
    const int cause = errno;
    fail("{}: {}", path.string(), std::generic_category().message(cause));
}

} // namespace

FileDraft::FileDraft(fs::path path)
    : path_(std::move(path)),
      // Several processes may write one cache file at once, so each needs a draft of its own.
      draft_(fs::path(path_) += fmt::format(".{:08x}.part", std::random_device()())),
      stream_(open_nameless(path_.parent_path())), is_nameless_(stream_ != nullptr) {
    if (!stream_) stream_ = open_named(draft_);
    if (!stream_) fail_as_the_system_did(path_);
}

FileDraft::~FileDraft() {
    if (stream_) std::fclose(stream_);
    std::error_code ignored;
    fs::remove(draft_, ignored);
}

void FileDraft::keep() {
    if (!stream_) fail("{}: its draft is already closed", path_.string());
    if (std::ferror(stream_)) fail("{}: a write to it has failed", path_.string());
    if (std::fflush(stream_) != 0 || (is_nameless_ && !give_name(stream_, draft_)) ||
        std::fclose(std::exchange(stream_, nullptr)) != 0)
        fail_as_the_system_did(path_);
    std::error_code error;
    fs::rename(draft_, path_, error);
    if (error) fail("{}: {}", path_.string(), error.message());
}

} // namespace hg
