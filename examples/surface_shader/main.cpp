// Two spires whose materials the game shades itself, in both shading modes. Usage: example_surface_shader
// crystal.surface
#include "../hills.h"

#include <highground/import.hpp>

#include <cstdio>
#include <fstream>

namespace {

hg::Model make_spire(int surface_function) {
    constexpr hg::Vec3 corners[] = {{0, 14, 0}, {3, 3, 0}, {0, 3, -3}, {-3, 3, 0}, {0, 3, 3}, {0, -2, 0}};
    constexpr uint32_t indices[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1, 5, 2, 1, 5, 3, 2, 5, 4, 3, 5, 1, 4};
    return hg::Model(hg::ModelDesc{
        .meshes = {{.vertex_count = std::size(corners), .positions = corners, .indices = indices}},
        .materials = {{.color = {0.3f, 0.7f, 0.8f}, .surface_function = surface_function}},
    });
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw hg::Error("usage: example_surface_shader crystal.surface");
    std::ifstream file(argv[1], std::ios::binary);
    if (!file) throw hg::Error(std::string(argv[1]) + ": it cannot be read");
    const std::vector<uint8_t> compiled(std::istreambuf_iterator<char>(file), {});

    hg::Renderer renderer;
    hg::Scene scene = renderer.create_scene(make_hills());
    scene.set_surface_shader(compiled);
    scene.add_props(std::array{hg::PropDesc{scene.add_model(make_spire(1)), {123, 24, 128}},
                               hg::PropDesc{scene.add_model(make_spire(2)), {133, 24, 128}}});

    hg::Shot shot{.camera = hg::Camera::orbit({128, 30, 128}, 40, 0.3f, 0.4f), .size = {480, 270}};
    hg::save_picture(renderer.render_still(scene, shot), "visibility.png");
    shot.settings.shading = hg::Shading::Forward;
    hg::save_picture(renderer.render_still(scene, shot), "forward.png");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
