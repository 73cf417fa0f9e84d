#include "formats/images/images.h"

#include "content/bc1.h"
#include "core/text.h"
#include "images/fixtures.h"
#include "support/files.h"
#include "support/seeds.h"

#include <random>

namespace hg::formats {
namespace {

using content::Grid, content::Image, test::fails_with, test::pack, testing::Each, testing::ElementsAre;
using u16 = uint16_t;

const u8vec4 red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255}, white{255}, black{0, 0, 0, 255};

Image gradient(ivec2 size, bool opaque) {
    Image image(size);
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) image.at(x, y) = {4 * x, 4 * y, 200 - x, opaque ? 255 : x * y};
    return image;
}

int largest_difference(const Image& a, const Image& b) {
    if (a.size != b.size) return 256;
    ivec4 most{0};
    for (size_t i = 0; i < a.values.size(); ++i)
        most = glm::max(most, glm::abs(ivec4(a.values[i]) - ivec4(b.values[i])));
    return std::max({most.r, most.g, most.b, most.a});
}

Bytes seed(const Bytes& file) {
    return test::keep_seed(as_text(file).starts_with("DDS") ? "a.dds" : "a.tga", file);
}

std::vector<u8vec4> pixels(const Bytes& file) {
    return decode_image(seed(file), "picture").values;
}

Bytes tga(uint8_t type, uint8_t bits, uint8_t descriptor, const Bytes& data, const Bytes& palette = {}, u16 side = 2) {
    return pack(Bytes{0, !palette.empty(), type}, u16(0), u16(palette.size() / 3), uint8_t(24), 0, side, side, bits,
                descriptor, palette, data);
}

Bytes bmp(ivec2 size, u16 bits, int compression, const Bytes& table, const Bytes& data) {
    return pack(std::string("BM"), 0, 0, int(54 + table.size()), 40, size, u16(1), bits, compression, Bytes(20), table,
                data);
}

Bytes dds_with(ivec2 size, const Bytes& pixel_format, const Bytes& data) {
    return pack(std::string("DDS "), 124, 0, size.y, size.x, Bytes(56), 32, pixel_format, Bytes(20), data);
}

Bytes dds(ivec2 size, const std::string& code, const Bytes& data) {
    return dds_with(size, pack(4, code, Bytes(20)), data);
}

Bytes dx10(ivec2 size, int format, const Bytes& data) {
    return dds(size, "DX10", pack(format, 3, 0, 1, 0, data));
}

/// Files of 2×2 pixels that all show red and green above blue and white.
std::map<std::string, Bytes> four_color_files() {
    const Bytes top{0, 0, 255, 0, 255, 0}, bottom{255, 0, 0, 255, 255, 255}, gap{0, 0};
    const Bytes palette = pack(0xff0000, 0xff00, 0xff, 0xffffff);
    const Bytes unused_alpha = pack(0xff, 0xffffff, 0xff0000, 0xff00);
    const Bytes bottom_up_555 = pack(std::array<u16, 4>{0x1f, 0x7fff, 0x7c00, 0x3e0});
    const Bytes top_down_565 = pack(std::array<u16, 4>{0xf800, 0x7e0, 0x1f, 0xffff});
    const ivec2 size{2};
    return {
        {"tga bottom up", tga(2, 24, 0, pack(bottom, top))},
        {"tga top down", tga(2, 24, 32, pack(top, bottom))},
        {"tga mirrored", tga(1, 8, 48, {1, 0, 3, 2}, pack(top, bottom))},
        {"tga 16 bits", tga(2, 16, 0, bottom_up_555)},
        {"tga unused alpha", tga(2, 32, 0, unused_alpha)},
        {"tga runs", tga(9, 8, 32, {128, 0, 1, 1, 2, 128, 3}, pack(top, bottom))},
        {"bmp bottom up", bmp(size, 24, 0, {}, pack(bottom, gap, top))},
        {"bmp top down", bmp({2, -2}, 24, 0, {}, pack(top, gap, bottom))},
        {"bmp unused alpha", bmp(size, 32, 0, {}, unused_alpha)},
        {"bmp 555", bmp(size, 16, 0, {}, bottom_up_555)},
        {"bmp 565", bmp({2, -2}, 16, 3, pack(0xf800, 0x7e0, 0x1f), top_down_565)},
        {"bmp 8 bits", bmp(size, 8, 0, palette, {2, 3, 0, 0, 0, 1})},
        {"bmp 4 bits", bmp(size, 4, 0, palette, {0x23, 0, 0, 0, 0x01})},
        {"bmp 8-bit runs", bmp(size, 8, 1, palette, {0, 3, 2, 3, 0, 0, 0, 0, 0, 2, 1, 0, 1, 1, 0, 1})},
        {"bmp 4-bit runs", bmp(size, 4, 2, palette, {2, 0x23, 0, 0, 2, 0x01, 0, 1})},
        {"bmp os2", pack(std::string("BM"), 0, 0, 26, 12, std::array<u16, 4>{2, 2, 1, 24}, bottom, gap, top)},
        {"dds 24 bits", dds_with(size, pack(0x40, 0, 24, 0xff0000, 0xff00, 0xff, 0), pack(top, bottom))},
        {"dds 565", dds_with(size, pack(0x40, 0, 16, 0xf800, 0x7e0, 0x1f, 0), top_down_565)},
        {"dds palette", dds_with(size, pack(0x20, 0, 8, Bytes(16)), pack(palette, Bytes(1008), Bytes{2, 1, 0, 3}))},
        {"dds rgba", dx10(size, 28, pack(red, green, blue, white))},
        {"dds floats", dx10(size, 6, pack(vec3(9, 0, -1), vec3(0, 1, 0), vec3(0, 0, 1), vec3(1)))},
    };
}

TEST(Images, EveryLayoutGivesTheSamePicture) {
    for (const auto& [name, file] : four_color_files())
        EXPECT_THAT(pixels(file), ElementsAre(red, green, blue, white)) << name;
}

TEST(Images, TgaKeepsAlphaAndGrey) {
    EXPECT_THAT(pixels(tga(10, 32, 0, {131, 1, 2, 3, 4})), Each(u8vec4(3, 2, 1, 4)));
    EXPECT_THAT(pixels(tga(10, 32, 8, {131, 1, 2, 3, 0})), Each(u8vec4(3, 2, 1, 0)));
    EXPECT_THAT(pixels(tga(11, 16, 8, {131, 7, 9})), Each(u8vec4(7, 7, 7, 9)));
}

TEST(Images, LuminanceIgnoresMasksOutsideThePixel) {
    for (const uint32_t alpha_mask : {0xff00u, 0xff000000u})
        EXPECT_THAT(pixels(dds_with({1, 1}, pack(0x20001, 0, 16, 0xff, 0, 0, alpha_mask), {7, 9})),
                    Each(u8vec4(7, 7, 7, 9)));
}

TEST(Images, Bc1HasThirdsOrAHalfAndATransparentChoice) {
    const auto first_row = [](u16 a, u16 b) { return pixels(dds({4, 1}, "DXT1", pack(a, b, 0b11'10'01'00))); };
    EXPECT_THAT(first_row(0xf800, 0x1f), ElementsAre(red, blue, u8vec4(170, 0, 85, 255), u8vec4(85, 0, 170, 255)));
    EXPECT_THAT(first_row(0x1f, 0xf800), ElementsAre(blue, red, u8vec4(127, 0, 127, 255), u8vec4(0)));
}

TEST(Images, BlockImagesDecodeAsDdsFilesDo) {
    Grid<uint64_t> blocks({3, 2});
    std::ranges::generate(blocks.values, std::mt19937_64(1));
    EXPECT_EQ(content::decode_bc1(blocks), decode_image(dds({12, 8}, "DXT1", pack(blocks.values)), "blocks"));
}

TEST(Images, OtherBlockFormatsGiveKnownTexels) {
    const Bytes green_block = pack(u16(0x7e0), u16(0), 0), level{80, 10, 2, 0, 0, 0, 0, 0};
    EXPECT_THAT(pixels(dds({2, 1}, "DXT3", pack(0xf1, 0, green_block))), ElementsAre(u8vec4(0, 255, 0, 17), green));
    EXPECT_THAT(pixels(dds({1, 1}, "DXT5", pack(level, green_block))), Each(u8vec4(0, 255, 0, 70)));
    EXPECT_THAT(pixels(dds({2, 1}, "ATI1", level)), ElementsAre(u8vec4(70, 70, 70, 255), u8vec4(80, 80, 80, 255)));
    EXPECT_THAT(pixels(dds({1, 1}, "BC5S", pack(Bytes(8), 127, 0))), Each(u8vec4(128, 255, 0, 255)));
    EXPECT_THAT(pixels(dx10({4, 4}, 98, pack(Bytes{0xc0}, Bytes(15, 255)))), Each(white));
    // Mode 3 holds a ten-bit red first; the largest is far beyond 1.
    EXPECT_THAT(pixels(dx10({4, 4}, 95, pack(3 | 1023 << 5, Bytes(12)))), Each(red));
    EXPECT_THAT(pixels(dx10({4, 4}, 96, pack(3 | 1023 << 5, Bytes(12)))), Each(black));
}

TEST(Images, RealDdsFilesMatchTheirPictures) {
    SKIP_WITHOUT_SAMPLES();
    const auto read = [](const std::string& name) {
        return decode_image(read_file(test::sample("dds/" + name)), name);
    };
    for (const std::string name : {"bc1", "bc2", "bc3", "bc4_dx10", "bc5_dx10", "bc7"})
        EXPECT_EQ(largest_difference(read(name + ".dds"), read(name + ".png")), 0) << name;
    // The reference truncates where we round.
    EXPECT_LE(largest_difference(read("bc6h.dds"), read("bc6h.png")), 1);
    EXPECT_EQ(read("bc5_ati2.dds"), read("bc5_dx10.png"));
    EXPECT_EQ(read("cube_rgba8.dds").size, ivec2(128));
    EXPECT_EQ(read("l8.dds").at(13, 0), white);
    EXPECT_EQ(read("rgb8.dds").at(0, 0), u8vec4(0x14, 0x15, 0x43, 255));
    EXPECT_EQ(read("rgba8_dx10.dds").size, ivec2(256));
}

TEST(Images, PngRoundTripsAndDropsNeedlessAlpha) {
    constexpr size_t color_type_offset = 25;
    for (const bool opaque : {true, false}) {
        const Image image = gradient({37, 21}, opaque);
        const Bytes file = encode_png(image);
        EXPECT_EQ(decode_image(file, "png"), image);
        EXPECT_EQ(file[color_type_offset], opaque ? 2 : 6);
    }
}

TEST(Images, SixteenBitPngRoundTrips) {
    Grid<uint16_t> grey({3, 1});
    grey.values = {0, 0x1234, 0xffff};
    EXPECT_EQ(decode_grey_png(encode_png(grey), "png"), grey);
    EXPECT_THAT(pixels(encode_png(grey)), ElementsAre(black, u8vec4(0x12, 0x12, 0x12, 255), white));
}

TEST(Images, JpegRoundTripsClosely) {
    const Image image = gradient({37, 21}, true);
    EXPECT_LE(largest_difference(decode_image(encode_jpeg(image), "jpeg"), image), 5);
}

TEST(Images, FloatPicturesKeepTheirValues) {
    Grid<float> grey({1, 2});
    grey.values = {-1234.5678f, 1e9f};
    Grid<vec3> color({1, 2});
    color.values = {{-1234.5678f, 2, 3}, {1e9f, 5, 6}};
    EXPECT_EQ(decode_grey_exr(encode_exr(grey), "exr"), grey);
    EXPECT_EQ(decode_grey_exr(encode_exr(color), "exr"), grey);
    EXPECT_EQ(encode_pfm(grey), pack(std::string("Pf\n1 2\n-1.0\n"), grey.at(0, 1), grey.at(0, 0)));
    EXPECT_EQ(encode_pfm(color), pack(std::string("PF\n1 2\n-1.0\n"), color.at(0, 1), color.at(0, 0)));
}

std::map<std::string, Bytes> files_of_every_kind() {
    std::map<std::string, Bytes> files = four_color_files();
    files["png"] = encode_png(gradient({5, 4}, false));
    files["png"].resize(files["png"].size() - 12); // The end marker is not needed.
    files["jpeg"] = encode_jpeg(gradient({5, 4}, true));
    files["jpeg"].pop_back();
    for (const int format : {71, 77, 84, 95, 96, 98})
        files["dxgi " + std::to_string(format)] = dx10({3, 3}, format, Bytes(format == 71 ? 8 : 16, 0x5a));
    return files;
}

TEST(Images, EveryTruncationIsAnErrorThatNamesTheFile) {
    for (const auto& [name, file] : files_of_every_kind())
        for (size_t length = 0; length < file.size(); ++length)
            ASSERT_THAT([&] { decode_image(ByteSpan(file).first(length), name); }, fails_with(name, ": ")) << length;
}

TEST(Images, DamagedFilesGiveAPictureOrAnError) {
    std::mt19937 random(1);
    for (const auto& [name, sound] : files_of_every_kind()) {
        seed(sound);
        for (int trial = 0; trial < 300; ++trial) {
            Bytes file = sound;
            file[random() % file.size()] = uint8_t(random());
            try {
                const Image image = decode_image(file, name);
                ASSERT_EQ(image.values.size(), size_t(image.size.x) * size_t(image.size.y));
            } catch (const Error& error) {
                ASSERT_THAT(error.what(), testing::StartsWith(name));
            }
        }
    }
}

TEST(Images, HugeClaimsAreRefusedFromTheHeader) {
    for (const Bytes& file :
         {dds({40000, 4}, "DXT1", {}), bmp(ivec2(20000), 24, 0, {}, {}), tga(10, 24, 0, {}, {}, 65535)})
        EXPECT_THAT([&] { pixels(file); }, fails_with("picture", "past the limit"));
    Bytes png = encode_png(Grid<uint16_t>(ivec2(512)));
    png.resize(100);
    EXPECT_THAT([&] { pixels(png); }, fails_with("picture", "too short for a picture of 512×512"));
}

TEST(Images, UnknownFormatsAreNamed) {
    EXPECT_THAT([] { pixels(dds({4, 4}, "ETC2", Bytes(16))); }, fails_with("picture", "ETC2"));
    EXPECT_THAT([] { decode_image(as_bytes("<html>404: page not found</html>"), "a.png"); },
                fails_with("a.png", "not a PNG"));
}

} // namespace
} // namespace hg::formats
