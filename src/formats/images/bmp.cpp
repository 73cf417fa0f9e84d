// Windows and OS/2 bitmaps.
#include "core/cursor.h"
#include "core/error.h"
#include "formats/images/decoders.h"
#include "formats/images/packed_pixels.h"

namespace hg::formats {
namespace {

enum class Compression : uint32_t { None = 0, Runs8 = 1, Runs4 = 2, Masks = 3, MasksWithAlpha = 6 };

constexpr size_t file_header_bytes = 14, os2_header_bytes = 12, header_with_alpha_bytes = 56;

using Palette = std::array<u8vec4, 256>;

struct BmpHeader {
    ivec2 size{0};
    bool top_down = false;
    int bits = 0;
    Compression compression = Compression::None;
    PackedPixels::Masks masks{};
    Palette palette;

    int row(int stored_row) const { return top_down ? stored_row : size.y - 1 - stored_row; }
};

Palette read_palette(Cursor& cursor, size_t entry_bytes, size_t pixels_offset) {
    Palette palette;
    palette.fill(u8vec4(0, 0, 0, 255));
    const PackedPixels layout(entry_bytes, PackedPixels::bgr8);
    for (size_t i = 0; i < palette.size() && cursor.offset() + entry_bytes <= pixels_offset; ++i)
        palette[i] = layout.unpack(cursor.take(entry_bytes, "a palette").data());
    return palette;
}

/// Leaves the cursor at the pixels.
BmpHeader read_header(Cursor& cursor) {
    cursor.take(10, "a BMP header");
    const auto pixels_offset = cursor.read<uint32_t>("the offset of the pixels");
    const auto header_bytes = cursor.read<uint32_t>("the header's size");
    const bool os2 = header_bytes == os2_header_bytes;
    const ivec2 stored_size = os2 ? ivec2(cursor.read<glm::u16vec2>("a size")) : cursor.read<ivec2>("a size");

    BmpHeader header;
    header.size = checked_image_size(stored_size.x, std::abs(int64_t(stored_size.y)), cursor.name());
    header.top_down = stored_size.y < 0;
    cursor.take(2, "a plane count");
    header.bits = cursor.read<uint16_t>("the bits of a pixel");
    if (header.bits > 32 || (header.bits != 24 && !std::has_single_bit(unsigned(header.bits))))
        cursor.expected("1, 2, 4, 8, 16, 24 or 32 bits for each pixel");
    if (!os2) header.compression = cursor.read<Compression>("a compression");

    header.masks = header.bits == 16 ? PackedPixels::bgr5 : PackedPixels::bgra8;
    if (header.bits == 24) header.masks = PackedPixels::bgr8;
    if (header.compression == Compression::Masks || header.compression == Compression::MasksWithAlpha) {
        cursor.take(20, "the rest of the header");
        const bool alpha = header_bytes >= header_with_alpha_bytes || header.compression != Compression::Masks;
        header.masks = {};
        for (size_t c = 0; c < (alpha ? 4u : 3u); ++c) header.masks[c] = cursor.read<uint32_t>("a channel mask");
    } else if (header.compression > Compression::Masks) {
        fail("{}: BMP compression {} is not supported", cursor.name(), uint32_t(header.compression));
    }

    cursor.seek(file_header_bytes + header_bytes, "the end of the header");
    if (header.bits <= 8) header.palette = read_palette(cursor, os2 ? 3 : 4, pixels_offset);
    cursor.seek(pixels_offset, "pixels");
    return header;
}

/// Indices are packed from the high bits down.
size_t index_at(const uint8_t* indices, int position, int bits) {
    const int bit = position * bits;
    return size_t(indices[bit / 8] >> (8 - bits - bit % 8)) & ((1u << bits) - 1);
}

content::Image read_runs(Cursor& cursor, const BmpHeader& header) {
    constexpr int end_of_row = 0, end_of_picture = 1, jump = 2;
    const int bits = header.compression == Compression::Runs4 ? 4 : 8;
    content::Image image(header.size, header.palette[0]);
    ivec2 at{0};
    const auto put = [&](size_t index) {
        if (at.x < header.size.x) image.at(at.x++, header.row(at.y)) = header.palette[index];
    };
    while (at.y < header.size.y) {
        const auto [count, value] = cursor.read<std::array<uint8_t, 2>>("a run of pixels");
        if (count > 0) {
            for (int i = 0; i < count; ++i) put(index_at(&value, i % (8 / bits), bits));
        } else if (value == end_of_row) {
            at = {0, at.y + 1};
        } else if (value == end_of_picture) {
            break;
        } else if (value == jump) {
            at = glm::min(at + ivec2(cursor.read<glm::u8vec2>("a jump")), header.size);
        } else {
            const ByteSpan indices = cursor.take(size_t(divide_up(value * bits, 16)) * 2, "pixels");
            for (int i = 0; i < value; ++i) put(index_at(indices.data(), i, bits));
        }
    }
    return image;
}

} // namespace

content::Image decode_bmp(ByteSpan bytes, const std::string& name, const OnSize& on_size) {
    Cursor cursor(bytes, name);
    const BmpHeader header = read_header(cursor);
    on_size(header.size);
    if (header.compression == Compression::Runs8 || header.compression == Compression::Runs4)
        return read_runs(cursor, header);

    // Some writers do not pad the last row.
    const auto row_bits = size_t(header.size.x) * size_t(header.bits);
    const size_t stride = divide_up(row_bits, 32u) * 4;
    const ByteSpan pixels = cursor.take(stride * size_t(header.size.y - 1) + divide_up(row_bits, 8u), "pixels");

    const PackedPixels layout(size_t(header.bits / 8), header.masks);
    content::Image image(header.size);
    for (int y = 0; y < header.size.y; ++y) {
        const uint8_t* stored = &pixels[size_t(y) * stride];
        u8vec4* row = &image.at(0, header.row(y));
        if (header.bits > 8)
            layout.unpack(stored, header.size.x, row);
        else
            for (int x = 0; x < header.size.x; ++x) row[x] = header.palette[index_at(stored, x, header.bits)];
    }
    make_opaque_if_invisible(image);
    return image;
}

} // namespace hg::formats
