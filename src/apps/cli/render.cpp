#include "apps/cli/setup.h"

#include <fmt/format.h>

#include <algorithm>

namespace hg::cli {
namespace {

void print_stats(const FrameStats& stats) {
    const std::pair<std::string_view, uint64_t> counters[] = {
        {"triangles", stats.triangles},
        {"shadow_triangles", stats.shadow_triangles},
        {"large_triangles", stats.large_triangles},
        {"clusters", stats.clusters},
        {"occluded_clusters", stats.occluded_clusters},
        {"splats", stats.splats},
        {"terrain_patches", stats.terrain_patches},
        {"listed_surfaces", stats.listed_surfaces},
        {"overflows", stats.overflows},
        {"baked_pages", stats.baked_pages},
        {"pending_pages", stats.pending_pages},
        {"resident_pages", stats.resident_pages},
        {"dispatches", stats.dispatches},
        {"barriers", stats.barriers},
        {"pipelines", stats.pipelines},
        {"uploaded_bytes", stats.uploaded_bytes},
        {"device_bytes", stats.device_bytes},
    };
    for (const auto& [name, count] : counters) fmt::print("{:<32}{:>12}\n", name, count);
    fmt::print("{:<32}{:>12.3f}\n\n{:<32}{:>12}{:>12}\n", "cpu_ms", stats.cpu_ms, "pass", "start ms", "ms");
    for (const PassTime& pass : stats.passes) {
        fmt::print("{:<32}{:>12.3f}{:>12.3f}{}\n", pass.name, pass.start_ms, pass.duration_ms,
                   pass.is_async ? "  async" : "");
    }
}

/// Numbers keep the files in the frame's order.
void save_outputs(const std::vector<PassOutput>& outputs, const std::filesystem::path& folder) {
    for (size_t i = 0; i < outputs.size(); ++i) {
        std::string name = outputs[i].name;
        std::ranges::replace(name, '/', '-');
        const Picture& picture = outputs[i].picture;
        save_picture(picture, folder / fmt::format("{:03}-{}.png", i, name));
        if (picture.rgba.empty()) save_picture(picture, folder / fmt::format("{:03}-{}.exr", i, name));
    }
}

} // namespace

void run_render(const Options& options) {
    const std::unique_ptr<Stage> stage = open_input(options);
    Shot shot = make_shot(*stage, options, camera_name(options));

    FrameStats stats;
    std::vector<PassOutput> outputs;
    StillOptions still{.layer = options.layer, .stats = &stats};
    if (!options.pass_output_folder.empty()) {
        make_folder(options.pass_output_folder);
        still.outputs = &outputs;
    }

    Picture picture;
    with_device(options, [&](const RendererDesc& desc) {
        Renderer renderer(desc);
        suit_device(*stage, renderer, options);
        shot.settings = stage->settings;
        shot.settings.time_passes |= options.stats;
        Scene scene = stage->create_scene(renderer);
        stage->prepare(scene, shot);
        picture = renderer.render_still(scene, shot, still);
    });
    save_outputs(outputs, options.pass_output_folder);
    save_picture(picture, options.output, options.layer);
    if (options.stats) print_stats(stats);
}

} // namespace hg::cli
