#include "core/cursor.h"
#include "core/error.h"
#include "formats/images/decoders.h"

#include <png.h>
#include <zlib.h>

#include <algorithm>

namespace hg::formats {
namespace {

constexpr size_t best_deflate_ratio = 1032;

void ignore_warning(png_structp, png_const_charp) {}

/// Reads the header at once. Palettes and small depths are expanded to eight bits, and 16-bit values are swapped.
class PngReader {
public:
    PngReader(ByteSpan bytes, const std::string& name) : cursor_(bytes, name) {
        png_set_read_fn(png(), &cursor_, [](png_structp from, png_bytep data, size_t count) {
            std::ranges::copy(static_cast<Cursor*>(png_get_io_ptr(from))->take(count, "more PNG data"), data);
        });
        png_read_info(png(), info());
        size_ = checked_image_size(png_get_image_width(png(), info()), png_get_image_height(png(), info()), name);
        check_file_can_hold(bytes, row_bytes() * size_t(size_.y) / best_deflate_ratio, size_, name);
        png_set_expand(png());
        png_set_swap(png());
        png_set_interlace_handling(png());
    }

    png_structp png() const { return handles_.png; }
    png_infop info() const { return handles_.info; }
    ivec2 size() const { return size_; }
    size_t row_bytes() const { return png_get_rowbytes(png(), info()); }

    void read_rows(void* target) const {
        std::vector<png_bytep> rows(size_t(size_.y));
        for (size_t y = 0; y < rows.size(); ++y) rows[y] = static_cast<png_bytep>(target) + y * row_bytes();
        png_read_image(png(), rows.data());
    }

private:
    struct Handles {
        png_structp png;
        png_infop info = png_create_info_struct(png);
        ~Handles() { png_destroy_read_struct(&png, &info, nullptr); }
    };

    static void throw_error(png_structp from, png_const_charp message) {
        fail("{}: damaged PNG: {}", static_cast<Cursor*>(png_get_error_ptr(from))->name(), message);
    }

    Cursor cursor_;
    Handles handles_{png_create_read_struct(PNG_LIBPNG_VER_STRING, &cursor_, throw_error, ignore_warning)};
    ivec2 size_{0};
};

template <typename T> Bytes write_png(const content::Grid<T>& image, int bits, int color_type) {
    struct Handles {
        png_structp png = png_create_write_struct(
            PNG_LIBPNG_VER_STRING, nullptr,
            [](png_structp, png_const_charp message) { fail("cannot make a PNG: {}", message); }, ignore_warning);
        png_infop info = png_create_info_struct(png);
        ~Handles() { png_destroy_write_struct(&png, &info); }
    } handles;
    png_structp png = handles.png;

    Bytes bytes;
    const auto append = [](png_structp to, png_bytep data, size_t count) {
        Bytes& target = *static_cast<Bytes*>(png_get_io_ptr(to));
        target.insert(target.end(), data, data + count);
    };
    png_set_write_fn(png, &bytes, append, [](png_structp) {});

    // Rendered pictures hold few long matches, so searching for them costs time and saves little.
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_strategy(png, Z_RLE);

    png_set_IHDR(png, handles.info, uint32_t(image.size.x), uint32_t(image.size.y), bits, color_type,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_write_info(png, handles.info);
    if (color_type == PNG_COLOR_TYPE_RGB) png_set_filler(png, 0, PNG_FILLER_AFTER);
    png_set_swap(png);
    for (int y = 0; y < image.size.y; ++y) png_write_row(png, reinterpret_cast<png_const_bytep>(&image.at(0, y)));
    png_write_end(png, nullptr);
    return bytes;
}

} // namespace

content::Image decode_png(ByteSpan bytes, const std::string& name, const OnSize& on_size) {
    const PngReader reader(bytes, name);
    on_size(reader.size());
    png_set_scale_16(reader.png());
    png_set_gray_to_rgb(reader.png());
    png_set_add_alpha(reader.png(), 0xffff, PNG_FILLER_AFTER);
    png_read_update_info(reader.png(), reader.info());
    content::Image image(reader.size());
    reader.read_rows(image.values.data());
    return image;
}

content::Grid<uint16_t> decode_grey_png(ByteSpan bytes, const std::string& name) {
    const PngReader reader(bytes, name);
    png_set_strip_alpha(reader.png());
    png_read_update_info(reader.png(), reader.info());
    Bytes stored(reader.row_bytes() * size_t(reader.size().y));
    reader.read_rows(stored.data());

    content::Grid<uint16_t> grey(reader.size());
    const size_t stride = stored.size() / grey.values.size();
    const bool deep = png_get_bit_depth(reader.png(), reader.info()) == 16;
    for (size_t i = 0; i < grey.values.size(); ++i)
        grey.values[i] = uint16_t(stored[i * stride] | (deep ? stored[i * stride + 1] << 8 : 0));
    return grey;
}

Bytes encode_png(const content::Image& image) {
    const bool opaque = std::ranges::all_of(image.values, [](u8vec4 pixel) { return pixel.a == 255; });
    return write_png(image, 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA);
}

Bytes encode_png(const content::Grid<uint16_t>& image) {
    return write_png(image, 16, PNG_COLOR_TYPE_GRAY);
}

} // namespace hg::formats
