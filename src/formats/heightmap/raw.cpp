#include "core/cursor.h"
#include "core/error.h"
#include "formats/heightmap/height_samples.h"
#include "formats/images/images.h"

#include <algorithm>

namespace hg::formats {
namespace {

ivec2 raw_size(size_t byte_count, size_t sample_bytes, std::optional<int> given_width, const std::string& name) {
    const size_t count = byte_count / sample_bytes;
    const int64_t width = given_width ? *given_width : std::llround(std::sqrt(double(count)));
    const bool whole_rows = width > 0 && byte_count % (size_t(width) * sample_bytes) == 0;
    if (given_width && !whole_rows)
        fail("{}: {} bytes are not whole rows of {} samples; check the raw width option", name, byte_count, width);
    if (!given_width && (!whole_rows || size_t(width * width) != count))
        fail("{}: {} bytes are not a square of {}-bit samples; give the length of a row with the raw width option",
             name, byte_count, 8 * sample_bytes);
    return checked_image_size(width, int64_t(count) / width, name);
}

uint16_t swap_bytes(uint16_t value) {
    return uint16_t(value << 8 | value >> 8);
}

/// Unity and Photoshop offer either order, and land read in the wrong one is noise.
bool is_big_endian(const std::vector<uint16_t>& samples) {
    // Eight-bit values shifted up look smoother when swapped, but are right as they are.
    if (std::ranges::all_of(samples, [](uint16_t sample) { return sample % 256 == 0; })) return false;
    int64_t roughness = 0, swapped_roughness = 0;
    for (size_t i = 1; i < samples.size(); ++i) {
        roughness += std::abs(samples[i] - samples[i - 1]);
        swapped_roughness += std::abs(swap_bytes(samples[i]) - swap_bytes(samples[i - 1]));
    }
    return 4 * swapped_roughness < roughness;
}

} // namespace

HeightSamples read_raw(ByteSpan bytes, const std::string& name, bool floats, std::optional<int> width) {
    const size_t sample_bytes = floats ? 4 : 2 - bytes.size() % 2;
    HeightSamples samples;
    samples.values.size = raw_size(bytes.size(), sample_bytes, width, name);
    std::vector<float>& values = samples.values.values;
    Cursor cursor(bytes, name);
    if (sample_bytes == 4) {
        values = cursor.read_array<float>(bytes.size() / 4, "samples");
    } else if (sample_bytes == 2) {
        std::vector<uint16_t> stored = cursor.read_array<uint16_t>(bytes.size() / 2, "samples");
        if (is_big_endian(stored)) std::ranges::transform(stored, stored.begin(), swap_bytes);
        values.assign(stored.begin(), stored.end());
    } else {
        values.assign(bytes.begin(), bytes.end());
    }
    return samples;
}

} // namespace hg::formats
