#include "render/common/blur.h"

#include "render/common/blur.layout.h"
#include "render/common/shaders.h"

namespace hg::render {

void add_blur(Graph& graph, const std::string& name, std::span<const ImageId> images, const Blur& blur) {
    glsl::BlurParams params{.edge_m = blur.edge_m};
    for (int i = 0; i <= glsl::blur_radius; ++i)
        params.weights[i] = std::exp(-0.5f * float(i * i) / (blur.sigma * blur.sigma));

    const auto add_direction = [&](const char* suffix, ivec2 step, std::span<const ImageId> sources,
                                   std::span<const ImageId> targets) {
        Pass& pass = graph.pass(name + suffix, blur.queue);
        for (size_t i = 0; i < sources.size(); ++i) {
            params.source = pass.sample(sources[i]);
            params.target = pass.write(targets[i]);
            params.size = graph.size(sources[i]);
            params.step = step;
            pass.dispatch(shaders::blur, params.size, params);
        }
    };
    std::vector<ImageId> halfway;
    for (const ImageId image : images)
        halfway.push_back(
            graph.create_image("rows " + std::to_string(halfway.size()), gpu::ImageDesc(graph.desc(image))));
    add_direction(" rows", {1, 0}, images, halfway);
    add_direction(" columns", {0, 1}, halfway, images);
}

} // namespace hg::render
