#include "apps/cli/preview/fingerprint.h"

#include <highground/renderer.hpp>

#include <fmt/ranges.h>
#include <fmt/std.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <fstream>
#include <set>

namespace hg::cli {
namespace {

namespace fs = std::filesystem;

std::set<std::string> list_dated(const fs::path& folder_or_archive) {
    std::set<std::string> lines;
    std::error_code ignored;
    const auto add = [&](const fs::path& file) {
        if (!fs::is_regular_file(file, ignored)) return;
        lines.insert(fmt::format("{} {} {}", file.filename().string(), fs::file_size(file, ignored),
                                 fs::last_write_time(file, ignored).time_since_epoch().count()));
    };
    add(folder_or_archive);
    for (const fs::path& file :
         fs::recursive_directory_iterator(folder_or_archive, fs::directory_options::skip_permission_denied, ignored))
        add(file);
    return lines;
}

} // namespace

std::string fingerprint(std::span<const uint8_t> bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string fingerprint(std::string_view text) {
    return fingerprint({reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

std::string fingerprint_files(std::span<const fs::path> files) {
    std::string parts, block(size_t(1) << 20, 0);
    for (const fs::path& path : files) {
        parts += fingerprint(path.filename().string());
        for (std::ifstream file(path, std::ios::binary); file;) {
            file.read(block.data(), std::streamsize(block.size()));
            parts += fingerprint(std::string_view(block).substr(0, size_t(file.gcount())));
        }
    }
    return fingerprint(parts);
}

std::string fingerprint_options(const Options& options) {
    const HeightmapOptions& heightmap = options.import.heightmap;
    const Size size = options.size.value_or(Size());
    std::string text = fmt::format(
        "{}", std::tuple(version(), size.width, size.height, options.camera, options.time_s, options.hour,
                         options.cloud_cover, fingerprint_files({&options.lut, 1}), options.settings, options.device,
                         options.import.clip, heightmap.cell_m, heightmap.height_span_m, heightmap.sea_level_m,
                         heightmap.raw_width, fingerprint_files(heightmap.weight_maps)));
    for (const fs::path& game : options.import.game_folders) text += fmt::format("{}", list_dated(game));
    return fingerprint(text);
}

} // namespace hg::cli
