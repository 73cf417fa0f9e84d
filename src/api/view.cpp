#include "api/canvas_state.h"
#include "api/convert.h"
#include "api/draw.h"
#include "core/profile.h"
#include "gpu/swapchain.h"
#include "render/picking/picking.h"

#include <chrono>

namespace hg {
namespace {

void check_view_size(Size size) {
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > render::max_view_side)
        fail("a view must have 1 to {} pixels a side, not {}x{}", render::max_view_side, size.width, size.height);
}

/// Once for each run of frames that reach a limit.
void warn_of_limits(const gpu::Context& context, const FrameStats& before, const FrameStats& now) {
    if (now.overflows > 0 && before.overflows == 0)
        context.log(LogLevel::Warning, "a frame's lists were full; later frames get more room, or less detail");
    if (now.dropped_lamps > 0 && before.dropped_lamps == 0)
        context.log(LogLevel::Warning, "too many lamps overlap, so the faintest are left out");
}

} // namespace

struct View::State {
    explicit State(std::shared_ptr<Renderer::State> owner) : renderer(std::move(owner)), pool(renderer->device) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { sprite->view.image = nullptr; }

    /// Shows `picture`, whose passes have been submitted.
    void finish_frame(const std::shared_ptr<FrameStats>& frame_stats, Size window_size) {
        gpu::Device& device = renderer->device;
        sprite->view = {&device, picture};
        sprite->size = picture->desc().size;
        if (swapchain) swapchain->present(*picture, to_glm(window_size));
        device.when_finished([&context = device.context(), frame_stats, latest = stats] {
            warn_of_limits(context, *latest, *frame_stats);
            *latest = std::move(*frame_stats);
        });
        device.end_frame();
    }

    std::shared_ptr<Renderer::State> renderer;
    graph::TransientPool pool;
    std::optional<gpu::Swapchain> swapchain;
    render::ViewHistory history;
    uint32_t scene_serial = 0;
    const gpu::Image* picture = nullptr; ///< In the pool.
    std::shared_ptr<Sprite::State> sprite = std::make_shared<Sprite::State>();

    /// Shared with the frames in flight, which may outlast the view.
    std::shared_ptr<FrameStats> stats = std::make_shared<FrameStats>();
    std::shared_ptr<std::vector<Pick>> answers = std::make_shared<std::vector<Pick>>();

    std::vector<PickQuery> queries; ///< For the next frame.
};

View Renderer::create_view(const ViewDesc& desc) {
    auto view = std::make_unique<View::State>(state_);
    if (desc.create_surface) {
        const uint64_t surface = desc.create_surface(state_->device.handles().instance);
        if (surface == 0) fail("the window has no Vulkan surface");
        view->swapchain.emplace(state_->device, surface, desc.vsync);
    }
    return View(std::move(view));
}

View::View(std::unique_ptr<State> state) : state_(std::move(state)) {}
View::View(View&&) noexcept = default;
View& View::operator=(View&&) noexcept = default;
View::~View() = default;

void api::render_view(View::State& view, Scene& scene, const Shot& shot, Size window_size, const FrameExtras& extras) {
    HG_ZONE("render");
    const auto start = std::chrono::steady_clock::now();
    api::check_shot(*view.renderer, scene, shot);
    check_view_size(shot.size);
    if (std::min(window_size.width, window_size.height) < 0) fail("a window's size cannot be negative");
    Scene::State& shown = scene.state();
    if (std::exchange(view.scene_serial, shown.serial) != shown.serial) view.history = {};

    gpu::Device& device = view.renderer->device;
    const size_t uploaded_before = device.uploaded_bytes();
    const auto stats = std::make_shared<FrameStats>();
    view.renderer->still_pool.end_frame(); // Or the memory of the last still would be held for ever.
    graph::Graph graph(device, view.pool);
    view.sprite->view.image = nullptr; // The pool is about to reuse it.
    const render::Picks picks{view.queries};
    const graph::ImageId picture = render::add_frame(graph, shown.world, shown.caches, view.history,
                                                     {.shot = shot,
                                                      .part = {ivec2(0), to_glm(shot.size)},
                                                      .stats = stats,
                                                      .picks = &picks,
                                                      .hooks = extras.hooks ? &*extras.hooks : nullptr});
    view.picture = &graph.keep(extras.after_picture ? extras.after_picture(graph, picture) : picture);
    api::run_graph(graph, shot.settings, stats);
    if (extras.after_submit) extras.after_submit();
    view.queries.clear();
    device.when_finished(
        [fresh = picks.answers, all = view.answers] { std::ranges::move(*fresh, std::back_inserter(*all)); });
    stats->uploaded_bytes = device.uploaded_bytes() - uploaded_before;
    stats->cpu_ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    view.finish_frame(stats, window_size == Size() ? shot.size : window_size);
}

void View::render(Scene& scene, const Shot& shot, Size window_size) {
    api::render_view(*state_, scene, shot, window_size);
}

void View::render(const Canvas& canvas, Size size) {
    check_view_size(size);
    gpu::Device& device = state_->renderer->device;
    const auto stats = std::make_shared<FrameStats>();
    const Shot shot{.size = size, .canvas = &canvas};
    state_->sprite->view.image = nullptr; // The pool is about to reuse it.
    const glsl::UiParams ui = state_->history.ui.prepare(device, shot, {ivec2(0), to_glm(size)}, Layer::Color, *stats);

    graph::Graph graph(device, state_->pool);
    const graph::ImageId picture = graph.create_image("picture", {to_glm(size), gpu::Format::Rgba8});
    graph.pass("clear").clear(picture, {0, 0, 0, 1});
    render::add_ui(graph, ui, picture);
    state_->picture = &graph.keep(picture);
    api::run_graph(graph, shot.settings, stats);
    state_->finish_frame(stats, size);
}

void View::pick(const PickQuery& query) {
    api::check_pick(query);
    if (state_->queries.size() == max_picks_per_frame) fail("a frame can answer at most {} picks", max_picks_per_frame);
    state_->queries.push_back(query);
}

std::vector<Pick> View::take_picks() {
    state_->renderer->device.poll();
    return std::exchange(*state_->answers, {});
}

void View::wait() {
    state_->renderer->device.wait();
}

Picture View::read_picture() {
    if (!state_->picture) fail("the view has not drawn a frame yet");
    gpu::Device& device = state_->renderer->device;
    graph::TransientPool unused(device);
    graph::Graph graph(device, unused);
    const auto picture = std::make_shared<Picture>();
    graph.capture(graph.import_image("picture", *state_->picture),
                  [picture](graph::Capture capture) { *picture = api::to_picture(std::move(capture)); });
    graph.run();
    wait();
    return std::move(*picture);
}

Sprite View::sprite() const {
    if (!state_->picture) fail("the view has not drawn a frame yet");
    return Sprite(state_->sprite);
}

const FrameStats& View::stats() const {
    return *state_->stats;
}

} // namespace hg
