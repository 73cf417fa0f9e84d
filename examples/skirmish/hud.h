#pragma once

#include "art.h"

#include <highground/skin.hpp>

#include <deque>

namespace skirmish {

/// What a left click on the ground does. The first three place the building of the same name.
enum class Tool : uint8_t { Tower, Reactor, Factory, Road, Select };

inline std::optional<Kind> building_of(Tool tool) {
    return tool < Tool::Road ? std::optional(Kind(Tower + int(tool))) : std::nullopt;
}

/// Positions are in pixels.
struct HudState {
    const World& world;
    std::span<const hg::UnitId> selection;
    Tool tool;
    hg::Vec2 cursor;
    std::optional<hg::Vec2> box_corner;
};

class Hud {
public:
    explicit Hud(const Art& art) : art_(art) {}

    /// A small window gets a smaller scale than its display's.
    void fit(hg::Size picture, float display_scale);
    float scale() const { return canvas_.scale(); }

    hg::Minimap minimap() const;
    std::optional<Tool> button_at(hg::Vec2 pixel) const;
    bool covers(hg::Vec2 pixel) const;

    /// Shows it for a few seconds, and prints it.
    void announce(std::string text, double time_s);

    const hg::Canvas& draw(const HudState& state);

private:
    hg::UiRect map_panel() const { return {8, screen_.y - 188, 180, 180}; }
    hg::UiRect tool_panel() const { return {screen_.x - 342, screen_.y - 128, 334, 120}; }
    hg::UiRect button(Tool tool) const { return {tool_panel().x + 15 + 77 * float(tool), tool_panel().y + 15, 73, 90}; }
    bool holds(hg::UiRect rect, hg::Vec2 pixel) const;

    void label(std::string_view text, hg::Vec2 at, float size, hg::Color color, hg::Align align = hg::Align::Centre);
    void draw_resources(const World& world);
    void draw_selection(const HudState& state);
    void draw_button(Tool tool, const HudState& state);
    void draw_news(const World& world);

    const Art& art_;
    hg::Font font_ = hg::default_font();
    hg::Skin skin_ = hg::default_skin();
    hg::Canvas canvas_;
    hg::Vec2 screen_; ///< In the canvas's units.
    std::deque<std::pair<std::string, double>> news_;
};

} // namespace skirmish
