// What sprites and fonts hide, and the checks that they share with the canvas.
#pragma once

#include "content/text/typesetter.h"
#include "render/ui/draw_list.h"

namespace hg {

struct Sprite::State {
    content::UiImage image; ///< Empty in a view's sprite.
    render::ViewPicture view;
    ivec2 size{0};

    render::UiSource source() const { return view.device ? render::UiSource{.view = &view} : render::UiSource{&image}; }
};

struct Font::State : content::Typesetter {
    using Typesetter::Typesetter;
};

namespace api {

void check_text(std::string_view text, const TextStyle& style);
void check_color(Color color);
void check_display_scale(float scale);

} // namespace api
} // namespace hg
