#pragma once

#include <highground/skin.hpp>

namespace hg::test {

/// A strategy game's whole interface, for a screen of that many units.
void draw_sample_hud(Canvas& canvas, const Skin& skin, const Font& font, Vec2 screen);

} // namespace hg::test
