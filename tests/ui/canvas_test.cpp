#include "support/files.h"
#include "ui/sample_hud.h"
#include "ui/support.h"

#include <highground/import.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace hg::test {
namespace {

constexpr Rgb dark{0, 0, 0}, white{255, 255, 255};

/// The pixels of the top left `size` that differ from what the function gives.
int count_wrong(const Picture& picture, Size size, const std::function<Rgb(int, int)>& expected) {
    int wrong = 0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) wrong += rgb_at(picture, x, y) != expected(x, y);
    }
    return wrong;
}

TEST(Panel, KeepsItsCornersExactAtEveryScaleAndRepeatsTheRest) {
    const Picture art = noise_picture({16, 14});
    for (const float scale : {1.0f, 1.25f, 1.5f, 2.0f}) {
        Canvas canvas = black_canvas(scale);
        canvas.panel({Sprite(art), 3, 4, 6, 5, scale, true}, {0, 0, 60, 48});
        const Size size{int(60 * scale), int(48 * scale)};
        const auto source = [](int at, int length, int first, int last, int side) {
            if (at < first) return at;
            return at >= length - last ? at - length + side : first + (at - first) % (side - first - last);
        };
        const auto expected = [&](int x, int y) {
            return rgb_at(art, source(x, size.width, 3, 6, 16), source(y, size.height, 4, 5, 14));
        };
        EXPECT_EQ(count_wrong(draw(canvas), size, expected), 0) << scale;
    }
}

TEST(Panel, StretchesItsMiddleWithoutBleedingFromTheBorders) {
    const Picture art = noise_picture({4, 3});
    Canvas canvas = black_canvas();
    canvas.panel({Sprite(art), 1, 1, 1, 1}, {0, 0, 102, 50});
    const Picture picture = draw(canvas);
    EXPECT_EQ(rgb_at(picture, 101, 49), rgb_at(art, 3, 2));
    for (int x = 1; x <= 100; ++x) {
        const double share = std::clamp((x - 0.5) / 50 - 0.5, 0.0, 1.0);
        EXPECT_NEAR(rgb_at(picture, x, 1)[0], std::lerp(rgb_at(art, 1, 1)[0], rgb_at(art, 2, 1)[0], share), 0.6) << x;
    }
}

TEST(Canvas, ClipsNestAndEdgesSnapAtAFractionalScale) {
    Canvas canvas = black_canvas(1.5f);
    canvas.push_clip({10.2f, 10, 40, 40});
    canvas.push_clip({0, 21, 30.5f, 100});
    canvas.rectangle({-5, -5, 500, 500});
    canvas.pop_clip();
    canvas.rectangle({44, 0, 100, 12});
    canvas.pop_clip();
    const auto expected = [](int x, int y) {
        return (x >= 15 && x < 46 && y >= 32 && y < 75) || (x >= 66 && x < 75 && y >= 15 && y < 18) ? white : dark;
    };
    EXPECT_EQ(count_wrong(draw(canvas), {128, 128}, expected), 0);
}

TEST(Canvas, NeighboursLeaveNoGapAndNoOverlap) {
    const Color half{1, 1, 1, 0.4f};
    Canvas canvas = black_canvas(1.37f);
    for (int i = 0; i < 14; ++i) canvas.rectangle({7 * float(i), 0, 7, 100}, half);
    const auto even = [](int, int) { return Rgb{102, 102, 102}; };
    EXPECT_EQ(count_wrong(draw(canvas), {128, 128}, even), 0);

    // The spokes of this fan run through pixel centres, and its triangles wind both ways.
    std::vector<UiVertex> fan;
    for (const Vec2 at : {Vec2{64.5f, 64.5f},
                          {-0.5f, -0.5f},
                          {64.5f, -9},
                          {129.5f, -0.5f},
                          {140, 64.5f},
                          {129.5f, 129.5f},
                          {-3.3f, 131.7f}})
        fan.push_back({at, {}, 0x66FFFFFF});
    canvas = black_canvas();
    canvas.triangles(fan, std::array<uint16_t, 18>{0, 1, 2, 0, 3, 2, 0, 3, 4, 0, 4, 5, 0, 6, 5, 0, 6, 1});
    EXPECT_EQ(count_wrong(draw(canvas), {128, 128}, even), 0);
}

TEST(Canvas, TrianglesShowASpriteAndItsUpdates) {
    Picture art = noise_picture({32, 32});
    Sprite sprite(art);
    Canvas canvas;
    const std::array<UiVertex, 4> quad{{{{0, 0}, {0, 0}}, {{32, 0}, {1, 0}}, {{32, 32}, {1, 1}}, {{0, 32}, {0, 1}}}};
    canvas.triangles(quad, std::array<uint16_t, 6>{0, 1, 2, 0, 2, 3}, sprite);
    View view = renderer().create_view();
    view.render(backdrop(), shot_of(canvas));
    EXPECT_EQ(count_wrong(view.read_picture(), art.size, [&](int x, int y) { return rgb_at(art, x, y); }), 0);

    const Picture patch = noise_picture({8, 4}, 2);
    sprite.update(patch, 24, 28);
    view.render(backdrop(), shot_of(canvas));
    const auto patched = [&](int x, int y) {
        return x >= 24 && y >= 28 ? rgb_at(patch, x - 24, y - 28) : rgb_at(art, x, y);
    };
    EXPECT_EQ(count_wrong(view.read_picture(), art.size, patched), 0);
}

TEST(Sprite, TurnsClockwiseTakesATintAndShowsAPart) {
    const Picture art = noise_picture({40, 30});
    Canvas canvas = black_canvas();
    canvas.sprite(Sprite(art), {0, 0, 20, 20},
                  {.tint = {1, 0, 1, 1}, .rotation = std::numbers::pi_v<float> / 2, .source = TexelRect{5, 7, 20, 20}});
    const auto expected = [&](int x, int y) {
        if (x >= 20 || y >= 20) return dark;
        const Rgb texel = rgb_at(art, 5 + y, 7 + 19 - x);
        return Rgb{texel[0], 0, texel[2]};
    };
    EXPECT_EQ(count_wrong(draw(canvas), {32, 32}, expected), 0);
}

TEST(Sprite, AveragesItsTexelsWhenShrunk) {
    Canvas canvas;
    canvas.sprite(Sprite(noise_picture({256, 256})), {0, 0, 15, 15});
    const Picture picture = draw(canvas);
    for (int i = 0; i < 15 * 15; ++i) ASSERT_NEAR(rgb_at(picture, i % 15, i / 15)[1], 127.5, 20);
}

TEST(Canvas, ALineCoversItsAreaWithSoftEdges) {
    for (const float width : {1.0f, 2.5f, 9.0f}) {
        Canvas canvas = black_canvas();
        canvas.line({20, 30}, {100, 90}, width);
        const Picture picture = draw(canvas);
        double area = 0;
        int soft = 0;
        for (size_t i = 0; i < picture.rgba.size(); i += 4) {
            area += picture.rgba[i] / 255.0;
            soft += picture.rgba[i] > 0 && picture.rgba[i] < 255;
        }
        EXPECT_NEAR(area / (100.0 * width + std::numbers::pi * width * width / 4), 1, 0.02) << width;
        EXPECT_GT(soft, 100);
    }
}

TEST(Canvas, AnchoredThingsFollowTheCameraAndAloneAreIcons) {
    const Position place{135, 3, 120};
    Canvas canvas = black_canvas();
    for (const Position position : {place, Position{128, 120, 248}}) { // The second is behind the camera.
        canvas.push_anchor(position);
        canvas.push_clip({-3, -3, 6, 6});
        canvas.rectangle({-9, -9, 18, 18});
        canvas.pop_clip();
        canvas.pop_anchor();
    }
    const Shot shot = shot_of(canvas);
    const Vec2 at = shot.camera.project(place, shot.size).value_or(Vec2());
    const Picture classes = renderer().render_still(backdrop(), shot, {.layer = Layer::Class});
    const auto expected = [&](int x, int y) {
        const bool inside = std::abs(x + 0.5 - std::round(at.x)) < 3 && std::abs(y + 0.5 - std::round(at.y)) < 3;
        EXPECT_EQ(value_at(classes, x, y), inside ? 0x88 : 0);
        return inside ? white : dark;
    };
    EXPECT_EQ(count_wrong(draw(canvas), shot.size, expected), 0);
}

TEST(Canvas, ShowsAnotherViewWhileThatLives) {
    const Picture art = noise_picture({32, 32});
    Canvas small;
    small.sprite(Sprite(art), {0, 0, 32, 32});
    std::optional<View> minimap = renderer().create_view();
    minimap->render(backdrop(), shot_of(small, art.size));

    Canvas canvas = black_canvas();
    canvas.sprite(minimap->sprite(), {0, 0, 32, 32});
    EXPECT_EQ(count_wrong(draw(canvas), art.size, [&](int x, int y) { return rgb_at(art, x, y); }), 0);
    minimap.reset();
    EXPECT_EQ(count_wrong(draw(canvas), art.size, [](int, int) { return dark; }), 0);
}

TEST(Canvas, TheTilesOfALargeStillAgree) {
    // A still of this width is cut at x = 1100.
    const auto picture_of = [](float x, int width) {
        Canvas canvas = black_canvas();
        canvas.panel(default_skin().panel, {x + 3, 2, 120, 60});
        canvas.line({x, 60}, {x + 128, 3}, 2);
        canvas.text(default_font(), "Seamless", {x + 20, 20}, {.size = 20, .outline_width = 1});
        return draw(canvas, {width, 64});
    };
    const Picture whole = picture_of(0, 128), tiled = picture_of(1040, 2200);
    for (int i = 0; i < 128 * 64; ++i)
        ASSERT_NEAR(rgb_at(tiled, 1040 + i % 128, i / 128)[1], rgb_at(whole, i % 128, i / 128)[1], 1) << i;
}

TEST(Hud, IsOneDrawAlsoWhenTheAtlasIsRepacked) {
    const Skin skin = default_skin(0.5f);
    Canvas canvas(0.5f);
    Shot shot = shot_of(canvas, {480, 270});
    View view = renderer().create_view();
    for (int frame = 0; frame < 2; ++frame) view.render(backdrop(), shot); // The first fills caches.
    view.wait();
    const uint32_t dispatches_without = view.stats().dispatches;

    uint32_t repacks = 0;
    for (int frame = 0; frame < 6; ++frame) {
        canvas.clear();
        const Picture art = noise_picture({frame == 5 ? 1500 : 500, 400}, uint32_t(frame));
        canvas.sprite(Sprite(art), {880, 200, 32, 32}, {.source = TexelRect{0, 0, 16, 16}});
        draw_sample_hud(canvas, skin, default_font(), {960, 540});
        view.render(backdrop(), shot);
        const Picture picture = view.read_picture();
        EXPECT_EQ(view.stats().dispatches, dispatches_without + 1);
        EXPECT_EQ(rgb_at(picture, 445, 107), rgb_at(art, 5, 7));
        EXPECT_EQ(picture.rgba, draw(canvas, shot.size).rgba);
        repacks += view.stats().ui_repacks;
    }
    EXPECT_GE(repacks, 2u);
    EXPECT_GT(view.stats().ui_primitives, 1000u);
    EXPECT_LT(view.stats().ui_tiles, 30u * 17 * 3 / 4);

    shot.settings.set("ui", "off");
    view.render(backdrop(), shot);
    view.wait();
    EXPECT_EQ(view.stats().dispatches, dispatches_without);
}

TEST(Hud, LooksAlikeAtEveryScale) {
    const Font font =
        cjk_font_file().empty() ? default_font() : default_font().with_fallback(load_font(cjk_font_file()));
    std::vector<Picture> thumbnails;
    for (const float scale : {1.0f, 1.5f, 2.0f}) {
        Canvas canvas(scale);
        draw_sample_hud(canvas, default_skin(scale), font, {960, 540});
        const Picture picture = draw(canvas, {int(960 * scale), int(540 * scale)});
        if (const char* folder = std::getenv("HIGHGROUND_HUD_PICTURES"))
            save_picture(picture, std::filesystem::path(folder) / fmt::format("hud-{}.png", scale));

        Canvas small;
        small.sprite(Sprite(picture), {0, 0, 120, 68});
        thumbnails.push_back(draw(small, {120, 68}));
    }
    // Each is ten times nearer to the first than a picture without the HUD is.
    const double without_db = psnr(thumbnails[0], draw(Canvas(), {120, 68}));
    EXPECT_GT(psnr(thumbnails[0], thumbnails[1]), std::max(30.0, without_db + 10));
    EXPECT_GT(psnr(thumbnails[0], thumbnails[2]), std::max(30.0, without_db + 10));
}

TEST(Canvas, RefusesBadInput) {
    Canvas canvas;
    Sprite sprite(noise_picture({4, 4}));
    EXPECT_THROW(Canvas(0), Error);
    EXPECT_THROW(Sprite(Picture{.size = {2, 2}}), Error);
    EXPECT_THROW(sprite.update(noise_picture({2, 2}), 3, 0), Error);
    EXPECT_THROW(canvas.rectangle({NAN, 0, 1, 1}), Error);
    EXPECT_THROW(canvas.sprite({}, {0, 0, 1, 1}), Error);
    EXPECT_THROW(canvas.sprite(sprite, {0, 0, 1, 1}, {.source = TexelRect{2, 2, 4, 4}}), Error);
    EXPECT_THROW(canvas.panel({sprite, 2, 0, 2, 0}, {0, 0, 9, 9}), Error);
    EXPECT_THROW(canvas.text(default_font(), "a", {}, {.size = 0}), Error);
    EXPECT_THROW(canvas.triangles(std::array<UiVertex, 2>(), std::array<uint16_t, 3>{0, 1, 2}), Error);
    EXPECT_THROW(canvas.pop_clip(), Error);
    EXPECT_THROW(canvas.pop_anchor(), Error);
    canvas.push_anchor({});
    EXPECT_THROW(canvas.push_anchor({}), Error);
}

TEST(Canvas, HugeCoordinatesAreHarmless) {
    Canvas canvas = black_canvas(2);
    canvas.line({-3e38f, 3e38f}, {3e38f, 3e38f}, 1);
    canvas.sprite(Sprite(noise_picture({4, 4})), {-3e38f, -3e38f, 3e38f, 3e38f}, {.rotation = 1});
    canvas.sprite(Sprite(noise_picture({4, 4})), {3e38f, 0, 3e38f, 4}, {.rotation = 1});
    canvas.text(default_font(), "far", {3e38f, -3e38f});
    canvas.rectangle({-1e30f, 0, 3e38f, 4});
    canvas.push_anchor({1e300, 0, -1e300});
    canvas.rectangle({0, 0, 4, 4}, {0, 0, 0, 0});
    EXPECT_EQ(count_wrong(draw(canvas), {128, 8}, [](int, int) { return white; }), 0);
}

} // namespace
} // namespace hg::test
