#include "api/canvas_state.h"
#include "support/files.h"
#include "ui/support.h"

#include <ft2build.h>
#include <gmock/gmock.h>
#include FT_FREETYPE_H

#include <fmt/format.h>

namespace hg::test {
namespace {

using testing::ElementsAre;

/// The characters of each line as they stand from left to right.
std::vector<std::u32string> lines_of(const Font& font, std::string_view text, float wrap_width_em = 0) {
    std::vector<std::u32string> lines;
    for (const content::TextLine& line : content::lay_out_text(font.state()->faces(), text, wrap_width_em)) {
        lines.emplace_back();
        for (const content::PlacedGlyph& glyph : line.glyphs) lines.back() += glyph.character;
    }
    return lines;
}

/// Draws each glyph in a cell of its own, and returns the least overlap with FreeType's unhinted coverage: the sum of
/// minima over the sum of maxima.
double least_overlap(const std::filesystem::path& file, std::u32string_view characters, int size_px) {
    const Font font = load_font(file);
    const int cell = 2 * size_px, pen_x = size_px / 4, pen_y = size_px * 3 / 2;
    Canvas canvas = black_canvas();
    for (size_t i = 0; i < characters.size(); ++i) {
        const std::u8string text = std::filesystem::path(characters.substr(i, 1)).u8string();
        canvas.text(font, std::string(text.begin(), text.end()), {float(int(i) * cell + pen_x), float(pen_y)},
                    {.size = float(size_px), .vertical_align = VerticalAlign::Baseline});
    }
    const Picture picture = draw(canvas, {cell * int(characters.size()), cell});

    FT_Library library = nullptr;
    FT_Face face = nullptr;
    FT_Init_FreeType(&library);
    FT_New_Face(library, file.c_str(), 0, &face);
    FT_Set_Pixel_Sizes(face, 0, unsigned(size_px));
    double least = 1;
    for (size_t i = 0; i < characters.size(); ++i) {
        FT_Load_Char(face, characters[i], FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
        const FT_Bitmap& bitmap = face->glyph->bitmap;
        double both = 0, either = 0;
        for (int at = 0; at < cell * cell; ++at) {
            const int x = at % cell - pen_x - face->glyph->bitmap_left, y = at / cell - pen_y + face->glyph->bitmap_top;
            const int theirs =
                unsigned(x) < bitmap.width && unsigned(y) < bitmap.rows ? bitmap.buffer[y * bitmap.pitch + x] : 0;
            const int ours = rgb_at(picture, int(i) * cell + at % cell, at / cell)[0];
            both += std::min(ours, theirs);
            either += std::max(ours, theirs);
        }
        least = std::min(least, both / std::max(either, 1.0));
    }
    FT_Done_FreeType(library);
    testing::Test::RecordProperty(fmt::format("overlap_at_{}_px", size_px), fmt::format("{:.3f}", least));
    return least;
}

TEST(Glyphs, OverlapFreeTypesFrom10To200Pixels) {
    for (const int size : {10, 14, 36, 64, 200}) EXPECT_GT(least_overlap(FONT_FILE, U"Ag&ЖшÅع", size), 0.9) << size;
}

TEST(Glyphs, OfAPostScriptFontOverlapFreeTypes) {
    const std::filesystem::path file = "/usr/share/fonts/opentype/urw-base35/NimbusSans-Regular.otf";
    if (!std::filesystem::exists(file)) GTEST_SKIP() << "no " << file;
    EXPECT_GT(least_overlap(file, U"Ag&8", 40), 0.9);
}

TEST(Glyphs, OfCjkOverlapFreeTypes) {
    if (cjk_font_file().empty()) GTEST_SKIP() << "no CJK font";
    for (const int size : {12, 32, 200}) EXPECT_GT(least_overlap(cjk_font_file(), U"橋戦あ鷹", size), 0.9) << size;
}

TEST(Glyphs, OutlineAndShadowReachAsFarAsAsked) {
    // Along one row through the stem of an I.
    const auto extent = [](const TextStyle& style) {
        Canvas canvas = black_canvas();
        canvas.text(default_font(), "I", {40, 0}, style);
        const Picture picture = draw(canvas);
        double width = 0, moment = 0;
        for (int x = 0; x < 128; ++x) {
            width += rgb_at(picture, x, 60)[0] / 255.0;
            moment += rgb_at(picture, x, 60)[0] / 255.0 * x;
        }
        return dvec2(width, moment / width);
    };
    const dvec2 plain = extent({.size = 100});
    EXPECT_NEAR(extent({.size = 100, .outline_width = 6, .outline_color = {}}).x, plain.x + 12, 0.3);
    const dvec2 shadow =
        extent({.size = 100, .color = {0, 0, 0, 0}, .shadow_color = {}, .shadow_offset = {30, 0}, .shadow_blur = 3});
    EXPECT_NEAR(shadow.x, plain.x, 0.3);
    EXPECT_NEAR(shadow.y, plain.y + 30, 0.2);
}

TEST(Text, AlignsItsMeasuredBoxToThePoint) {
    const TextStyle style{.size = 20};
    const Vec2 size = default_font().measure("Rally", style).size;
    const auto picture_of = [&](Vec2 at, Align align, VerticalAlign vertical) {
        Canvas canvas = black_canvas();
        canvas.text(default_font(), "Rally", at, {.size = style.size, .align = align, .vertical_align = vertical});
        return draw(canvas).rgba;
    };
    const auto top_left = picture_of({10, 10}, Align::Left, VerticalAlign::Top);
    EXPECT_EQ(picture_of({10 + size.x / 2, 10 + size.y / 2}, Align::Centre, VerticalAlign::Middle), top_left);
    EXPECT_EQ(picture_of({10 + size.x, 10 + size.y}, Align::Right, VerticalAlign::Bottom), top_left);
    EXPECT_NE(picture_of({10, 10}, Align::Right, VerticalAlign::Top), top_left);
}

TEST(Text, RightToLeftParagraphsStartAtTheRightOfTheirBox) {
    const auto picture_of = [](std::string_view text, float x, Align align) {
        Canvas canvas = black_canvas();
        canvas.text(default_font(), text, {x, 10}, {.size = 20, .align = align, .wrap_width = 100});
        return draw(canvas).rgba;
    };
    EXPECT_EQ(picture_of("حتى وصول القافلة", 10, Align::Start), picture_of("حتى وصول القافلة", 110, Align::Right));
    EXPECT_EQ(picture_of("Hold the gate", 10, Align::Start), picture_of("Hold the gate", 10, Align::Left));
}

TEST(Text, IsKernedAndJoined) {
    const Font font = default_font();
    EXPECT_LT(font.measure("AV").size.x, font.measure("A").size.x + font.measure("V").size.x - 0.3f);
    const auto glyphs = content::lay_out_text(font.state()->faces(), "ببب", 0).front().glyphs;
    ASSERT_EQ(glyphs.size(), 3u);
    EXPECT_NE(glyphs[0].glyph, glyphs[1].glyph);
    EXPECT_NE(glyphs[1].glyph, glyphs[2].glyph);
    EXPECT_NE(glyphs[0].glyph, glyphs[2].glyph);
}

TEST(Text, MixedDirectionsStandInTheRightOrder) {
    const Font font = default_font();
    EXPECT_THAT(lines_of(font, "ab \u0628\u062A\u062B 12 cd"), ElementsAre(U"ab 12 \u062B\u062A\u0628 cd"));
    EXPECT_THAT(lines_of(font, "\u0628\u062A ab 12 \u062B\u062C!"), ElementsAre(U"!\u062C\u062B ab 12 \u062A\u0628"));

    // Lines are cut in reading order, and only then turned.
    EXPECT_THAT(lines_of(font, "\u0628\u062A ab \u062B\u062C", 3.2f), ElementsAre(U"ab \u062A\u0628", U"\u062C\u062B"));
}

TEST(Text, WrapsAtSpacesAndHyphensAndElseAnywhere) {
    const Font font = default_font();
    const auto width_em = [&](std::string_view text) { return font.measure(text, {.size = 1}).size.x; };
    EXPECT_THAT(lines_of(font, "hold the  north-east gate", width_em("hold the")),
                ElementsAre(U"hold the", U"north-", U"east", U"gate"));
    EXPECT_THAT(lines_of(font, "0000000", width_em("000")), ElementsAre(U"000", U"000", U"0"));
    EXPECT_THAT(lines_of(font, "a 10\u00A0km", width_em("10 km")), ElementsAre(U"a", U"10\u00A0km"));
    EXPECT_THAT(lines_of(font, "ab", 0.01f), ElementsAre(U"a", U"b"));
    const TextMetrics metrics = font.measure("one two three", {.size = 10, .wrap_width = 45});
    EXPECT_EQ(metrics.lines, 2);
    EXPECT_LE(metrics.size.x, 45);
}

TEST(Text, CjkFallsBackAndWrapsBetweenCharactersButNotBeforeAStop) {
    if (cjk_font_file().empty()) GTEST_SKIP() << "no CJK font";
    const Font font = default_font().with_fallback(load_font(cjk_font_file()));
    EXPECT_FALSE(default_font().has(U'橋'));
    EXPECT_TRUE(font.has(U'橋'));
    EXPECT_FLOAT_EQ(font.measure("橋a").size.x, 14 + default_font().measure("a").size.x);
    EXPECT_THAT(lines_of(font, "守住北桥。直「到」车队", 4), ElementsAre(U"守住北", U"桥。直", U"「到」车", U"队"));
}

TEST(Text, TakesEveryLineEndAndMalformedBytes) {
    EXPECT_THAT(lines_of(default_font(), "\uFEFFa\r\nb\rc\n\nd\te\xFF"),
                ElementsAre(U"a", U"b", U"c", U"", U"d e\uFFFD"));
    EXPECT_EQ(default_font().measure("").size.x, 0);
    EXPECT_EQ(default_font().measure({}).lines, 1);
}

TEST(Text, IsShapedOnceWhileItIsInUseAndThenForgotten) {
    const Font font = load_font(FONT_FILE);
    const auto set = [&](const std::string& text) { return font.state()->set(text, {}, 0); };
    const auto kept = set("every frame"), dropped = set("once");
    for (int i = 0; i < 1500; ++i) {
        set(std::string(200, ' ') + std::to_string(i));
        ASSERT_EQ(set("every frame"), kept);
    }
    EXPECT_NE(set("once"), dropped);
}

TEST(Font, RefusesWhatIsNotOneAndSurvivesTruncation) {
    EXPECT_THAT([] { load_font(source_folder() / "LICENSE"); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("LICENSE: not a TrueType or OpenType font")));
    EXPECT_THROW(load_font(FONT_FILE, 1), Error);
    const Bytes file = read_file(FONT_FILE);
    int refused = 0;
    for (size_t length = 0; length < file.size(); length = 2 * length + 1) {
        try {
            Canvas().text(Font(Bytes(file.begin(), file.begin() + ptrdiff_t(length))), "Cut", {});
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 10);
}

} // namespace
} // namespace hg::test
