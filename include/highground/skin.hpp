// Fonts and art for an interface. Link highground::importers.
#pragma once

#include <highground/canvas.hpp>

#include <filesystem>

namespace hg {

/// Reads a TrueType or OpenType file; `index` picks a face of a collection. Throws Error.
HG_API Font load_font(const std::filesystem::path& path, int index = 0);

/// DejaVu Sans, which is built in. It has Latin, Greek, Cyrillic, Hebrew and Arabic.
HG_API Font default_font();

/// Its TrueType file, for a library that draws text itself.
HG_API std::span<const uint8_t> default_font_bytes();

/// Dark steel with brass trim.
struct Skin {
    NineSlice panel; ///< Its trim takes 8 units.
    NineSlice inset; ///< A sunken field, for a portrait, a list or the back of a bar.
    NineSlice button, button_hovered, button_pressed, button_disabled;
    NineSlice bar; ///< Pale, to be tinted.

    /// Square icons, for up to 32 units.
    Sprite gold, metal, energy, wood, people, shield;

    Color text = Color::from_hex(0xE9E4D6);
    Color dim_text = Color::from_hex(0x9AA5AE);
    Color accent = Color::from_hex(0xE6BE6E);
};

/// Painted for that display scale, so that each texel of a trim falls on one pixel. Keep it until the scale changes.
HG_API Skin default_skin(float scale = 1);

} // namespace hg
