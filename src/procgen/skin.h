// The default interface's art, painted from distance functions for one display scale.
#pragma once

#include "content/grid.h"

namespace hg::procgen {

/// A nine-slice whose borders are all alike.
struct SkinFrame {
    content::Image image;
    int border = 0;
};

enum class ButtonState : uint8_t { Normal, Hovered, Pressed, Disabled };
enum class SkinIcon : uint8_t { Gold, Metal, Energy, Wood, People, Shield };

/// Its middle is meant to be repeated; those of the others, to be stretched.
SkinFrame paint_panel(float scale);
SkinFrame paint_inset(float scale);
SkinFrame paint_button(ButtonState state, float scale);
SkinFrame paint_bar(float scale);

content::Image paint_icon(SkinIcon icon, int side);

} // namespace hg::procgen
