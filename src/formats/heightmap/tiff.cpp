// TIFF through libtiff, and the tags of OGC GeoTIFF 1.1 and GDAL that say how large the land is.
#include "core/error.h"
#include "formats/heightmap/height_samples.h"
#include "formats/images/images.h"

#include <glm/gtc/packing.hpp>
#include <tiffio.h>

#include <algorithm>
#include <charconv>
#include <cstring>

namespace hg::formats {
namespace {

constexpr uint32_t tag_pixel_scale = 33550, tag_tie_points = 33922, tag_transformation = 34264, tag_geo_keys = 34735,
                   tag_no_data = 42113;
constexpr uint16_t key_model = 1024, key_projection = 3072, key_length_unit = 3076, key_height_unit = 4099;
constexpr uint16_t model_geographic = 2, projection_web_mercator = 3857, unit_foot = 9002, unit_survey_foot = 9003;
constexpr double earth_radius_m = 6'371'000, mercator_radius_m = 6'378'137;
constexpr tmsize_t max_chunk_bytes = max_image_pixels * 4;
constexpr float no_data = std::numeric_limits<float>::quiet_NaN();

/// A TIFF file in memory. libtiff's messages are kept for our own errors instead of being printed.
class TiffFile {
public:
    TiffFile(ByteSpan bytes, std::string name) : bytes_(bytes), name_(std::move(name)) {
        TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
        TIFFOpenOptionsSetMaxSingleMemAlloc(options, max_chunk_bytes);
        TIFFOpenOptionsSetErrorHandlerExtR(options, keep_message, this);
        TIFFOpenOptionsSetWarningHandlerExtR(
            options, [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
        tiff_.reset(TIFFClientOpenExt(
            "TIFF", "r", this, read, read, seek, [](thandle_t) { return 0; }, size, nullptr, nullptr, options));
        TIFFOpenOptionsFree(options);
        if (!tiff_) fail_damaged();
    }
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    TIFF* get() const { return tiff_.get(); }
    const std::string& name() const { return name_; }
    [[noreturn]] void fail_damaged() const { fail("{}: cannot read the TIFF file: {}", name_, message_.data()); }

    template <typename T> T number(uint32_t tag) const {
        T value = 0;
        TIFFGetFieldDefaulted(get(), tag, &value);
        return value;
    }

    /// The values of a tag that libtiff does not interpret; empty if it is absent or of another type.
    template <typename T> std::span<const T> list(uint32_t tag, TIFFDataType type) const {
        const TIFFField* field = TIFFFindField(get(), tag, type);
        if (!field) return {};
        const T* values = nullptr;
        if constexpr (std::is_same_v<T, char>)
            if (!TIFFFieldPassCount(field)) return TIFFGetField(get(), tag, &values) ? std::string_view(values) : "";
        uint32_t count = 0; // On little-endian machines this also takes the 16-bit counts of some tags.
        if (!TIFFGetField(get(), tag, &count, &values) || !values) return {};
        return {values, count};
    }

private:
    static TiffFile& self(void* handle) { return *static_cast<TiffFile*>(handle); }
    static toff_t size(thandle_t handle) { return self(handle).bytes_.size(); }

    static tmsize_t read(thandle_t handle, void* target, tmsize_t wanted) {
        TiffFile& file = self(handle);
        const ByteSpan rest = file.bytes_.subspan(std::min(file.offset_, size(handle)));
        const size_t count = std::min(size_t(wanted), rest.size());
        std::copy_n(rest.begin(), count, static_cast<uint8_t*>(target));
        file.offset_ += count;
        return tmsize_t(count);
    }

    static toff_t seek(thandle_t handle, toff_t offset, int origin) {
        toff_t& position = self(handle).offset_;
        position = offset + (origin == SEEK_CUR ? position : origin == SEEK_END ? size(handle) : 0);
        return position;
    }

    static int keep_message(TIFF*, void* handle, const char*, const char* format, va_list arguments) {
        std::vsnprintf(self(handle).message_.data(), self(handle).message_.size(), format, arguments);
        return 1;
    }

    ByteSpan bytes_;
    std::string name_;
    toff_t offset_ = 0;
    std::array<char, 256> message_{"it is damaged"};
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

struct Half {
    uint16_t bits;
    explicit operator float() const { return glm::unpackHalf1x16(bits); }
};

template <typename T> void convert_row(const uint8_t* stored, size_t stride, int count, float* target) {
    for (size_t i = 0; i < size_t(count); ++i) {
        T value;
        std::memcpy(&value, stored + i * stride, sizeof(T));
        target[i] = float(value);
    }
}

auto row_converter(const TiffFile& file) {
    const auto bits = file.number<uint16_t>(TIFFTAG_BITSPERSAMPLE),
               format = file.number<uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const bool is_signed = format == SAMPLEFORMAT_INT;
    if (format == SAMPLEFORMAT_IEEEFP) {
        if (bits == 16) return convert_row<Half>;
        if (bits == 32) return convert_row<float>;
        if (bits == 64) return convert_row<double>;
    } else if (format < SAMPLEFORMAT_COMPLEXINT) {
        if (bits == 8) return is_signed ? convert_row<int8_t> : convert_row<uint8_t>;
        if (bits == 16) return is_signed ? convert_row<int16_t> : convert_row<uint16_t>;
        if (bits == 32) return is_signed ? convert_row<int32_t> : convert_row<uint32_t>;
        if (bits == 64) return is_signed ? convert_row<int64_t> : convert_row<uint64_t>;
    }
    fail("{}: heights must be real numbers of 8, 16, 32 or 64 bits, not {} bits of TIFF sample format {}", file.name(),
         bits, format);
}

/// A strip is read as a tile that is as wide as the picture.
content::Grid<float> read_values(const TiffFile& file) {
    TIFF* tiff = file.get();
    const ivec2 size = checked_image_size(file.number<uint32_t>(TIFFTAG_IMAGEWIDTH),
                                          file.number<uint32_t>(TIFFTAG_IMAGELENGTH), file.name());
    const auto convert = row_converter(file);
    if (file.number<uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG)
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);

    const bool tiled = TIFFIsTiled(tiff) != 0;
    const ivec2 chunk =
        tiled ? checked_image_size(file.number<uint32_t>(TIFFTAG_TILEWIDTH), file.number<uint32_t>(TIFFTAG_TILELENGTH),
                                   file.name())
              : ivec2(size.x, std::clamp(file.number<uint32_t>(TIFFTAG_ROWSPERSTRIP), 1u, uint32_t(size.y)));
    const bool interleaved = file.number<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
    const size_t stride = size_t(file.number<uint16_t>(TIFFTAG_BITSPERSAMPLE) / 8) *
                          (interleaved ? file.number<uint16_t>(TIFFTAG_SAMPLESPERPIXEL) : 1);
    const size_t row_bytes = stride * size_t(chunk.x);
    const auto chunk_bytes = tmsize_t(row_bytes * size_t(chunk.y));
    if (chunk_bytes > max_chunk_bytes)
        fail("{}: a strip or tile is past the limit of {} bytes", file.name(), max_chunk_bytes);

    const auto stored = std::make_unique_for_overwrite<uint8_t[]>(size_t(chunk_bytes));
    content::Grid<float> values(size, no_data);
    uint32_t index = 0;
    for (int top = 0; top < size.y; top += chunk.y) {
        for (int left = 0; left < size.x; left += chunk.x, ++index) {
            int unreadable = 0;
            // GDAL leaves out chunks that hold no data.
            if (TIFFGetStrileByteCountWithErr(tiff, index, &unreadable) == 0 && !unreadable) continue;
            const ivec2 inside = glm::min(chunk, size - ivec2(left, top));
            const tmsize_t got =
                (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, index, stored.get(), chunk_bytes);
            if (got < tmsize_t(row_bytes) * inside.y) file.fail_damaged();
            for (int y = 0; y < inside.y; ++y)
                convert(&stored[size_t(y) * row_bytes], stride, inside.x, &values.at(left, top + y));
        }
    }
    return values;
}

/// Makes brighter mean higher in pictures from paint programs.
void apply_photometric(const TiffFile& file, content::Grid<float>& values) {
    const auto bits = file.number<uint16_t>(TIFFTAG_BITSPERSAMPLE);
    uint16_t photometric = PHOTOMETRIC_MINISBLACK;
    TIFFGetField(file.get(), TIFFTAG_PHOTOMETRIC, &photometric);
    if (bits > 16 || file.number<uint16_t>(TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_UINT) return;

    const auto white = float((1 << bits) - 1);
    uint16_t *red = nullptr, *green = nullptr, *blue = nullptr;
    if (photometric == PHOTOMETRIC_MINISWHITE)
        for (float& value : values.values) value = white - value;
    if (photometric == PHOTOMETRIC_PALETTE && TIFFGetField(file.get(), TIFFTAG_COLORMAP, &red, &green, &blue))
        for (float& value : values.values)
            if (!std::isnan(value)) value = float(red[size_t(value)] >> (16 - bits));
}

/// The key's value, or 0. The directory is a header and entries of four numbers each.
uint16_t geo_key(const TiffFile& file, uint16_t key) {
    const auto keys = file.list<uint16_t>(tag_geo_keys, TIFF_SHORT);
    for (size_t i = 4; i + 4 <= keys.size(); i += 4)
        if (keys[i] == key && keys[i + 1] == 0) return keys[i + 3];
    return 0;
}

double unit_m(uint16_t unit) {
    return unit == unit_foot || unit == unit_survey_foot ? 0.3048 : 1;
}

/// In the file's own coordinates, whose y points north.
struct Placement {
    dvec2 pixel{0}; ///< Its y is negative if the first row is the southern one.
    double top = 0;
};

Placement read_placement(const TiffFile& file) {
    const auto scale = file.list<double>(tag_pixel_scale, TIFF_DOUBLE),
               tie = file.list<double>(tag_tie_points, TIFF_DOUBLE);
    if (scale.size() >= 2) return {{scale[0], scale[1]}, tie.size() >= 6 ? tie[4] + tie[1] * scale[1] : 0};
    const auto matrix = file.list<double>(tag_transformation, TIFF_DOUBLE);
    if (matrix.size() < 16) return {};
    return {{std::hypot(matrix[0], matrix[4]), std::copysign(std::hypot(matrix[1], matrix[5]), -matrix[5])}, matrix[7]};
}

std::optional<Survey> read_survey(const TiffFile& file, Placement placement, int rows) {
    // Without a coordinate system, a pixel of one unit is a converter's default, and smaller ones may be degrees.
    if (geo_key(file, key_model) == 0 && placement.pixel.x <= 1) return std::nullopt;

    const double middle = placement.top - placement.pixel.y * rows / 2;
    const uint16_t length_unit = geo_key(file, key_length_unit), height_unit = geo_key(file, key_height_unit);
    Survey survey{glm::abs(placement.pixel), unit_m(height_unit != 0 ? height_unit : length_unit)};
    if (geo_key(file, key_model) == model_geographic)
        survey.pixel_m = glm::radians(survey.pixel_m) * earth_radius_m * dvec2(std::cos(glm::radians(middle)), 1);
    else if (geo_key(file, key_projection) == projection_web_mercator)
        survey.pixel_m /= std::cosh(middle / mercator_radius_m);
    else
        survey.pixel_m *= unit_m(length_unit);

    const auto plausible = [](double pixel_m) { return pixel_m >= min_cell_m && pixel_m <= max_cell_m; };
    if (!plausible(survey.pixel_m.x) || !plausible(survey.pixel_m.y)) return std::nullopt;
    return survey;
}

void mark_no_data(const TiffFile& file, HeightSamples& samples) {
    const auto text = file.list<char>(tag_no_data, TIFF_ASCII);
    double declared = no_data;
    std::from_chars(text.data(), text.data() + text.size(), declared);
    const bool undeclared = text.empty() && samples.survey;
    for (float& value : samples.values.values) {
        // Surveys often use these customary values without saying so.
        if (value == float(declared) || (undeclared && (value == -9999 || value <= -32767))) value = no_data;
    }
}

} // namespace

HeightSamples read_tiff(ByteSpan bytes, const std::string& name) {
    const TiffFile file(bytes, name);
    HeightSamples samples{read_values(file)};
    content::Grid<float>& values = samples.values;
    const Placement placement = read_placement(file);
    samples.survey = read_survey(file, placement, values.size.y);
    mark_no_data(file, samples);
    if (!samples.survey) apply_photometric(file, values);
    if (placement.pixel.y < 0 || file.number<uint16_t>(TIFFTAG_ORIENTATION) == ORIENTATION_BOTLEFT)
        for (int y = 0; y < values.size.y / 2; ++y)
            std::swap_ranges(&values.at(0, y), &values.at(0, y) + values.size.x, &values.at(0, values.size.y - 1 - y));
    return samples;
}

} // namespace hg::formats
