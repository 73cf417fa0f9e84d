#pragma once

#include <highground/error.hpp>

#include <cstdio>
#include <filesystem>

namespace hg {

/// A file that is written beside its place, and takes that place in one step when it is kept. Until then an earlier
/// file stays as it is. Where the file system can, the draft has no name, so even a killed program leaves no part of
/// it.
class HG_API FileDraft {
public:
    /// Throws Error if the folder cannot be written.
    explicit FileDraft(std::filesystem::path path);
    FileDraft(const FileDraft&) = delete;
    FileDraft& operator=(const FileDraft&) = delete;
    ~FileDraft();

    /// Null once it is kept. Another process may write to it too.
    std::FILE* stream() const { return stream_; }

    /// Throws Error, and keeps nothing, if any write to the stream has failed.
    void keep();

private:
    std::filesystem::path path_;
    std::filesystem::path draft_;
    std::FILE* stream_ = nullptr;
    bool is_nameless_ = false;
};

} // namespace hg
