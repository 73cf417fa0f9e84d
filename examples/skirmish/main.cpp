// A small strategy game on highground's public API. README.md says how to play it.
#include "player.h"

#include <highground/art.hpp>
#include <highground/glfw.hpp>

#include <atomic>
#include <iostream>
#include <sstream>

namespace skirmish {
namespace {

struct Options {
    hg::Size size{1280, 720};
    bool validates = false;
    std::vector<std::pair<std::string, std::string>> settings;
};

Options parse(std::span<char*> words) {
    Options options;
    for (const std::string word : words) {
        char cross = 0;
        if (word == "--validate") {
            options.validates = true;
        } else if (const size_t equals = word.find('='); equals != std::string::npos) {
            options.settings.emplace_back(word.substr(0, equals), word.substr(equals + 1));
        } else if (!(std::istringstream(word) >> options.size.width >> cross >> options.size.height) || cross != 'x') {
            throw hg::Error("usage: skirmish [WIDTHxHEIGHT] [--validate] [SETTING=VALUE...]");
        }
    }
    return options;
}

hg::CameraController::Steering steering_of(GLFWwindow* window) {
    const auto held = [&](int key, int other) { return float(glfwGetKey(window, key) | glfwGetKey(window, other)); };
    return {.right = held(GLFW_KEY_D, GLFW_KEY_RIGHT) - held(GLFW_KEY_A, GLFW_KEY_LEFT),
            .forward = held(GLFW_KEY_W, GLFW_KEY_UP) - held(GLFW_KEY_S, GLFW_KEY_DOWN),
            .turn_left = held(GLFW_KEY_Q, GLFW_KEY_PAGE_UP) - held(GLFW_KEY_E, GLFW_KEY_PAGE_DOWN)};
}

void play(const Options& options, std::atomic<int>& complaints) {
    Window window(options.size);
    hg::RendererDesc desc{.surface_extensions = hg::glfw::surface_extensions()};
    if (options.validates) {
        desc.on_validation_message = [&](std::string_view message) {
            std::cerr << message << '\n';
            ++complaints;
        };
    }
    hg::Renderer renderer(desc);
    hg::Shot shot{.settings = hg::Settings::preset(renderer.default_quality())};
    for (const auto& [key, value] : options.settings) shot.settings.set(key, value);

    const Land land(hg::built_in_map("island"));
    hg::Scene scene = renderer.create_scene(land.map);
    scene.set_daylight({.hour = 15.5f});
    scene.set_fog(hg::FogDesc{.cells = 512, .team_count = 2, .player = player, .starts_explored = true});
    const Art art(scene);
    hg::View view = renderer.create_view(hg::glfw::view_desc(window.handle));
    Simulation simulation(scene, art, land);
    Player human(scene, view, art, land, simulation);

    while (!glfwWindowShouldClose(window.handle) && !human.wants_to_quit) {
        const std::vector<Input> inputs = window.take_inputs();
        shot.size = hg::glfw::size_px(window.handle);
        if (shot.size.width == 0 || shot.size.height == 0) continue;
        human.update(inputs, steering_of(window.handle), hg::glfw::display_scale(window.handle), shot);
        view.render(scene, shot);
        if (renderer.is_software()) view.wait(); // Slow frames in a queue would lag behind the hand.
    }
    view.wait();
}

} // namespace
} // namespace skirmish

int main(int count, char** words) try {
    std::atomic<int> complaints = 0;
    skirmish::play(skirmish::parse({words + 1, words + count}), complaints);
    return complaints > 0;
} catch (const std::exception& error) {
    std::cerr << "skirmish: " << error.what() << '\n';
    return 1;
}
