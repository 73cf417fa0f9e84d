#include "apps/cli/video.h"

#include "apps/common/text.h"

#include <highground/error.hpp>

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <cstring>

namespace hg::cli {
namespace {

// ffmpeg writes to its standard output, and never sees the user's name for the file, which it could take for a
// protocol. It can put the index first only where that output has a name by which to read it back.
#if defined(_WIN32)
constexpr const char *output_flags = "-faststart", *output_name = "fd:";
#else
constexpr const char *output_flags = "+faststart", *output_name = "/dev/stdout";
#endif

/// H.264 as every player takes it: with even sides and halved chroma, tagged so that the colours come back as drawn.
std::vector<std::string> ffmpeg_command(Size size, double frames_per_s) {
    // clang-format off
    return {"ffmpeg", "-loglevel", "error", "-y",
            "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt::format("{}x{}", size.width, size.height),
            "-framerate", fmt::to_string(frames_per_s), "-i", "pipe:0",
            "-vf", "scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709,format=yuv420p",
            "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
            "-c:v", "libx264", "-crf", "18", "-movflags", output_flags, "-f", "mp4", output_name};
    // clang-format on
}

std::string first_line_of(std::FILE* file) {
    std::array<char, 1024> line{};
    if (std::fseek(file, 0, SEEK_SET) != 0 || !std::fgets(line.data(), int(line.size()), file)) return {};
    return {line.data(), std::strcspn(line.data(), "\r\n")};
}

} // namespace

bool is_video_path(const std::filesystem::path& path) {
    return apps::lower_case(path.extension().string()) == ".mp4";
}

VideoWriter::VideoWriter(std::filesystem::path path, Size size, double frames_per_s) : path_(std::move(path)) {
    if (!messages_) throw Error(fmt::format("{}: no temporary file can be made", path_.string()));
#if defined(SIGPIPE)
    std::signal(SIGPIPE, SIG_IGN);
#endif
    reproc::options options;
    options.redirect.out.file = video_.stream();
    options.redirect.err.file = messages_.get();
    options.stop.first = {reproc::stop::kill, reproc::infinite};
    if (const std::error_code error = ffmpeg_.start(ffmpeg_command(size, frames_per_s), options)) {
        throw Error(fmt::format("{}: ffmpeg cannot be started ({}); install it, or write numbered pictures",
                                path_.string(), error.message()));
    }
}

bool VideoWriter::wait() {
    std::ignore = ffmpeg_.close(reproc::stream::in);
    const auto [status, error] = ffmpeg_.wait(reproc::infinite);
    return !error && status == 0;
}

void VideoWriter::fail_as_ffmpeg_did() {
    wait();
    const std::string cause = first_line_of(messages_.get());
    throw Error(fmt::format("{}: ffmpeg failed: {}", path_.string(), cause.empty() ? "it stopped" : cause));
}

void VideoWriter::add(const Picture& frame) {
    for (std::span<const uint8_t> rest = frame.rgba; !rest.empty();) {
        const auto [written, error] = ffmpeg_.write(rest.data(), rest.size());
        if (error) fail_as_ffmpeg_did();
        rest = rest.subspan(written);
    }
}

void VideoWriter::finish() {
    if (!wait() || std::fseek(video_.stream(), 0, SEEK_END) != 0 || std::ftell(video_.stream()) == 0)
        fail_as_ffmpeg_did();
    video_.keep();
}

} // namespace hg::cli
