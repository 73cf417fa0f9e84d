// A heightmap as its file stores it.
#pragma once

#include "content/grid.h"
#include "core/files.h"

#include <optional>
#include <string>

namespace hg::formats {

inline constexpr double min_cell_m = 0.001, max_cell_m = 1e6;

/// What a survey of real land says about its size.
struct Survey {
    dvec2 pixel_m{1};
    double metres_per_unit = 1;
};

struct HeightSamples {
    content::Grid<float> values; ///< North first. Samples without data are NaN.
    std::optional<Survey> survey;
};

/// Whether the extension, in any letter case, is that of headerless samples.
bool is_raw_path(const std::filesystem::path& path);

/// Whether the extension, in any letter case, is that of a picture that can hold heights.
bool is_picture_path(const std::filesystem::path& path);

/// Reads TIFF and OpenEXR, whatever the name says; nothing for other formats.
std::optional<HeightSamples> read_deep_picture(ByteSpan bytes, const std::string& name);

/// Reads a heightmap of any format. Only RAW files are recognised by their names.
HeightSamples read_height_samples(ByteSpan bytes, const std::filesystem::path& path, std::optional<int> raw_width);

/// The first channel of the first picture of a TIFF or GeoTIFF file.
HeightSamples read_tiff(ByteSpan bytes, const std::string& name);

/// Headerless samples: `floats` of 32 bits, or else unsigned 16-bit ones in either byte order. They have 8 bits if
/// the file's size is odd. Without a width they must form a square.
HeightSamples read_raw(ByteSpan bytes, const std::string& name, bool floats, std::optional<int> width);

} // namespace hg::formats
