#include "apps/cli/video.h"

#include <highground/error.hpp>
#include <highground/files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace hg::cli {
namespace {

/// Where ffmpeg finds the file to write. It never sees the user's name for it, which it could take for a protocol.
constexpr int video_descriptor = 3;

/// H.264 as every player takes it: with even sides and halved chroma, tagged so that the colours come back as drawn.
std::vector<std::string> ffmpeg_command(Size size, double frames_per_s) {
    // clang-format off
    return {"ffmpeg", "-loglevel", "error", "-y",
            "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt::format("{}x{}", size.width, size.height),
            "-framerate", fmt::to_string(frames_per_s), "-i", "pipe:0",
            "-vf", "scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709,format=yuv420p",
            "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
            "-c:v", "libx264", "-crf", "18", "-movflags", "+faststart",
            "-f", "mp4", fmt::format("/dev/fd/{}", video_descriptor)};
    // clang-format on
}

} // namespace

bool is_video_path(const std::filesystem::path& path) {
    return strcasecmp(path.extension().c_str(), ".mp4") == 0;
}

VideoWriter::File VideoWriter::adopt(int descriptor, const char* mode) const {
    File file(descriptor < 0 ? nullptr : fdopen(descriptor, mode), std::fclose);
    if (!file) throw Error(fmt::format("{}: {}", path_.string(), std::strerror(errno)));
    return file;
}

VideoWriter::File VideoWriter::nameless_file() const {
    std::string name = (path_.parent_path() / ".highground-XXXXXX").string();
    File file = adopt(mkostemp(name.data(), O_CLOEXEC), "w+");
    unlink(name.c_str());
    return file;
}

VideoWriter::VideoWriter(std::filesystem::path path, Size size, double frames_per_s) : path_(std::move(path)) {
    std::signal(SIGPIPE, SIG_IGN);
    std::array ends{-1, -1};
    const File input = adopt(pipe2(ends.data(), O_CLOEXEC) == 0 ? ends[0] : -1, "r");
    frames_ = adopt(ends[1], "w");

    std::vector<std::string> words = ffmpeg_command(size, frames_per_s);
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(messages_.get()), STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(video_.get()), video_descriptor);
    const int error = posix_spawnp(&ffmpeg_, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw Error(fmt::format("{}: ffmpeg cannot be started ({}); install it, or write numbered pictures",
                                path_.string(), std::strerror(error)));
    }
}

VideoWriter::~VideoWriter() {
    wait();
}

bool VideoWriter::wait() {
    frames_.reset();
    int status = 0;
    return ffmpeg_ != 0 && waitpid(std::exchange(ffmpeg_, 0), &status, 0) > 0 && status == 0;
}

void VideoWriter::fail_as_ffmpeg_did() {
    wait();
    std::array<char, 400> line{};
    const bool has_line =
        std::fseek(messages_.get(), 0, SEEK_SET) == 0 && std::fgets(line.data(), int(line.size()), messages_.get());
    const std::string_view cause = has_line ? line.data() : "it stopped";
    throw Error(fmt::format("{}: ffmpeg failed: {}", path_.string(), cause.substr(0, cause.find('\n'))));
}

void VideoWriter::add(const Picture& frame) {
    if (std::fwrite(frame.rgba.data(), frame.rgba.size(), 1, frames_.get()) != 1) fail_as_ffmpeg_did();
}

void VideoWriter::finish() {
    if (!wait()) fail_as_ffmpeg_did();
    const auto size = size_t(lseek(fileno(video_.get()), 0, SEEK_END));
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(video_.get()), 0);
    if (start == MAP_FAILED) fail_as_ffmpeg_did();
    const std::shared_ptr<void> mapping(start, [size](void* mapped) { munmap(mapped, size); });
    save_file(path_, {static_cast<const uint8_t*>(start), size});
}

} // namespace hg::cli
