// Draws on the game's own device and queue, into its own image, with a pass of its own in the middle of the frame.
#include "../hills.h"
#include "engine.h"

#include <highground/import.hpp>

#include <cstdio>

int main() try {
    constexpr hg::Size size{480, 270};
    const Engine engine(size); // First, so that it outlives the renderer.

    hg::Renderer renderer = hg::adopt_device(engine.device());
    hg::Scene scene = renderer.create_scene(make_hills());
    hg::View view = renderer.create_view();

    const hg::Shot shot{.camera = {.eye = {128, 30, 300}, .target = {128, 20, 128}}, .size = size};
    const hg::HostFrame frame{
        .after_scene = [&](const hg::HostPass& pass) { engine.draw_beacon(pass, {128, 0, 100}); },
        .color = engine.target(),
    };
    hg::render_frame(view, scene, shot, frame);
    hg::save_picture(engine.read_target(), "host_device.png");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
