#include "apps/cli/preview/drawing.h"

#include <highground/skin.hpp>

#include <algorithm>
#include <cmath>

namespace hg::cli {
namespace {

Size fit_within(Size box, const Bounds& bounds) {
    const double width_m = bounds.high.x - bounds.low.x, height_m = bounds.high.z - bounds.low.z;
    const double px_per_m = std::min(box.width / width_m, box.height / height_m);
    return {std::max(int(std::lround(width_m * px_per_m)), 1), std::max(int(std::lround(height_m * px_per_m)), 1)};
}

std::vector<PlacedMarker> place_markers(const Map& map, const Shot& shot) {
    std::vector<PlacedMarker> placed;
    for (const Marker& marker : map.markers()) {
        const float ground_m = map.ground_height(marker.point);
        const Position position{marker.point.x, std::max(ground_m, map.water_level_m().value_or(ground_m)),
                                marker.point.z};
        if (const std::optional<Vec2> pixel = shot.camera.project(position, shot.size))
            placed.push_back({marker, *pixel});
    }
    return placed;
}

/// Discs with dark rims, which show on snow and on lava alike. Starts are numbered, and lie on top.
Canvas draw_markers(const std::vector<PlacedMarker>& markers, Size size) {
    static const Font font = default_font();
    const Color ink = Color::from_hex(0x11161C), start = Color::from_hex(0xFFFFFF),
                resource = Color::from_hex(0x7CF06A);
    const auto side_px = float(std::max(size.width, size.height));
    const float rim_px = std::max(side_px / 700, 0.75f);

    Canvas canvas;
    for (size_t number = markers.size(); number > 0; --number) {
        const auto& [marker, pixel] = markers[number - 1];
        if (std::max(std::abs(pixel.x), std::abs(pixel.y)) > 2 * side_px) continue;
        const bool is_start = marker.kind == Marker::Kind::Start;
        const float width_px = is_start ? std::max(side_px / 44, 9.0f) : std::max(side_px / 170, 2.5f);
        canvas.line(pixel, pixel, width_px + 2 * rim_px, ink);
        canvas.line(pixel, pixel, width_px, is_start ? start : resource);
        if (!is_start) continue;
        canvas.text(font, std::to_string(number), pixel,
                    {.size = width_px * (number < 10 ? 0.72f : 0.6f),
                     .color = ink,
                     .align = Align::Centre,
                     .vertical_align = VerticalAlign::Middle,
                     .outline_width = width_px / 60,
                     .outline_color = ink});
    }
    return canvas;
}

} // namespace

Preview draw_preview(Renderer& renderer, Stage& stage, const Options& options) {
    stage.settings.fog = stage.settings.icons = stage.settings.bars = false;
    suit_device(stage, renderer, options);
    Shot shot = make_shot(stage, options, options.camera.value_or("top"));
    if (options.size && shot.camera.orthographic_size_m) shot.size = fit_within(*options.size, stage.bounds);

    Scene scene = stage.create_scene(renderer);
    stage.advance(scene, shot.time_s);
    std::vector<PlacedMarker> markers = place_markers(stage.map, shot);
    const Canvas canvas = draw_markers(markers, shot.size);
    shot.canvas = &canvas;
    return {renderer.render_still(scene, shot), std::move(markers)};
}

} // namespace hg::cli
