#include "core/math.h"
#include "formats/images/images.h"
#include "support/files.h"

#include <highground/error.hpp>
#include <highground/import.hpp>

namespace hg::test {
namespace {

TEST(SavePicture, KeepsColoursInPngWhateverTheCaseOfItsName) {
    const ScratchFolder folder;
    const Picture picture{.size = {2, 1}, .rgba = {1, 2, 3, 255, 200, 100, 50, 128}};
    save_picture(picture, folder / "a.PnG");
    EXPECT_EQ(load_picture(folder / "a.PnG").rgba, picture.rgba);
    save_picture(picture, folder / "a.JPEG");
    EXPECT_EQ(read_file(folder / "a.JPEG").front(), 0xFF);
}

TEST(SavePicture, ScalesValuesOnlyInEightBitFormats) {
    const ScratchFolder folder;
    const Picture values{.size = {4, 1}, .values = {-1, 0, 4, infinity}, .channels = 1};
    save_picture(values, folder / "a.exr", Layer::Depth);
    EXPECT_EQ(formats::decode_grey_exr(read_file(folder / "a.exr"), "a.exr").values, values.values);

    const auto reds = [&](Layer layer) {
        save_picture(values, folder / "a.png", layer);
        const Bytes rgba = load_picture(folder / "a.png").rgba;
        return Bytes{rgba[0], rgba[4], rgba[8], rgba[12]};
    };
    EXPECT_EQ(reds(Layer::Depth), (Bytes{0, 51, 255, 255}));
    EXPECT_EQ(reds(Layer::Class), (Bytes{0, 0, 4, 255}));
    EXPECT_EQ(reds(Layer::Normal), (Bytes{0, 128, 255, 255}));
}

TEST(SavePicture, RefusesWithoutLeavingAFile) {
    const ScratchFolder folder;
    EXPECT_THROW(save_picture({.size = {1, 1}, .rgba = {0, 0, 0, 0}}, folder / "a.gif"), Error);
    EXPECT_THROW(save_picture({.size = {2, 1}, .rgba = {0, 0, 0, 0}}, folder / "a.png"), Error);
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

} // namespace
} // namespace hg::test
