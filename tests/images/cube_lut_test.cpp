#include "formats/cube_lut.h"

#include "core/text.h"
#include "images/fixtures.h"
#include "support/files.h"
#include "support/seeds.h"

namespace hg::formats {
namespace {

using test::fails_with;

const std::string swap_red_and_blue = "0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1\n";

content::ColorLut read(const std::string& text) {
    return read_cube_lut(test::keep_seed("a.cube", test::pack(text)), "a.cube");
}

float grading_error(const content::ColorLut& lut, vec3 input, vec3 expected) {
    return glm::distance(lut.sample(input), expected);
}

TEST(CubeLut, RedChangesFastest) {
    const content::ColorLut lut = read("LUT_3D_SIZE 2\n" + swap_red_and_blue);
    EXPECT_EQ(lut.size, 2);
    EXPECT_LT(grading_error(lut, {0.1, 0.5, 2}, {1, 0.5, 0.1}), 1e-6);
}

TEST(CubeLut, SpellingDoesNotMatter) {
    const std::string untidy = "\xef\xbb\xbf# Grün\r\nTITLE \"No. #1\"\r\n\r\n  lut_3d_size\t2 # two\r"
                               "-0 0. .0\r0 0 +1\r\n0\t1\t0 \n0 1e0 1.000\n\n1 0 0\n# halfway\n1 0 1\n1 1 0\n1 1 1";
    EXPECT_EQ(read(untidy).values, read("LUT_3D_SIZE 2\n" + swap_red_and_blue).values);
}

TEST(CubeLut, CurvesDomainsAndShapersAreBaked) {
    const std::string curves = "0 0 0\n0.25 0.5 1\n1 1 1\n";
    EXPECT_LT(grading_error(read("LUT_1D_SIZE 3\n" + curves), vec3(0.5), {0.25, 0.5, 1}), 1e-6);
    EXPECT_LT(grading_error(read("LUT_3D_SIZE 2\nDOMAIN_MIN 0 -1 0\nDOMAIN_MAX 1 1 4\n" + swap_red_and_blue), vec3(0.5),
                            {0.125, 0.75, 0.5}),
              1e-6);
    const std::string shaper = "LUT_1D_SIZE 3\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE -1 1\n";
    EXPECT_LT(grading_error(read(shaper + curves + swap_red_and_blue), vec3(1), {1, 0.75, 0.625}), 1e-6);
}

TEST(CubeLut, VideoLevelsAreConverted) {
    const std::string table = "LUT_3D_SIZE 2\n" + swap_red_and_blue;
    EXPECT_LT(grading_error(read("LUT_IN_VIDEO_RANGE\n" + table), vec3(0), vec3(64.0f / 1023)), 1e-6);
    EXPECT_LT(grading_error(read("LUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n" + table), {1, 0, 0}, {0, 0, 1}), 1e-6);
}

TEST(CubeLut, MistakesNameTheirLineAndCause) {
    const std::pair<std::string, std::string> mistakes[] = {
        {"", "neither LUT_3D_SIZE"},
        {"LUT_3D_SIZE 300", "line 1: expected a size from 2 to 256, not \"300\""},
        {"\r\nLUT_3D_SIZ 2", "line 2: expected three numbers, TITLE"},
        {"LUT_1D_SIZE 2\n0,5 0,5 0,5", "line 2: expected numbers with decimal points"},
        {"LUT_1D_SIZE 2\n0 nan 0", "line 2: expected a number"},
        {"LUT_1D_SIZE 2\n0 0 0 0", "line 2: expected the end of the line"},
        {"LUT_3D_SIZE 3\n" + swap_red_and_blue, "27 rows of values, but it has 8"},
        {"LUT_3D_SIZE 2\nDOMAIN_MAX 1 0 1\n" + swap_red_and_blue, "maximum"},
        {std::string("L\0U\0T\0", 6), "not UTF-8"},
    };
    for (const auto& [text, cause] : mistakes) EXPECT_THAT([&] { read(text); }, fails_with("a.cube", cause));
}

TEST(CubeLut, EveryTruncationIsAnError) {
    const std::string text = "TITLE \"a\"\nLUT_3D_SIZE 2\nDOMAIN_MIN 0 0 0\n" + swap_red_and_blue;
    for (size_t length = 0; length + 1 < text.size(); ++length)
        EXPECT_THAT([&] { read(text.substr(0, length)); }, fails_with("a.cube", ": ")) << length;
}

TEST(CubeLut, RealFilesGradeAsTheySay) {
    SKIP_WITHOUT_SAMPLES();
    const auto real = [](const std::string& name) {
        return read_cube_lut(read_file(test::sample("luts/" + name + ".cube")), name);
    };
    const vec3 color{0.25, 0.5, 0.75};
    EXPECT_LT(grading_error(real("identity"), color, color), 1e-5);
    EXPECT_LT(grading_error(real("rgb_1_0.5_0.25"), color, color * vec3(1, 0.5, 0.25)), 1e-5);
    EXPECT_LT(grading_error(real("demo_1d"), color, color), 1e-5);
    EXPECT_LT(grading_error(real("colour_correct"), {1, 0, 0}, {1.196841, -0.053117, -0.053117}), 1e-5);
    EXPECT_EQ(real("presetpro_cinematic").size, 32);
    const content::ColorLut shaped = real("resolve_shaper");
    EXPECT_LT(shaped.sample(vec3(0.2f)).g, shaped.sample(vec3(0.8f)).g);
}

} // namespace
} // namespace hg::formats
