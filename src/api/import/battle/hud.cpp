#include "api/import/battle/hud.h"

#include "api/import/showcase.h"

#include <highground/art.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace hg::stages::battle {
namespace {

// In units of which a wide picture is 1080 high.
constexpr float margin = 14, minimap_side = 216, button_side = 58;
constexpr int portrait_px = 128;

constexpr std::array<std::string_view, procgen::faction_count> faction_names{"Slabs", "Spikes"};
constexpr std::array buildable{UnitKind::Tank,      UnitKind::HeavyTank,     UnitKind::Walker,
                               UnitKind::Artillery, UnitKind::ShieldCarrier, UnitKind::Aircraft,
                               UnitKind::Bomber,    UnitKind::Battleship,    UnitKind::Giant};

Color with_alpha(uint32_t rgb, float alpha) {
    Color color = Color::from_hex(rgb);
    color.a = alpha;
    return color;
}

TextStyle label(float size, Color color, Align align = Align::Left) {
    return {.size = size, .color = color, .align = align, .vertical_align = VerticalAlign::Middle};
}

} // namespace

Hud::Hud(const Models& models) {
    for (const UnitKind kind : buildable)
        portraits_.emplace_back(built_in_portrait(models[size_t(kind)], portrait_px, Color::from_hex(team_colors[0])));
}

void Hud::draw_glass(UiRect rect) {
    canvas_.rectangle(rect, with_alpha(0x0A121C, 0.8f));
    canvas_.frame(rect, 1, with_alpha(0x5E8FB8, 0.55f));
    for (const float x : {rect.x, rect.x + rect.width - 14})
        for (const float y : {rect.y, rect.y + rect.height - 2})
            canvas_.rectangle({x, y, 14, 2}, Color::from_hex(0x8FCBFF));
}

void Hud::draw_resource(Vec2 corner, const Sprite& icon, Color color, float stored, float capacity, int income) {
    const auto [x, y] = corner;
    draw_glass({x, y, 264, 48});
    canvas_.sprite(icon, {x + 10, y + 10, 28, 28});
    canvas_.panel(skin_.inset, {x + 46, y + 9, 150, 14});
    canvas_.panel(skin_.bar, {x + 48, y + 11, 146 * stored / capacity, 10}, color);
    canvas_.text(font_, grouped(int(stored)), {x + 47, y + 34}, label(12, skin_.text));
    canvas_.text(font_, grouped(int(capacity)), {x + 195, y + 34}, label(12, skin_.dim_text, Align::Right));
    canvas_.text(font_, fmt::format("{:+}", income), {x + 255, y + 24},
                 label(15, Color::from_hex(income < 0 ? 0xF0806A : 0x9BE07A), Align::Right));
}

void Hud::draw_score(Vec2 corner, double time_s, std::span<const int> standing) {
    constexpr double fought_s = 47 * 60 + 12;
    const auto [x, y] = corner;
    const auto clock_s = int64_t(std::max(fought_s + time_s, 0.0));
    draw_glass({x, y, 190, 76});
    canvas_.text(font_, fmt::format("{:02}:{:02}:{:02}", clock_s / 3600, clock_s / 60 % 60, clock_s % 60),
                 {x + 12, y + 16}, label(13, skin_.accent));
    canvas_.text(font_, "Units", {x + 178, y + 16}, label(12, skin_.dim_text, Align::Right));
    for (size_t team = 0; team < standing.size(); ++team) {
        const float line = y + 39 + 20 * float(team);
        canvas_.rectangle({x + 12, line - 6, 12, 12}, Color::from_hex(team_colors[team]));
        canvas_.text(font_, faction_names[team], {x + 32, line}, label(13, skin_.text));
        canvas_.text(font_, grouped(standing[team]), {x + 178, line}, label(13, skin_.text, Align::Right));
    }
}

void Hud::draw_build_menu(Vec2 bottom_right, double time_s) {
    const float pitch = button_side + 5, width = pitch * float(portraits_.size()) + 9;
    const Vec2 corner{bottom_right.x - width, bottom_right.y - button_side - 14};
    draw_glass({corner.x, corner.y, width, button_side + 14});
    for (size_t i = 0; i < portraits_.size(); ++i) {
        const UiRect button{corner.x + 7 + pitch * float(i), corner.y + 7, button_side, button_side};
        canvas_.rectangle(button, with_alpha(0x27405A, 0.7f));
        canvas_.frame(button, 1, with_alpha(0x5E8FB8, 0.5f));
        canvas_.sprite(portraits_[i], {button.x + 2, button.y + 2, button_side - 4, button_side - 4});
        if (i % 3 == 2) continue;
        const double built = time_s / (3.0 + 2.0 * double(i)) + 0.37 * double(i + 1);
        canvas_.rectangle({button.x + 2, button.y + button_side - 5, (button_side - 4) * float(glm::fract(built)), 3},
                          Color::from_hex(0x5ACCFF));
        canvas_.text(font_, std::to_string(40 - 4 * i), {button.x + button_side - 4, button.y + 10},
                     label(11, skin_.text, Align::Right));
    }
}

void Hud::draw(Shot& shot, std::span<const int> standing) {
    constexpr float least_scale = 0.25f;
    const float scale = std::min({float(shot.size.height) / 1080, float(shot.size.width) / 960, 8.0f});
    if (!shot.settings.ui || shot.camera.orthographic_size_m || scale < least_scale) return;
    const Vec2 size{float(shot.size.width) / scale, float(shot.size.height) / scale};
    canvas_.clear(scale);

    const auto swing = float(std::sin(shot.time_s / 17 + 1)), trend = float(std::cos(shot.time_s / 17 + 1));
    draw_resource({margin, margin}, skin_.metal, Color::from_hex(0x86D05A), 15000 + 2400 * swing, 24000.0f,
                  int(141 * trend));
    draw_resource({margin + 272, margin}, skin_.energy, Color::from_hex(0xF2B63C), 61000 - 9000 * swing, 90000.0f,
                  int(-529 * trend));
    draw_score({size.x - margin - 190, margin}, shot.time_s, standing);
    draw_build_menu({size.x - margin, size.y - margin}, shot.time_s);

    const int side_px = int(minimap_side * scale), inset_px = int((margin + 4) * scale);
    shot.minimap =
        Minimap{inset_px, shot.size.height - inset_px - side_px, {side_px, side_px}, std::max(int(scale), 1)};
    const float side = float(side_px) / scale;
    const UiRect border{float(shot.minimap->x) / scale - 4, float(shot.minimap->y) / scale - 4, side + 8, side + 8};
    canvas_.frame(border, 5, with_alpha(0x0A121C, 0.9f));
    canvas_.frame(border, 1, with_alpha(0x5E8FB8, 0.8f));
    shot.canvas = &canvas_;
}

} // namespace hg::stages::battle
