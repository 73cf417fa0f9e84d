#include "ui/support.h"

#include <gtest/gtest.h>

#include <random>

namespace hg::test {
namespace {

/// Frees the scene before the renderer is closed.
struct Backdrop : testing::Environment {
    std::optional<Scene> scene;
    void TearDown() override { scene.reset(); }
};

// NOLINTNEXTLINE(cert-err58-cpp)
auto* const shared = static_cast<Backdrop*>(testing::AddGlobalTestEnvironment(new Backdrop));

} // namespace

Scene& backdrop() {
    if (!shared->scene) shared->scene = renderer().create_scene(flat_map());
    return *shared->scene;
}

Shot shot_of(const Canvas& canvas, Size size) {
    return {.camera = {.eye = {128, 60, 188}, .target = {128, 0, 128}},
            .size = size,
            .settings = {.terrain = false, .shadows = false},
            .canvas = &canvas};
}

Picture draw(const Canvas& canvas, Size size) {
    return renderer().render_still(backdrop(), shot_of(canvas, size));
}

Canvas black_canvas(float scale) {
    Canvas canvas(scale);
    canvas.rectangle({0, 0, 1e4f, 1e4f}, black);
    return canvas;
}

Rgb rgb_at(const Picture& picture, int x, int y) {
    const size_t at = 4 * (size_t(y) * size_t(picture.size.width) + size_t(x));
    return {picture.rgba.at(at), picture.rgba.at(at + 1), picture.rgba.at(at + 2)};
}

Picture noise_picture(Size size, uint32_t seed) {
    std::mt19937 random(seed);
    Picture picture{.size = size, .rgba = std::vector<uint8_t>(4 * size_t(size.width) * size_t(size.height))};
    for (size_t i = 0; i < picture.rgba.size(); ++i) picture.rgba[i] = i % 4 == 3 ? 255 : uint8_t(random());
    return picture;
}

std::filesystem::path cjk_font_file() {
    for (const char* path : {"/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
                             "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"}) {
        if (std::filesystem::exists(path)) return path;
    }
    return {};
}

} // namespace hg::test
