// A column of units drives across a map. Usage: first MAP MODEL
#include <highground/highground.hpp>
#include <highground/import.hpp>

#include <cstdio>

int main(int argc, char** argv) try {
    if (argc != 3) throw hg::Error("usage: first MAP MODEL");
    hg::Renderer renderer;
    hg::Scene scene = renderer.create_scene(hg::load_map(argv[1]));
    hg::View view = renderer.create_view();
    const std::vector<hg::UnitId> units = scene.add_units(scene.add_model(hg::load_model(argv[2])), 20);

    const hg::MapPoint middle{scene.bounds().high.x / 2, scene.bounds().high.z / 2};
    std::vector<hg::Position> places(units.size());
    for (int second = 0; second < 4; ++second) {
        for (size_t i = 0; i < units.size(); ++i) {
            const hg::MapPoint at{middle.x + 8.0 * double(i % 4), middle.z + 2.0 * double(i) + 5.0 * second};
            places[i] = {at.x, scene.ground_height(at), at.z};
        }
        scene.submit_tick(second, {.count = units.size(), .ids = units.data(), .positions = places.data()});
        view.render(scene, {hg::Camera::orbit(places[9], 120, 0.5f, 0.7f), double(second), {960, 540}});
    }
    hg::save_picture(view.read_picture(), "first.png");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
