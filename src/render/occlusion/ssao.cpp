#include "render/occlusion/ssao.h"

#include "render/common/blur.h"
#include "render/occlusion/shaders.h"
#include "render/occlusion/ssao.layout.h"

namespace hg::render {
namespace {

constexpr float radius_m = 4;
constexpr float edge_px = 10;

} // namespace

ImageId add_ssao(Graph& graph, const glsl::View& view, ImageId depth, float detail_scale, int sample_count) {
    const ImageId small = graph.create_image("openness and distance", {divide_up(view.size, ivec2(2)), Format::Rg32F});
    const ImageId openness = graph.create_image("openness", {view.size, Format::R8});
    const vec2 edge_m = edge_px * view.pixel_m;
    const auto add_pass = [&](std::string_view name, const gpu::Kernel& kernel, ImageId source, ImageId target) {
        Pass& pass = graph.pass(name, gpu::Queue::Async);
        pass.dispatch(kernel, graph.size(target),
                      glsl::SsaoParams{view, pass.sample(depth), pass.sample(source), pass.write(target),
                                       radius_m * detail_scale, sample_count, edge_m});
    };
    add_pass("ssao.gather", shaders::ssao, {}, small);
    add_blur(graph, "ssao.blur", std::span(&small, 1), {.sigma = 2, .edge_m = edge_m, .queue = gpu::Queue::Async});
    add_pass("ssao.upsample", shaders::ssao_upsample, small, openness);
    return openness;
}

} // namespace hg::render
