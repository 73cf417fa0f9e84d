#include "api/c/call.h"

#include <highground/art.hpp>
#include <highground/skin.hpp>

using namespace hg;
using namespace hg::c;

namespace {

void save(const Picture& picture, const std::filesystem::path& path, int32_t layer) {
    save_picture(picture, path, to_enum<Layer>(layer));
}

hg_sprite object_of(const Sprite& sprite) {
    hg_sprite object;
    deliver(&object, sprite);
    return object;
}

hg_nine_slice object_of(const NineSlice& slices) {
    hg_nine_slice object;
    write(object, slices);
    object.sprite = object_of(slices.sprite);
    return object;
}

hg_skin object_of(const Skin& skin) {
    const auto color = [](Color own) { return hg_color{own.r, own.g, own.b, own.a}; };
    return {object_of(skin.panel),
            object_of(skin.inset),
            object_of(skin.button),
            object_of(skin.button_hovered),
            object_of(skin.button_pressed),
            object_of(skin.button_disabled),
            object_of(skin.bar),
            object_of(skin.gold),
            object_of(skin.metal),
            object_of(skin.energy),
            object_of(skin.wood),
            object_of(skin.people),
            object_of(skin.shield),
            color(skin.text),
            color(skin.dim_text),
            color(skin.accent)};
}

} // namespace

hg_status hg_load_map(const char* path, const hg_import_options* options, hg_map* out) {
    return call_into(out, load_map, path_of(path), or_default(options));
}

hg_status hg_load_model(const char* path, const hg_import_options* options, hg_model* out) {
    return call_into(out, load_model, path_of(path), or_default(options));
}

hg_status hg_load_effect(const char* path, const hg_import_options* options, hg_effect* out) {
    return call_into(out, load_effect, path_of(path), or_default(options));
}

hg_status hg_load_picture(const char* path, const hg_import_options* options, hg_picture* out) {
    return call_into(out, load_picture, path_of(path), or_default(options));
}

hg_status hg_load_color_lut(const char* path, const hg_import_options* options, hg_color_lut* out) {
    return call_into(out, load_color_lut, path_of(path), or_default(options));
}

hg_status hg_load_font(const char* path, int32_t index, hg_font* out) {
    return call_into(out, load_font, path_of(path), index);
}

hg_status hg_save_picture(hg_picture picture, const char* path, int32_t layer) {
    return call(save, picture, path_of(path), layer);
}

hg_status hg_built_in_effect(const char* name, hg_effect* out) {
    return call_into(out, built_in_effect, name);
}

hg_status hg_built_in_flipbook(const char* name, hg_flipbook* out) {
    return call_into(out, built_in_flipbook, name);
}

hg_status hg_built_in_map(const char* name, uint32_t seed, hg_map* out) {
    return call_into(out, built_in_map, name, seed);
}

hg_status hg_built_in_model(const char* name, hg_model* out) {
    return call_into(out, built_in_model, name);
}

hg_status hg_built_in_portrait(hg_model model, int32_t side_px, hg_color team_color, hg_picture* out) {
    return call_into(out, built_in_portrait, model, side_px, team_color);
}

hg_status hg_built_in_skin(float scale, hg_skin* out) {
    return call_into(out, [=] { return object_of(default_skin(scale)); });
}

hg_status hg_built_in_font(hg_font* out) {
    return call_into(out, default_font);
}
