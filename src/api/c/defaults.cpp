#include "api/c/call.h"

using namespace hg;
using namespace hg::c;

namespace {

template <typename C> hg_status write_default(C* out) {
    return call_into(out, make<CppOf<C>>);
}

} // namespace

hg_status hg_default_renderer_desc(hg_renderer_desc* out) {
    return write_default(out);
}

hg_status hg_default_view_desc(hg_view_desc* out) {
    return write_default(out);
}

hg_status hg_default_camera(hg_camera* out) {
    return write_default(out);
}

hg_status hg_default_minimap(hg_minimap* out) {
    return write_default(out);
}

hg_status hg_default_shot(hg_shot* out) {
    return write_default(out);
}

hg_status hg_default_layer_desc(hg_layer_desc* out) {
    return write_default(out);
}

hg_status hg_default_map_desc(hg_map_desc* out) {
    return write_default(out);
}

hg_status hg_default_material_desc(hg_material_desc* out) {
    return write_default(out);
}

hg_status hg_default_joint_desc(hg_joint_desc* out) {
    return write_default(out);
}

hg_status hg_default_prop_desc(hg_prop_desc* out) {
    return write_default(out);
}

hg_status hg_default_clip_play(hg_clip_play* out) {
    return write_default(out);
}

hg_status hg_default_plain_light(hg_plain_light* out) {
    return write_default(out);
}

hg_status hg_default_daylight(hg_daylight* out) {
    return write_default(out);
}

hg_status hg_default_lamp_cone(hg_lamp_cone* out) {
    return write_default(out);
}

hg_status hg_default_lamp_desc(hg_lamp_desc* out) {
    return write_default(out);
}

hg_status hg_default_flipbook_desc(hg_flipbook_desc* out) {
    return write_default(out);
}

hg_status hg_default_emitter_desc(hg_emitter_desc* out) {
    return write_default(out);
}

hg_status hg_default_effect_light(hg_effect_light* out) {
    return write_default(out);
}

hg_status hg_default_precipitation(hg_precipitation* out) {
    return write_default(out);
}

hg_status hg_default_system_desc(hg_system_desc* out) {
    return write_default(out);
}

hg_status hg_default_fog_desc(hg_fog_desc* out) {
    return write_default(out);
}

hg_status hg_default_symbols(hg_symbols* out) {
    return write_default(out);
}

hg_status hg_default_brush(hg_brush* out) {
    return write_default(out);
}

hg_status hg_default_decal_desc(hg_decal_desc* out) {
    return write_default(out);
}

hg_status hg_default_road_desc(hg_road_desc* out) {
    return write_default(out);
}

hg_status hg_default_pad_desc(hg_pad_desc* out) {
    return write_default(out);
}

hg_status hg_default_sea_wind(hg_sea_wind* out) {
    return write_default(out);
}

hg_status hg_default_ship(hg_ship* out) {
    return write_default(out);
}

hg_status hg_default_pond_desc(hg_pond_desc* out) {
    return write_default(out);
}

hg_status hg_default_sprite_style(hg_sprite_style* out) {
    return write_default(out);
}

hg_status hg_default_nine_slice(hg_nine_slice* out) {
    return write_default(out);
}

hg_status hg_default_text_style(hg_text_style* out) {
    return write_default(out);
}

hg_status hg_default_pick_query(hg_pick_query* out) {
    return write_default(out);
}

hg_status hg_default_ring_style(hg_ring_style* out) {
    return write_default(out);
}

hg_status hg_default_path(hg_path* out) {
    return write_default(out);
}

hg_status hg_default_ghost(hg_ghost* out) {
    return write_default(out);
}

hg_status hg_default_territories(hg_territories* out) {
    return write_default(out);
}

hg_status hg_default_value_layer(hg_value_layer* out) {
    return write_default(out);
}
