// Heights and weights as files that terrain tools and engines read.
#include "api/import/document/state.h"
#include "core/text.h"
#include "formats/images/images.h"

#include <algorithm>

namespace hg {
namespace fs = std::filesystem;
namespace {

Bytes encode(const content::Grid<uint16_t>& grid, const fs::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".png") return formats::encode_png(grid);
    if (extension != ".raw" && extension != ".r16") fail("{}: the name must end in .png, .raw or .r16", path.string());
    Bytes bytes;
    for (const uint16_t value : grid.values) bytes.insert(bytes.end(), {uint8_t(value), uint8_t(value >> 8)});
    return bytes;
}

} // namespace

std::array<float, 2> Document::export_heights(const fs::path& path) const {
    const content::Grid<float>& heights = state_->terrain.heights_m;
    const auto [low, highest] = std::ranges::minmax(heights.values);
    const float high = highest > low ? highest : low + 1;
    content::Grid<uint16_t> samples(heights.size);
    std::ranges::transform(heights.values, samples.values.begin(),
                           [from = double(low), to = double(high)](float height) {
                               return uint16_t(std::lround((height - from) / (to - from) * 65535));
                           });
    formats::write_files(path.parent_path(), {{path.filename().string(), encode(samples, path)}});
    return {low, high};
}

std::vector<fs::path> Document::weight_files(const fs::path& path) const {
    std::vector<fs::path> paths(layer_count());
    for (size_t i = 0; i < paths.size(); ++i) {
        if (state_->layers[i].weights->empty()) continue;
        const std::string layer = formats::plain_stem(fs::path(layer_name(i)).stem().string(), "layer");
        paths[i] =
            path.parent_path() / fmt::format("{}_{}_{}{}", path.stem().string(), i, layer, path.extension().string());
    }
    return paths;
}

std::vector<fs::path> Document::export_weights(const fs::path& path) const {
    formats::FileSet files;
    std::vector<fs::path> paths = weight_files(path);
    for (size_t i = 0; i < paths.size(); ++i)
        if (!paths[i].empty())
            files[paths[i].filename().string()] = encode(formats::widen(*state_->layers[i].weights), path);
    std::erase(paths, fs::path());
    if (files.empty()) fail("{}: no layer has weights to export", path.string());
    formats::write_files(path.parent_path(), files);
    return paths;
}

} // namespace hg
