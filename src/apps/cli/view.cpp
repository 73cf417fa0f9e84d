#include "apps/cli/setup.h"
#include "apps/editor/editor.h"

namespace hg::cli {

void run_view(const Options& options) {
    const auto configure = [&](Stage& stage, const Renderer& renderer) {
        apply_options(stage, options);
        suit_device(stage, renderer, options);
    };
    with_device(options, [&](const RendererDesc& renderer) {
        editor::run({.input = options.input,
                     .import = options.import,
                     .size = options.size,
                     .camera = camera_name(options),
                     .time_s = options.time_s,
                     .renderer = renderer,
                     .configure = configure});
    });
}

} // namespace hg::cli
