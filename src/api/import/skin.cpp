#include "procgen/skin.h"

#include "api/canvas_state.h"
#include "core/error.h"
#include "core/text.h"

#include <highground/skin.hpp>

namespace hg {

/// The build generates it.
std::string_view default_font_file();

namespace {

// Twice the size at which icons are shown, so that the level in between is near any smaller size.
constexpr float icon_units = 64;

Sprite to_sprite(const content::Image& image) {
    const ByteSpan bytes(&image.values.front().r, 4 * image.values.size());
    return Sprite({.size = {image.size.x, image.size.y}, .rgba = {bytes.begin(), bytes.end()}});
}

} // namespace

Font load_font(const std::filesystem::path& path, int index) {
    Bytes file = read_file(path);
    try {
        return Font(std::move(file), index);
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }
}

Font default_font() {
    static const Font font(Bytes(default_font_file().begin(), default_font_file().end()));
    return font;
}

std::span<const uint8_t> default_font_bytes() {
    return as_bytes(default_font_file());
}

Skin default_skin(float scale) {
    using procgen::ButtonState, procgen::SkinIcon;
    api::check_display_scale(scale);
    const auto sliced = [&](const procgen::SkinFrame& frame, bool repeats = false) {
        return NineSlice{to_sprite(frame.image), frame.border, frame.border, frame.border,
                         frame.border,           scale,        repeats};
    };
    const auto button = [&](ButtonState state) { return sliced(procgen::paint_button(state, scale)); };
    const auto icon = [&](SkinIcon kind) { return to_sprite(procgen::paint_icon(kind, int(icon_units * scale))); };
    return {
        .panel = sliced(procgen::paint_panel(scale), true),
        .inset = sliced(procgen::paint_inset(scale)),
        .button = button(ButtonState::Normal),
        .button_hovered = button(ButtonState::Hovered),
        .button_pressed = button(ButtonState::Pressed),
        .button_disabled = button(ButtonState::Disabled),
        .bar = sliced(procgen::paint_bar(scale)),
        .gold = icon(SkinIcon::Gold),
        .metal = icon(SkinIcon::Metal),
        .energy = icon(SkinIcon::Energy),
        .wood = icon(SkinIcon::Wood),
        .people = icon(SkinIcon::People),
        .shield = icon(SkinIcon::Shield),
    };
}

} // namespace hg
