// Truevision TGA, version 2.0 of the specification.
#include "core/cursor.h"
#include "formats/images/decoders.h"
#include "formats/images/packed_pixels.h"

#include <algorithm>

namespace hg::formats {
namespace {

#pragma pack(push, 1)
struct TgaHeader {
    uint8_t id_bytes, has_palette, type;
    uint16_t first_entry, entry_count;
    uint8_t entry_bits;
    uint16_t origin_x, origin_y, width, height;
    uint8_t pixel_bits, descriptor;
};
#pragma pack(pop)

constexpr int type_indexed = 1, type_grey = 3, type_run_length = 8;
constexpr int alpha_bits_mask = 15, right_to_left = 16, top_to_bottom = 32;
constexpr size_t longest_run = 128;

bool is_pixel_depth(int bits) {
    return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

PackedPixels pixel_layout(const TgaHeader& header, int bits) {
    if (bits == 8) return {1, PackedPixels::grey8};
    if (bits == 24) return {3, PackedPixels::bgr8};
    // Many files with alpha declare no alpha bits.
    if (bits == 32) return {4, PackedPixels::bgra8};
    if (header.type % type_run_length == type_grey) return {2, PackedPixels::grey_alpha8};
    return {2, header.descriptor & alpha_bits_mask ? PackedPixels::bgr5a1 : PackedPixels::bgr5};
}

std::vector<u8vec4> read_palette(Cursor& cursor, const TgaHeader& header) {
    if (!header.has_palette) return {};
    const PackedPixels layout = pixel_layout(header, header.entry_bits);
    std::vector<u8vec4> palette(size_t(header.first_entry) + header.entry_count, u8vec4(0, 0, 0, 255));
    layout.unpack(cursor.take(header.entry_count * layout.bytes_per_pixel(), "a palette").data(), header.entry_count,
                  palette.data() + header.first_entry);
    return palette;
}

/// Runs may cross the ends of rows.
Bytes expand_runs(Cursor& cursor, size_t pixel_bytes, size_t total_bytes) {
    Bytes pixels;
    pixels.reserve(std::min(total_bytes, cursor.remaining() * longest_run));
    while (pixels.size() < total_bytes) {
        const auto packet = cursor.read<uint8_t>("a run of pixels");
        const size_t count = packet % longest_run + 1;
        const bool repeats = packet >= longest_run;
        const ByteSpan run = cursor.take(repeats ? pixel_bytes : count * pixel_bytes, "pixels");
        for (size_t i = 0; i < (repeats ? count : 1); ++i) pixels.insert(pixels.end(), run.begin(), run.end());
    }
    return pixels;
}

} // namespace

bool looks_like_tga(ByteSpan bytes) {
    if (bytes.size() < sizeof(TgaHeader)) return false;
    const auto header = Cursor(bytes, {}).read<TgaHeader>("a header");
    const int type = header.type & ~type_run_length;
    if (type < type_indexed || type > type_grey || !is_pixel_depth(header.pixel_bits)) return false;
    return header.has_palette == 0 ? type != type_indexed : header.has_palette == 1 && header.entry_bits <= 32;
}

content::Image decode_tga(ByteSpan bytes, const std::string& name, const OnSize& on_size) {
    Cursor cursor(bytes, name);
    const auto header = cursor.read<TgaHeader>("a TGA header");
    const ivec2 size = checked_image_size(header.width, header.height, name);
    on_size(size);
    cursor.take(header.id_bytes, "the picture's label");
    const std::vector<u8vec4> palette = read_palette(cursor, header);

    const PackedPixels layout = pixel_layout(header, header.pixel_bits);
    const size_t pixel_bytes = layout.bytes_per_pixel(), row_bytes = pixel_bytes * header.width;
    const size_t total_bytes = row_bytes * header.height;
    const Bytes expanded = header.type & type_run_length ? expand_runs(cursor, pixel_bytes, total_bytes) : Bytes();
    const ByteSpan pixels = expanded.empty() ? cursor.take(total_bytes, "pixels") : expanded;

    content::Image image(size);
    for (int y = 0; y < size.y; ++y) {
        const uint8_t* stored = &pixels[size_t(y) * row_bytes];
        u8vec4* row = &image.at(0, header.descriptor & top_to_bottom ? y : size.y - 1 - y);
        if (header.type % type_run_length == type_indexed) {
            for (int x = 0; x < size.x; ++x, stored += pixel_bytes) {
                const size_t index = stored[0] | (pixel_bytes > 1 ? stored[1] << 8 : 0);
                if (index >= palette.size()) cursor.expected("only colours that are in the palette");
                row[x] = palette[index];
            }
        } else {
            layout.unpack(stored, size.x, row);
        }
        if (header.descriptor & right_to_left) std::reverse(row, row + size.x);
    }
    if ((header.descriptor & alpha_bits_mask) == 0) make_opaque_if_invisible(image);
    return image;
}

} // namespace hg::formats
