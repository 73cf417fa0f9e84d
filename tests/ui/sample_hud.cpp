#include "ui/sample_hud.h"

#include <array>

namespace hg::test {
namespace {

struct Hud {
    Canvas& canvas;
    const Skin& skin;
    const Font& font;
    std::array<Sprite, 6> icons{skin.gold, skin.metal, skin.energy, skin.wood, skin.people, skin.shield};

    void label(std::string_view text, Vec2 at, float size, Color color, Align align = Align::Left) const {
        canvas.text(font, text, at,
                    {.size = size,
                     .color = color,
                     .align = align,
                     .vertical_align = VerticalAlign::Middle,
                     .shadow_color = {0, 0, 0, 0.8f}});
    }

    void bar(UiRect rect, float share, uint32_t color) const {
        canvas.panel(skin.inset, rect);
        canvas.panel(skin.bar, {rect.x + 2, rect.y + 2, (rect.width - 4) * share, rect.height - 4},
                     Color::from_hex(color));
    }

    void resources(float centre) const {
        canvas.panel(skin.panel, {centre - 300, -20, 600, 64});
        const std::array amounts{"12 480", "3 215", "940", "1 762", "148/200"};
        for (size_t i = 0; i < amounts.size(); ++i) {
            const float x = centre - 278 + 112 * float(i);
            canvas.panel(skin.inset, {x + 10, 7, 96, 23});
            canvas.sprite(icons[i], {x, 4, 28, 28});
            label(amounts[i], {x + 99, 18.5f}, 14, skin.text, Align::Right);
        }
    }

    void orders(Vec2 at) const {
        canvas.panel(skin.panel, {at.x, at.y, 270, 228});
        label("Objectives", {at.x + 20, at.y + 26}, 16, skin.accent);
        canvas.line({at.x + 20, at.y + 41.5f}, {at.x + 250, at.y + 41.5f}, 1, Color::from_hex(0x6E5A34));
        float y = at.y + 49;
        for (const char* text :
             {"Hold the northern bridge until the convoy has crossed.", "Удержите северный мост до прихода колонны.",
              "دافع عن الجسر Alpha 7 حتى وصول القافلة.", "守住北桥，直到车队通过。輸送隊が渡るまで橋を守れ。"}) {
            y +=
                8 + canvas.text(font, text, {at.x + 20, y}, {.size = 13, .color = skin.text, .wrap_width = 230}).size.y;
        }
    }

    void minimap(Vec2 at) const {
        canvas.panel(skin.panel, {at.x, at.y, 180, 180});
        const UiRect map{at.x + 14, at.y + 14, 152, 152};
        canvas.rectangle(map, Color::from_hex(0x2C4030));
        canvas.push_clip(map);
        canvas.line({map.x - 9, map.y + 40}, {map.x + 170, map.y + 96}, 11, Color::from_hex(0x2A5470));
        for (int i = 0; i < 200; ++i) {
            const float side = float(i % 2), x = 12 + 70 * side + float(i * i * 7 % 59), y = float(i * i * i % 43);
            canvas.rectangle({map.x + x, map.y + 95 - 85 * side + y, 2, 2},
                             Color::from_hex(i % 2 ? 0xF08040 : 0x58A8FF));
        }
        canvas.frame({map.x + 40, map.y + 60, 60, 38}, 1);
        canvas.pop_clip();
    }

    void selection(UiRect rect) const {
        canvas.panel(skin.panel, rect);
        canvas.panel(skin.inset, {rect.x + 18, rect.y + 18, 60, 60});
        canvas.sprite(skin.shield, {rect.x + 24, rect.y + 24, 48, 48});
        label("Heavy armour", {rect.x + 90, rect.y + 29}, 16, skin.accent);
        label("Veteran · 24 selected · 1 860 / 2 400", {rect.x + 90, rect.y + 49}, 11, skin.dim_text);
        bar({rect.x + 90, rect.y + 62, rect.width - 110, 14}, 0.77f, 0x6CC858);
        for (size_t i = 0; 52 + 36 * float(i) < rect.width - 14; ++i) {
            const float x = rect.x + 18 + 36 * float(i);
            canvas.panel(skin.inset, {x, rect.y + 86, 33, 30});
            canvas.sprite(icons[4 + i % 2], {x + 5, rect.y + 90, 22, 22});
            bar({x, rect.y + 117, 33, 8}, 1 - float(i * 7 % 10) / 12, i % 3 == 1 ? 0xE8A838 : 0x6CC858);
        }
    }

    void commands(Vec2 at) const {
        canvas.panel(skin.panel, {at.x, at.y, 250, 180});
        const std::array states{&skin.button, &skin.button_hovered, &skin.button_pressed, &skin.button_disabled};
        const std::array names{"Move", "Attack", "Guard", "Patrol"};
        for (size_t i = 0; i < 4; ++i) {
            const Vec2 corner{at.x + 18 + 109 * float(i % 2), at.y + 104 + 31 * float(i >> 1)};
            canvas.panel(*states[i], {corner.x, corner.y, 105, 28});
            label(names[i], {corner.x + 52, corner.y + 14}, 13, i == 3 ? skin.dim_text : skin.text, Align::Centre);
        }
        for (size_t i = 0; i < 10; ++i) {
            const Vec2 corner{at.x + 18 + 43.5f * float(i % 5), at.y + 17 + 43 * float(i >= 5)};
            canvas.panel(skin.button, {corner.x, corner.y, 40, 40});
            canvas.sprite(icons[i % 6], {corner.x + 6, corner.y + 6, 28, 28}, {.rotation = i > 5 ? 0.4f : 0});
        }
    }
};

} // namespace

void draw_sample_hud(Canvas& canvas, const Skin& skin, const Font& font, Vec2 screen) {
    const Hud hud{canvas, skin, font};
    canvas.push_anchor({128, 0, 128});
    canvas.sprite(skin.shield, {-12, -12, 24, 24});
    canvas.text(font, "North bridge", {0, 14}, {.size = 12, .align = Align::Centre, .outline_width = 1.2f});
    canvas.pop_anchor();
    canvas.text(font, "Victory", {screen.x * 0.6f, 70},
                {.size = 90,
                 .color = skin.accent,
                 .align = Align::Centre,
                 .outline_width = 2,
                 .shadow_color = {0, 0, 0, 0.6f},
                 .shadow_offset = {0, 5},
                 .shadow_blur = 8});
    hud.resources(screen.x / 2);
    hud.orders({8, 60});
    hud.minimap({8, screen.y - 188});
    hud.selection({196, screen.y - 150, screen.x - 462, 142});
    hud.commands({screen.x - 258, screen.y - 188});
}

} // namespace hg::test
