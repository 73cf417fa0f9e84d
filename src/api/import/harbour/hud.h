#pragma once

#include "procgen/town/town.h"

#include <highground/skin.hpp>
#include <highground/view.hpp>

namespace hg::stages::harbour {

/// The interface of a city builder: stores, a build menu, a minimap, and labels in the world.
class Hud {
public:
    explicit Hud(const procgen::town::Town& town);

    /// Gives the shot its canvas and minimap, scaled to its size. A picture too small to read them gets neither.
    void draw(Shot& shot, Position flagship);

private:
    void label(std::string_view text, Vec2 at, float size, Color color, Align align = Align::Left);
    void draw_stores(float centre, double time_s);
    void draw_menu(Vec2 bottom_centre);
    void draw_flagship(Vec2 bottom_right);
    void draw_tag(Position position, const Sprite& icon, std::string_view text);

    Font font_ = default_font();
    Skin skin_;
    Canvas canvas_;
    std::vector<Sprite> portraits_;
    Position town_hall_;
};

} // namespace hg::stages::harbour
