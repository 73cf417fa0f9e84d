#include "core/error.h"
#include "formats/images/decoders.h"

#include <cstdio>
#include <cstdlib>

// These need <cstdio> before them, and the second needs the first.
#include <jpeglib.h>

#include <jerror.h>

namespace hg::formats {
namespace {

constexpr size_t most_pixels_per_byte = 512; // One bit for each 8×8 block.
constexpr int max_scans = 500;               // Each is a pass over the whole picture, and may take only a few bytes.

[[noreturn]] void throw_error(j_common_ptr codec) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    codec->err->format_message(codec, message.data());
    fail("{}: {}", *static_cast<const std::string*>(codec->client_data), message.data());
}

/// libjpeg only warns of a file that ends early, and paints the rest grey.
void throw_if_cut_short(j_common_ptr codec, int /*level*/) {
    if (codec->err->msg_code == JWRN_JPEG_EOF) throw_error(codec);
}

void limit_scans(j_common_ptr codec) {
    if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number > max_scans)
        fail("{}: more than {} JPEG scans", *static_cast<const std::string*>(codec->client_data), max_scans);
}

/// Owns a compressor or a decompressor whose errors are thrown.
template <typename State> struct Codec {
    std::string name;
    jpeg_error_mgr errors{};
    State state{};

    explicit Codec(std::string file) : name(std::move(file)) {
        state.err = jpeg_std_error(&errors);
        state.client_data = &name;
        errors.error_exit = throw_error;
        errors.emit_message = throw_if_cut_short;
    }
    Codec(const Codec&) = delete;
    Codec& operator=(const Codec&) = delete;
    ~Codec() { jpeg_destroy(reinterpret_cast<j_common_ptr>(&state)); }
};

} // namespace

content::Image decode_jpeg(ByteSpan bytes, const std::string& name, const OnSize& on_size) {
    Codec<jpeg_decompress_struct> codec(name);
    jpeg_decompress_struct& jpeg = codec.state;
    jpeg_create_decompress(&jpeg);
    jpeg_progress_mgr progress{.progress_monitor = limit_scans};
    jpeg.progress = &progress;
    jpeg_mem_src(&jpeg, bytes.data(), bytes.size());
    jpeg_read_header(&jpeg, TRUE);
    const ivec2 size = checked_image_size(jpeg.image_width, jpeg.image_height, name);
    check_file_can_hold(bytes, size_t(size.x) * size_t(size.y) / most_pixels_per_byte, size, name);
    on_size(size);

    const bool inks = jpeg.out_color_space == JCS_CMYK;
    if (!inks) jpeg.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&jpeg);
    content::Image image(size);
    for (int y = 0; y < size.y; ++y) {
        JSAMPROW row = &image.at(0, y).r;
        jpeg_read_scanlines(&jpeg, &row, 1);
    }

    // Adobe's programs, the usual source of such files, store inks inverted.
    if (inks)
        for (u8vec4& pixel : image.values) pixel = u8vec4(ivec3(pixel) * int(pixel.a) / 255, 255);
    return image;
}

Bytes encode_jpeg(const content::Image& image, int quality) {
    struct Buffer {
        unsigned char* data = nullptr;
        unsigned long size = 0;
        ~Buffer() { std::free(data); }
    } buffer;

    Codec<jpeg_compress_struct> codec("cannot make a JPEG");
    jpeg_compress_struct& jpeg = codec.state;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &buffer.data, &buffer.size);
    jpeg.image_width = JDIMENSION(image.size.x);
    jpeg.image_height = JDIMENSION(image.size.y);
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_RGBA;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, quality, TRUE);

    // Halved chroma would smear the team colours of units a few pixels wide.
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;

    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < image.size.y; ++y) {
        auto* row = const_cast<JSAMPROW>(&image.at(0, y).r);
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    return {buffer.data, buffer.data + buffer.size};
}

} // namespace hg::formats
