#include "cases.h"

#include "ui/sample_hud.h"

#include <highground/overlays.hpp>
#include <highground/picking.hpp>

#include <array>
#include <cmath>

namespace hg::features {
namespace {

/// Recorded anew for each frame, as a game would.
void hud(Bench& bench) {
    const float scale = float(bench.shot.size.height) / 720;
    const auto canvas = std::make_shared<Canvas>(scale);
    bench.shot.canvas = canvas.get();
    bench.before_frame = [canvas, skin = default_skin(scale), font = default_font()] {
        canvas->clear();
        test::draw_sample_hud(*canvas, skin, font, {1280, 720});
    };
    bench.evidence = &FrameStats::ui_primitives;
}

Overlays& show_overlays(Bench& bench) {
    const auto overlays = std::make_shared<Overlays>();
    bench.before_frame = [&bench, overlays] { bench.shot.overlays = overlays.get(); };
    return *overlays;
}

/// Radii are shares of the distance to the camera. Small rings leave the most outline, and large ones overlap most.
auto rings(float radius_share) {
    return [=](Bench& bench) {
        const auto [eye, target] = std::pair(bench.shot.camera.eye, bench.shot.camera.target);
        const auto distance_m = float(std::hypot(eye.x - target.x, eye.y - target.y, eye.z - target.z));
        std::vector<Ring> all;
        for (const UnitId unit : bench.add_units(bench.add_box_model(), 1000))
            all.push_back({.radius_m = radius_share * distance_m, .unit = unit});
        show_overlays(bench).set_rings(0, all, {.color = Color::from_hex(0xFF6A3C)});
    };
}

void selection(Bench& bench) {
    const ModelId model = bench.add_box_model();
    const std::vector<UnitId> units = bench.add_units(model, 1000);
    Overlays& overlays = show_overlays(bench);
    overlays.set_selection(units);
    overlays.set_silhouettes({&model, 1});
    overlays.set_outlines(std::array{Outline{.unit = units.back()}});
}

/// Counts the units in the answer that came with the frame in which it was asked.
void box(Bench& bench) {
    bench.zoom_out();
    bench.add_units(bench.add_box_model(), bench.scaled(100'000));
    bench.before_frame = [&bench] {
        bench.view.take_picks();
        bench.view.pick(PickQuery::box({-99, -99}, {9999, 9999}));
    };
    bench.evidence = [&bench](const FrameStats&) { return bench.view.take_picks().at(0).units.size(); };
}

void hover(Bench& bench) {
    bench.add_units(bench.add_box_model(), 1000);
    bench.before_frame = [&bench] {
        bench.view.take_picks();
        bench.view.pick(
            {.pixel = {float(bench.shot.size.width) / 2, float(bench.shot.size.height) / 2}, .radius_px = 8});
    };
}

} // namespace

std::vector<Case> interface_cases() {
    return {{"hud", 0.3, {"ui"}, hud},
            {"rings_1000_small", 0.5, {"overlays."}, rings(0.018f)},
            {"rings_1000_large", 0.5, {"overlays."}, rings(0.2f)},
            {"selection_1000", {}, {"overlays.", "stamps."}, selection},
            {"box_100k", {}, {"pick."}, box},
            {"hover", {}, {"pick."}, hover}};
}

} // namespace hg::features
