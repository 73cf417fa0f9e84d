#include "render/sky/sky.h"

#include "render/sky/shaders.h"

namespace hg::render {
namespace {

gpu::ImageDesc cube_desc(int levels) {
    return {.size = ivec2(glsl::sky_cube_size), .format = Format::Rgba16F, .mips = levels, .layers = 6};
}

uvec3 cube_threads(int level) {
    return {uvec2(glsl::sky_cube_size >> level), 6};
}

void add_dome(Graph& graph, const glsl::Dome& dome, ImageId cube, BufferId summary) {
    const ImageId scattered = graph.create_image("scattered", cube_desc(1));
    Pass& scatter = graph.pass("sky.scatter");
    scatter.dispatch(shaders::scatter, cube_threads(0),
                     glsl::DomeParams{.dome = dome, .target = scatter.write(scattered)});

    Pass& summarize = graph.pass("sky.irradiance");
    summarize.dispatch(shaders::summarize, size_t(glsl::harmonic_count),
                       glsl::DomeParams{summarize.write(summary), dome, summarize.sample(scattered)});

    Pass& filter = graph.pass("sky.filter");
    for (int level = 0; level < glsl::sky_cube_levels; ++level) {
        filter.dispatch(
            shaders::filter_cube, cube_threads(level),
            glsl::DomeParams{filter.read(summary), dome, filter.sample(scattered), filter.write(cube, level), level});
    }
}

} // namespace

Lighting Sky::add(Graph& graph, const world::World& world, const Viewpoint& viewpoint, double time_s) {
    const auto [sky, dome] = describe_sky(world, viewpoint, time_s);
    Lighting lighting{.values = {.sky = sky}};
    if (world.daylight.plain) return lighting;

    const bool is_first = !cube_;
    if (is_first) {
        cube_ = gpu::Image(graph.device(), cube_desc(glsl::sky_cube_levels));
        summary_ = gpu::Buffer(graph.device(), glsl::summary_count * sizeof(vec4));
        cloud_noise_ = gpu::Image(graph.device(), {ivec2(glsl::cloud_noise_size), Format::R16F});
    }
    lighting.sky_cube = graph.import_image("sky", cube_);
    lighting.sky_summary = graph.import_buffer("sky summary", summary_);
    lighting.cloud_noise = graph.import_image("clouds", cloud_noise_);

    if (is_first) {
        Pass& pass = graph.pass("sky.clouds");
        pass.dispatch(shaders::cloud_noise, cloud_noise_.desc().size,
                      glsl::CloudNoiseParams{pass.write(lighting.cloud_noise)});
    }
    if (!std::ranges::equal(gpu::bytes_of(std::span(&dome, 1)), gpu::bytes_of(std::span(&dome_, 1)))) {
        add_dome(graph, dome, lighting.sky_cube, lighting.sky_summary);
        dome_ = dome;
    }
    return lighting;
}

} // namespace hg::render
