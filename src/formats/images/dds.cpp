// DirectDraw surfaces, with the Direct3D 9 header and the Direct3D 10 extension.
#include "content/bc1.h"
#include "core/cursor.h"
#include "core/error.h"
#include "core/jobs.h"
#include "formats/images/block_compression.h"
#include "formats/images/decoders.h"
#include "formats/images/packed_pixels.h"

#include <glm/gtc/packing.hpp>

#include <optional>
#include <variant>

namespace hg::formats {
namespace {

struct DdsHeader {
    uint32_t signature, header_bytes, flags, height, width, pitch, depth, level_count;
    std::array<uint32_t, 11> reserved;
    uint32_t format_bytes, format_flags;
    std::array<char, 4> code;
    uint32_t pixel_bits;
    std::array<uint32_t, 4> masks;
    std::array<uint32_t, 5> capabilities;
};

constexpr uint32_t has_alpha = 0x1, alpha_only = 0x2, has_code = 0x4, has_palette = 0x20, is_luminance = 0x20000;

struct Blocks {
    size_t bytes;
    content::BlockTexels (*decode)(const uint8_t* block);
};

struct Floats {
    int channels;
    size_t channel_bytes;
};

struct Indexed {};

using Layout = std::variant<Blocks, PackedPixels, Floats, Indexed>;

/// By DXGI_FORMAT. Typeless and sRGB variants hold the same bits as their neighbours.
std::optional<Layout> dxgi_layout(uint32_t format) {
    const auto among = [&](uint32_t first, uint32_t last) { return format >= first && format <= last; };
    if (among(70, 72)) return Blocks{8, decode_bc1};
    if (among(73, 75)) return Blocks{16, decode_bc2};
    if (among(76, 78)) return Blocks{16, decode_bc3};
    if (among(79, 80)) return Blocks{8, decode_bc4<uint8_t>};
    if (format == 81) return Blocks{8, decode_bc4<int8_t>};
    if (among(82, 83)) return Blocks{16, decode_bc5<uint8_t>};
    if (format == 84) return Blocks{16, decode_bc5<int8_t>};
    if (among(94, 95)) return Blocks{16, decode_bc6h_unsigned};
    if (format == 96) return Blocks{16, decode_bc6h_signed};
    if (among(97, 99)) return Blocks{16, decode_bc7};
    if (format == 2) return Floats{4, 4};
    if (format == 6) return Floats{3, 4};
    if (format == 10) return Floats{4, 2};
    if (format == 16) return Floats{2, 4};
    if (format == 34) return Floats{2, 2};
    if (format == 41) return Floats{1, 4};
    if (format == 54) return Floats{1, 2};
    if (format == 11) return PackedPixels(8, {0xffff, 0xffff0000, 0xffff00000000, 0xffff000000000000});
    if (among(23, 24)) return PackedPixels(4, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000});
    if (among(27, 29)) return PackedPixels(4, {0xff, 0xff00, 0xff0000, 0xff000000});
    if (format == 35) return PackedPixels(4, {0xffff, 0xffff0000, 0, 0});
    if (among(48, 49)) return PackedPixels(2, {0xff, 0xff00, 0, 0});
    if (format == 56) return PackedPixels(2, {0xffff, 0xffff, 0xffff, 0});
    if (among(60, 61)) return PackedPixels(1, PackedPixels::grey8);
    if (format == 65) return PackedPixels(1, {0, 0, 0, 0xff});
    if (format == 85) return PackedPixels(2, {0xf800, 0x7e0, 0x1f, 0});
    if (format == 86) return PackedPixels(2, PackedPixels::bgr5a1);
    if (format == 87 || among(90, 91)) return PackedPixels(4, PackedPixels::bgra8);
    if (format == 88 || among(92, 93)) return PackedPixels(4, PackedPixels::bgr8);
    if (format == 115) return PackedPixels(2, {0xf00, 0xf0, 0xf, 0xf000});
    return std::nullopt;
}

/// The DXGI_FORMAT for a four-character code, or 0. Single letters are D3DFORMAT numbers.
uint32_t dxgi_format(std::string_view code) {
    static constexpr std::pair<std::string_view, uint32_t> formats[] = {
        {"DXT1", 71}, {"DXT2", 74}, {"DXT3", 74}, {"DXT4", 77}, {"DXT5", 77}, {"ATI1", 80},
        {"BC4U", 80}, {"BC4S", 81}, {"ATI2", 83}, {"BC5U", 83}, {"BC5S", 84}, {"$", 11},
        {"o", 54},    {"p", 34},    {"q", 10},    {"r", 41},    {"s", 16},    {"t", 2}};
    for (const auto& [known, format] : formats)
        if (code == known) return format;
    return 0;
}

Layout masked_layout(const DdsHeader& header, const std::string& name) {
    const uint32_t bits = header.pixel_bits;
    if (bits == 0 || bits > 32 || bits % 8 != 0) fail("{}: DDS pixels of {} bits are not supported", name, bits);
    if (header.format_flags & has_palette && bits == 8) return Indexed{};

    PackedPixels::Masks masks{header.masks[0], header.masks[1], header.masks[2], header.masks[3]};
    if (!(header.format_flags & (has_alpha | alpha_only))) masks[3] = 0;
    if (header.format_flags & is_luminance) {
        // Some writers give masks that lie outside the pixel.
        if (masks[0] == 0 || (masks[0] | masks[3]) >> bits != 0)
            masks = bits == 16 ? PackedPixels::grey_alpha8 : PackedPixels::grey8;
        masks[1] = masks[2] = masks[0];
    }
    return PackedPixels(bits / 8, masks);
}

Layout read_layout(Cursor& cursor, const DdsHeader& header) {
    if (!(header.format_flags & has_code)) return masked_layout(header, cursor.name());
    std::string code(header.code.begin(), std::ranges::find(header.code, '\0'));
    const uint32_t format =
        code == "DX10" ? cursor.read<std::array<uint32_t, 5>>("a DX10 header")[0] : dxgi_format(code);
    if (const std::optional<Layout> layout = dxgi_layout(format)) return *layout;
    if (code == "DX10") fail("{}: DXGI format {} is not supported", cursor.name(), format);
    fail("{}: the DDS format {:?} is not supported", cursor.name(), code);
}

/// Calls `decode_row(stored, y, image)` on all cores, once the file is known to hold every row.
template <typename DecodeRow>
content::Image read_rows(Cursor& cursor, ivec2 size, ivec2 units, size_t unit_bytes, const DecodeRow& decode_row) {
    const size_t row_bytes = size_t(units.x) * unit_bytes;
    const ByteSpan stored = cursor.take(row_bytes * size_t(units.y), "texels");
    content::Image image(size);
    parallel_for(size_t(units.y), [&](size_t y) { decode_row(&stored[y * row_bytes], int(y), image); });
    return image;
}

content::Image read_texels(Cursor& cursor, ivec2 size, const Blocks& blocks) {
    const ivec2 count = divide_up(size, 4);
    return read_rows(cursor, size, count, blocks.bytes, [&](const uint8_t* stored, int y, content::Image& image) {
        for (int x = 0; x < count.x; ++x, stored += blocks.bytes)
            content::store_block(image, {x, y}, blocks.decode(stored));
    });
}

content::Image read_texels(Cursor& cursor, ivec2 size, const PackedPixels& pixels) {
    return read_rows(
        cursor, size, size, pixels.bytes_per_pixel(),
        [&](const uint8_t* stored, int y, content::Image& image) { pixels.unpack(stored, size.x, &image.at(0, y)); });
}

content::Image read_texels(Cursor& cursor, ivec2 size, const Floats& floats) {
    const size_t pixel_bytes = size_t(floats.channels) * floats.channel_bytes;
    return read_rows(cursor, size, size, pixel_bytes, [&](const uint8_t* stored, int y, content::Image& image) {
        for (int x = 0; x < size.x; ++x) {
            u8vec4 texel{0, 0, 0, 255};
            for (int c = 0; c < floats.channels; ++c, stored += floats.channel_bytes)
                texel[c] = unorm8(floats.channel_bytes == 2 ? glm::unpackHalf1x16(load<uint16_t>(stored))
                                                            : load<float>(stored));
            if (floats.channels == 1) texel.g = texel.b = texel.r;
            image.at(x, y) = texel;
        }
    });
}

content::Image read_texels(Cursor& cursor, ivec2 size, Indexed) {
    const std::vector<u8vec4> palette = cursor.read_array<u8vec4>(256, "a palette");
    content::Image result = read_rows(cursor, size, size, 1, [&](const uint8_t* stored, int y, content::Image& image) {
        for (int x = 0; x < size.x; ++x) image.at(x, y) = palette[stored[x]];
    });
    make_opaque_if_invisible(result);
    return result;
}

} // namespace

content::Image decode_dds(ByteSpan bytes, const std::string& name, const OnSize& on_size) {
    Cursor cursor(bytes, name);
    const auto header = cursor.read<DdsHeader>("a DDS header");
    const ivec2 size = checked_image_size(header.width, header.height, name);
    on_size(size);
    return std::visit([&](const auto& layout) { return read_texels(cursor, size, layout); },
                      read_layout(cursor, header));
}

} // namespace hg::formats
