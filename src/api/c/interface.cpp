#include "api/c/call.h"

using namespace hg;
using namespace hg::c;

hg_status hg_sprite_create(hg_picture picture, hg_sprite* out) {
    return call_into(out, make<Sprite>, picture);
}

hg_status hg_sprite_size(hg_sprite sprite, hg_size* out) {
    return call_into(out, &Sprite::size, sprite);
}

hg_status hg_sprite_update(hg_sprite sprite, hg_picture patch, int32_t x, int32_t y) {
    return call(&Sprite::update, sprite, patch, x, y);
}

hg_status hg_font_create(const uint8_t* file, size_t count, int32_t index, hg_font* out) {
    return call_into(out, make<Font>, many(file, count), index);
}

hg_status hg_font_with_fallback(hg_font font, hg_font other, hg_font* out) {
    return call_into(out, &Font::with_fallback, font, other);
}

hg_status hg_font_measure(hg_font font, const char* text, const hg_text_style* style, hg_text_metrics* out) {
    return call_into(out, &Font::measure, font, text, or_default(style));
}

hg_status hg_canvas_create(float scale, hg_canvas* out) {
    return call_into(out, make<Canvas>, scale);
}

hg_status hg_canvas_clear(hg_canvas canvas, float scale) {
    return call(static_cast<void (Canvas::*)(float)>(&Canvas::clear), canvas, scale);
}

hg_status hg_canvas_rectangle(hg_canvas canvas, hg_ui_rect rect, hg_color color) {
    return call(&Canvas::rectangle, canvas, rect, color);
}

hg_status hg_canvas_frame(hg_canvas canvas, hg_ui_rect rect, float width, hg_color color) {
    return call(&Canvas::frame, canvas, rect, width, color);
}

hg_status hg_canvas_line(hg_canvas canvas, hg_vec2 from, hg_vec2 to, float width, hg_color color) {
    return call(&Canvas::line, canvas, from, to, width, color);
}

hg_status hg_canvas_sprite(hg_canvas canvas, hg_sprite sprite, hg_ui_rect rect, const hg_sprite_style* style) {
    return call(&Canvas::sprite, canvas, sprite, rect, or_default(style));
}

hg_status hg_canvas_panel(hg_canvas canvas, const hg_nine_slice* slices, hg_ui_rect rect, hg_color tint) {
    return call(&Canvas::panel, canvas, slices, rect, tint);
}

hg_status hg_canvas_text(hg_canvas canvas, hg_font font, const char* text, hg_vec2 at, const hg_text_style* style) {
    return call(&Canvas::text, canvas, font, text, at, or_default(style));
}

hg_status hg_canvas_triangles(hg_canvas canvas, const hg_ui_vertex* vertices, size_t vertex_count,
                              const uint16_t* indices, size_t index_count, hg_sprite sprite) {
    return call(&Canvas::triangles, canvas, many(vertices, vertex_count), many(indices, index_count),
                or_default(&sprite));
}

hg_status hg_canvas_push_clip(hg_canvas canvas, hg_ui_rect rect) {
    return call(&Canvas::push_clip, canvas, rect);
}

hg_status hg_canvas_pop_clip(hg_canvas canvas) {
    return call(&Canvas::pop_clip, canvas);
}

hg_status hg_canvas_push_anchor(hg_canvas canvas, hg_position position) {
    return call(&Canvas::push_anchor, canvas, position);
}

hg_status hg_canvas_pop_anchor(hg_canvas canvas) {
    return call(&Canvas::pop_anchor, canvas);
}

hg_status hg_overlays_create(float scale, hg_overlays* out) {
    return call_into(out, make<Overlays>, scale);
}

hg_status hg_overlays_set_scale(hg_overlays overlays, float scale) {
    return call(&Overlays::set_scale, overlays, scale);
}

hg_status hg_overlays_set_selection(hg_overlays overlays, const hg_unit_id* units, size_t count, hg_color color) {
    return call(&Overlays::set_selection, overlays, many(units, count), color);
}

hg_status hg_overlays_set_outlines(hg_overlays overlays, const hg_outline* outlines, size_t count) {
    return call(&Overlays::set_outlines, overlays, many(outlines, count));
}

hg_status hg_overlays_set_silhouettes(hg_overlays overlays, const hg_model_id* models, size_t count, uint32_t teams) {
    return call(&Overlays::set_silhouettes, overlays, many(models, count), teams);
}

hg_status hg_overlays_set_rings(hg_overlays overlays, int32_t kind, const hg_ring* rings, size_t count,
                                const hg_ring_style* style) {
    return call(&Overlays::set_rings, overlays, kind, many(rings, count), or_default(style));
}

hg_status hg_overlays_set_paths(hg_overlays overlays, const hg_path* paths, size_t count) {
    return call(&Overlays::set_paths, overlays, many(paths, count));
}

hg_status hg_overlays_set_ghosts(hg_overlays overlays, const hg_ghost* ghosts, size_t count) {
    return call(&Overlays::set_ghosts, overlays, many(ghosts, count));
}

hg_status hg_overlays_set_placement_grid(hg_overlays overlays, const hg_placement_grid* grid) {
    return call(&Overlays::set_placement_grid, overlays, or_nothing(grid));
}

hg_status hg_overlays_set_territories(hg_overlays overlays, const hg_territories* territories) {
    return call(&Overlays::set_territories, overlays, or_nothing(territories));
}

hg_status hg_overlays_set_values(hg_overlays overlays, const hg_value_layer* layer) {
    return call(&Overlays::set_values, overlays, or_nothing(layer));
}
