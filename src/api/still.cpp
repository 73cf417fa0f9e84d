#include "api/convert.h"
#include "api/draw.h"
#include "core/profile.h"
#include "render/inspect/inspect.h"

namespace hg {
namespace {

using render::Rect;

constexpr int max_still_side = 16384;

// Bounds the memory of a still, and the terrain pages that it needs at once.
const ivec2 max_tile_size(2048, 1152);

// The passes' outputs are not joined, so a picture of a screen's size stays whole for them.
const ivec2 max_size_with_outputs(4096, 4096);

// Each overflow doubles a list or coarsens the detail by half, so this many are beyond any scene that fits in memory.
constexpr int max_attempts = 16;

Picture blank_picture(Size size, Layer layer) {
    const size_t pixels = size_t(size.width) * size_t(size.height);
    if (layer == Layer::Color) return {.size = size, .rgba = std::vector<uint8_t>(4 * pixels)};
    const int channels = layer == Layer::Radiance || layer == Layer::Normal ? 3 : 1;
    return {.size = size, .values = std::vector<float>(size_t(channels) * pixels), .channels = channels};
}

/// The tile has four channels, and shows `drawn`, which holds `part`.
void paste(Picture& picture, const Picture& tile, Rect drawn, Rect part) {
    for (int y = 0; y < part.size.y; ++y) {
        const ivec2 start = part.offset - drawn.offset + ivec2(0, y);
        const size_t from = size_t(start.y) * size_t(drawn.size.x) + size_t(start.x);
        const size_t to = size_t(part.offset.y + y) * size_t(picture.size.width) + size_t(part.offset.x);
        if (picture.values.empty()) std::copy_n(&tile.rgba[4 * from], 4 * part.size.x, &picture.rgba[4 * to]);
        for (size_t x = 0; x < size_t(part.size.x) && !picture.values.empty(); ++x) {
            std::copy_n(&tile.values[4 * (from + x)], picture.channels,
                        &picture.values[size_t(picture.channels) * (to + x)]);
        }
    }
}

struct Still {
    Renderer::State& renderer;
    Scene::State& scene;
    const Shot& shot;
    const StillOptions& options;
    render::ViewHistory history;
    std::shared_ptr<FrameStats> stats = std::make_shared<FrameStats>();
    std::shared_ptr<std::vector<PassOutput>> outputs = std::make_shared<std::vector<PassOutput>>();

    Picture draw_tile(Rect part) {
        graph::Graph graph(renderer.device, renderer.still_pool);
        if (options.outputs) {
            graph.capture_outputs(
                [&](std::string_view name) { return name.find(options.output_filter) != std::string_view::npos; },
                [kept = outputs](graph::Capture capture) {
                    std::string name = capture.name;
                    kept->push_back({std::move(name), api::to_picture(std::move(capture))});
                });
        }
        const auto tile = std::make_shared<Picture>();
        graph.capture(
            render::add_frame(graph, scene.world, scene.caches, history, {shot, part, options.layer, true, stats}),
            [tile](graph::Capture capture) { *tile = api::to_picture(std::move(capture)); });
        if (options.outputs) {
            std::vector<glsl::Flipbook> flipbooks;
            flipbooks.reserve(scene.flipbooks.size());
            for (const auto& [source, flipbook] : scene.flipbooks) flipbooks.push_back(flipbook);
            render::add_source_pictures(graph, scene.world, shot.time_s, flipbooks, history.ui.atlas_texture());
        }
        api::run_graph(graph, shot.settings, stats);
        renderer.device.wait();
        return std::move(*tile);
    }

    Picture draw() {
        Picture picture = blank_picture(shot.size, options.layer);
        const ivec2 size = to_glm(shot.size), most = options.outputs ? max_size_with_outputs : max_tile_size;
        const ivec2 tile_size = divide_up(size, divide_up(size, most));
        for (ivec2 at(0); at.y < size.y && stats->overflows == 0; at.y += tile_size.y) {
            for (at.x = 0; at.x < size.x; at.x += tile_size.x) {
                const Rect part{at, glm::min(tile_size, size - at)};
                const Rect drawn = render::with_margin(part, scene.world, shot);
                paste(picture, draw_tile(drawn), drawn, part);
            }
        }
        return picture;
    }
};

/// Lets the CPU learn what is in sight, which a live view does a frame or two late.
void settle_fog(Renderer::State& renderer, world::World& world, double time_s) {
    graph::TransientPool pool(renderer.device);
    graph::Graph graph(renderer.device, pool);
    render::add_sight(graph, world, world.upload(time_s));
    graph.run();
    renderer.device.wait();
}

} // namespace

Picture Renderer::render_still(Scene& scene, const Shot& shot, const StillOptions& options) {
    HG_ZONE("render a still");
    api::check_shot(*state_, scene, shot);
    if (std::max(shot.size.width, shot.size.height) > max_still_side)
        fail("a still can be at most {} pixels a side", max_still_side);

    if (scene.state().world.fog) settle_fog(*state_, scene.state().world, shot.time_s);
    const auto budget = std::make_shared<render::ClusterBudget>();
    for (int attempt = 0; attempt < max_attempts; ++attempt) {
        Still still{*state_, scene.state(), shot, options, {.cluster_budget = budget}};
        Picture picture = still.draw();
        if (still.stats->overflows > 0) continue;
        if (options.stats) *options.stats = std::move(*still.stats);
        if (options.outputs) *options.outputs = std::move(*still.outputs);
        return picture;
    }
    fail("the view holds more objects than can be drawn");
}

} // namespace hg
