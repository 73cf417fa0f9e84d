#include "apps/cli/setup.h"
#include "apps/viewer/viewer.h"

namespace hg::cli {

void run_view(const Options& options) {
    constexpr Size usual_size{1280, 720};
    const std::unique_ptr<Stage> stage = open_input(options);
    const std::string camera = camera_name(options);

    // An unknown camera fails before a window opens.
    stage->camera(camera, usual_size);

    with_device(options, [&](const RendererDesc& renderer) {
        viewer::show(*stage, {.title = options.input.filename().string() + " - highground",
                              .size = options.size.value_or(usual_size),
                              .camera = camera,
                              .time_s = options.time_s,
                              .renderer = renderer,
                              .on_renderer = [&](const Renderer& made) { suit_device(*stage, made, options); }});
    });
}

} // namespace hg::cli
