#pragma once

#include <highground/picture.hpp>

#include <sys/types.h>

#include <cstdio>
#include <filesystem>
#include <memory>

namespace hg::cli {

bool is_video_path(const std::filesystem::path& path);

/// Feeds frames to ffmpeg. The file appears only once it is whole, however the program ends.
class VideoWriter {
public:
    VideoWriter(std::filesystem::path path, Size size, double frames_per_s);
    VideoWriter(const VideoWriter&) = delete;
    VideoWriter& operator=(const VideoWriter&) = delete;
    ~VideoWriter();

    void add(const Picture& frame);
    void finish();

private:
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

    File adopt(int descriptor, const char* mode) const;
    File nameless_file() const;

    /// Ends ffmpeg's input, and says whether it then succeeded.
    bool wait();
    [[noreturn]] void fail_as_ffmpeg_did();

    std::filesystem::path path_;
    File video_ = nameless_file();
    File messages_ = nameless_file();
    File frames_{nullptr, std::fclose};
    pid_t ffmpeg_ = 0;
};

} // namespace hg::cli
