// The interface of a game: resources, the score, a minimap and what can be built.
#pragma once

#include "api/import/battle/gunnery.h"

#include <highground/skin.hpp>
#include <highground/view.hpp>

namespace hg::stages::battle {

inline constexpr std::array<uint32_t, procgen::faction_count> team_colors{0x3888FA, 0xD8301E};

class Hud {
public:
    explicit Hud(const Models& models);

    /// The shot keeps a pointer to the canvas.
    void draw(Shot& shot, std::span<const int> standing);

private:
    void draw_glass(UiRect rect);
    void draw_resource(Vec2 corner, const Sprite& icon, Color color, float stored, float capacity, int income);
    void draw_score(Vec2 corner, double time_s, std::span<const int> standing);
    void draw_build_menu(Vec2 bottom_right, double time_s);

    Font font_ = default_font();
    Skin skin_ = default_skin(2);
    std::vector<Sprite> portraits_;
    Canvas canvas_;
};

} // namespace hg::stages::battle
