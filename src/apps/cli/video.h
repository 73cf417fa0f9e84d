#pragma once

#include "apps/common/system.h"

#include <highground/file_draft.hpp>
#include <highground/picture.hpp>

#include <reproc++/reproc.hpp>

namespace hg::cli {

bool is_video_path(const std::filesystem::path& path);

/// Feeds frames to ffmpeg. The file appears only once it is whole, however the program ends.
class VideoWriter {
public:
    VideoWriter(std::filesystem::path path, Size size, double frames_per_s);

    void add(const Picture& frame);
    void finish();

private:
    /// Ends ffmpeg's input, and says whether it then succeeded.
    bool wait();
    [[noreturn]] void fail_as_ffmpeg_did();

    std::filesystem::path path_;
    FileDraft video_{path_};
    apps::File messages_{std::tmpfile()};
    reproc::process ffmpeg_;
};

} // namespace hg::cli
