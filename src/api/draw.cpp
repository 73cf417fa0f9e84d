#include "api/draw.h"

#include "api/convert.h"
#include "api/settings.h"

namespace hg::api {
namespace {

/// Caches count on their passes having run, so there is no way back from a graph that stopped halfway.
graph::RunCounts run_or_give_up(graph::Graph& graph, const graph::RunOptions& options) {
    const gpu::Context& context = graph.device().context();
    try {
        return graph.run(options);
    } catch (const DeviceError& failure) {
        context.note_failure(failure);
        throw;
    } catch (const std::exception& error) {
        const DeviceError failure(DeviceError::Cause::Lost, error.what());
        context.note_failure(failure);
        throw DeviceError(failure);
    }
}

} // namespace

void check_shot(const Renderer::State& renderer, const Scene& scene, const Shot& shot) {
    if (scene.state().renderer.get() != &renderer) fail("the scene belongs to another renderer");
    renderer.device.context().require_sound();
    check_settings(shot.settings);
    const gpu::Capabilities& device = renderer.device.capabilities();
    if (shot.settings.shading == Shading::Visibility && !device.has_wide_atomics)
        fail("shading=visibility needs 64-bit atomics, which {} lacks; use automatic or forward", device.name);
    check_fog_team(scene, shot);
    if (shot.minimap) check_minimap(*shot.minimap);
    if (shot.overlays) check_overlays(scene, *shot.overlays);
    require_finite("a shot's time", {shot.time_s});
    if (shot.camera.shadow_distance_m) require_positive("the shadow distance", *shot.camera.shadow_distance_m);
    if (shot.size.width < 1 || shot.size.height < 1)
        fail("a picture of {}x{} has no pixels", shot.size.width, shot.size.height);
}

void run_graph(graph::Graph& graph, const Settings& settings, const std::shared_ptr<FrameStats>& stats) {
    graph::RunOptions options{settings.barriers_everywhere, settings.async_compute};
    if (settings.time_passes) {
        options.on_timings = [stats](std::vector<graph::PassTiming> timings) {
            for (graph::PassTiming& pass : timings) {
                stats->passes.push_back({std::move(pass.name), pass.queue == gpu::Queue::Async, pass.start_ms,
                                         pass.duration_ms, pass.dispatches, pass.read_bytes, pass.written_bytes});
            }
        };
    }
    const graph::RunCounts counts = run_or_give_up(graph, options);
    stats->dispatches += uint32_t(counts.dispatches);
    stats->barriers += uint32_t(counts.barriers);
    stats->pipelines = uint32_t(graph.device().pipelines().count());
    stats->device_bytes = graph.device().allocated_bytes();
}

} // namespace hg::api
