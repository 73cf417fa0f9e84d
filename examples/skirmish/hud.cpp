#include "hud.h"

#include <algorithm>
#include <iostream>

namespace skirmish {
namespace {

constexpr std::array tools{Tool::Tower, Tool::Reactor, Tool::Factory, Tool::Road};
constexpr float trim = 8;
constexpr double news_s = 5;

} // namespace

void Hud::fit(hg::Size picture, float display_scale) {
    const float fitting = std::min({display_scale, float(picture.width) / 960, float(picture.height) / 540});
    const float new_scale = std::max(std::floor(fitting * 8) / 8, 0.25f);
    if (new_scale != scale()) skin_ = hg::default_skin(new_scale);
    canvas_.clear(new_scale);
    screen_ = {float(picture.width) / scale(), float(picture.height) / scale()};
}

hg::Minimap Hud::minimap() const {
    const auto [x, y, width, height] = map_panel();
    const int side_px = int(std::ceil((width - 2 * trim) * scale())) + 2;
    return {int((x + trim) * scale()) - 1,
            int((y + trim) * scale()) - 1,
            {side_px, side_px},
            std::max(int(3 * scale()), 1)};
}

bool Hud::holds(hg::UiRect rect, hg::Vec2 pixel) const {
    const float x = pixel.x / scale() - rect.x, y = pixel.y / scale() - rect.y;
    return x >= 0 && x < rect.width && y >= 0 && y < rect.height;
}

std::optional<Tool> Hud::button_at(hg::Vec2 pixel) const {
    const auto* found = std::ranges::find_if(tools, [&](Tool tool) { return holds(button(tool), pixel); });
    return found == tools.end() ? std::nullopt : std::optional(*found);
}

bool Hud::covers(hg::Vec2 pixel) const {
    return holds(map_panel(), pixel) || holds(tool_panel(), pixel);
}

void Hud::announce(std::string text, double time_s) {
    std::cout << text << '\n' << std::flush;
    news_.emplace_back(std::move(text), time_s);
}

void Hud::label(std::string_view text, hg::Vec2 at, float size, hg::Color color, hg::Align align) {
    canvas_.text(font_, text, at,
                 {.size = size,
                  .color = color,
                  .align = align,
                  .vertical_align = hg::VerticalAlign::Middle,
                  .outline_width = size / 14,
                  .outline_color = {0, 0, 0, 0.7f * color.a}});
}

void Hud::draw_resources(const World& world) {
    const auto is_soldier = [](const Unit& unit) {
        return unit.is_alive_for(player) && !rules[unit.kind].is_building();
    };
    const std::array<std::pair<hg::Sprite, std::string>, 3> fields{{
        {skin_.metal, std::to_string(int(world.metal))},
        {skin_.energy, "+" + std::to_string(int(world.income_per_s())) + "/s"},
        {skin_.shield, std::to_string(std::ranges::count_if(world.units, is_soldier))},
    }};
    float x = screen_.x / 2 - 160;
    canvas_.panel(skin_.panel, {x - 20, -20, 360, 64});
    for (const auto& [icon, amount] : fields) {
        canvas_.panel(skin_.inset, {x + 10, 7, 90, 23});
        canvas_.sprite(icon, {x, 4, 28, 28});
        label(amount, {x + 93, 18.5f}, 14, skin_.text, hg::Align::Right);
        x += 110;
    }
}

void Hud::draw_selection(const HudState& state) {
    std::array<int, rules.size()> counts{};
    std::array<float, rules.size()> health{};
    for (const hg::UnitId id : state.selection) {
        const Unit* unit = state.world.find(id);
        if (!unit) continue;
        ++counts[unit->kind];
        health[unit->kind] += 1 - unit->damage;
    }
    const auto kinds = float(counts.size() - size_t(std::ranges::count(counts, 0)));
    if (kinds == 0) return;

    hg::Vec2 at{211, screen_.y - 97};
    canvas_.panel(skin_.panel, {at.x - 15, at.y - 15, 26 + 64 * kinds, 104});
    for (size_t kind = 0; kind < counts.size(); ++kind) {
        if (counts[kind] == 0) continue;
        canvas_.panel(skin_.inset, {at.x, at.y, 60, 74});
        canvas_.sprite(art_.designs[player][kind].portrait, {at.x + 2, at.y + 4, 56, 56});
        canvas_.panel(skin_.bar, {at.x + 4, at.y + 63, 52 * health[kind] / float(counts[kind]), 7},
                      hg::Color::from_hex(0x6CC858));
        label(std::to_string(counts[kind]), {at.x + 55, at.y + 12}, 13, skin_.text, hg::Align::Right);
        at.x += 64;
    }
}

void Hud::draw_button(Tool tool, const HudState& state) {
    const hg::UiRect rect = button(tool);
    const std::optional<Kind> kind = building_of(tool);
    const bool is_affordable = !kind || state.world.metal >= rules[*kind].cost;
    const hg::NineSlice& idle = holds(rect, state.cursor) ? skin_.button_hovered : skin_.button;
    canvas_.panel(tool == state.tool ? skin_.button_pressed : is_affordable ? idle : skin_.button_disabled, rect);

    const float middle = rect.x + rect.width / 2;
    if (kind) {
        canvas_.sprite(art_.designs[player][*kind].portrait, {middle - 27, rect.y + 3, 54, 54});
    } else {
        for (const auto& [width, color] : {std::pair(15.0f, 0x4A3C2A), {11, 0xB39C72}, {1.5f, 0x7D6A4A}})
            canvas_.line({middle - 17, rect.y + 45}, {middle + 17, rect.y + 19}, width,
                         hg::Color::from_hex(uint32_t(color)));
    }
    label(std::to_string(int(tool) + 1), {rect.x + 10, rect.y + 11}, 10, skin_.dim_text);
    label(kind ? rules[*kind].name : "Road", {middle, rect.y + 64}, 12, skin_.text);
    label(kind ? std::to_string(int(rules[*kind].cost)) : "20 / 100 m", {middle, rect.y + 79}, 10,
          is_affordable ? skin_.accent : skin_.dim_text);
}

void Hud::draw_news(const World& world) {
    while (!news_.empty() && (news_.size() > 5 || news_.front().second + news_s < world.time_s)) news_.pop_front();
    float y = map_panel().y - 20 * float(news_.size()) + 4;
    for (const auto& [text, since_s] : news_) {
        hg::Color color = skin_.text;
        color.a = float(std::clamp(since_s + news_s - world.time_s, 0.0, 1.0));
        label(text, {14, y}, 13, color, hg::Align::Left);
        y += 20;
    }
    label("Destroy every enemy building", {14, 20}, 15, skin_.accent, hg::Align::Left);
    label("Left: select    Right: move or attack", {14, 42}, 11, skin_.text, hg::Align::Left);
    label("Wheel: zoom    W A S D, Q E: camera", {14, 58}, 11, skin_.text, hg::Align::Left);
    if (world.winner)
        label(world.winner == player ? "Victory" : "Defeat", {screen_.x / 2, screen_.y / 3}, 84, skin_.accent);
}

const hg::Canvas& Hud::draw(const HudState& state) {
    if (const std::optional<hg::Vec2> corner = state.box_corner) {
        const auto [left, right] = std::minmax(corner->x, state.cursor.x);
        const auto [top, bottom] = std::minmax(corner->y, state.cursor.y);
        const hg::UiRect box{left / scale(), top / scale(), (right - left) / scale(), (bottom - top) / scale()};
        canvas_.rectangle(box, {0.3f, 1, 0.2f, 0.1f});
        canvas_.frame(box, 1, {0.3f, 1, 0.2f});
    }

    // The minimap lies under the canvas, so only the trim of its panel is drawn.
    const auto [x, y, width, height] = map_panel();
    for (const hg::UiRect side : {hg::UiRect{x, y, width, trim},
                                  {x, y + height - trim, width, trim},
                                  {x, y + trim, trim, height - 2 * trim},
                                  {x + width - trim, y + trim, trim, height - 2 * trim}}) {
        canvas_.push_clip(side);
        canvas_.panel(skin_.panel, map_panel());
        canvas_.pop_clip();
    }
    canvas_.panel(skin_.panel, tool_panel());
    for (const Tool tool : tools) draw_button(tool, state);
    draw_resources(state.world);
    draw_selection(state);
    draw_news(state.world);
    return canvas_;
}

} // namespace skirmish
