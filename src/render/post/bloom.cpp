// All levels of the pyramid share each pass, since a dependent pass costs a GPU more than these few texels do.
#include "render/post/bloom.h"

#include "render/common/blur.h"
#include "render/post/bloom.layout.h"
#include "render/post/shaders.h"

namespace hg::render {

static_assert(bloom_grid_px == glsl::bloom_texel_px << (glsl::bloom_levels - 1));

ImageId add_bloom(Graph& graph, ImageId color) {
    const auto create_level = [&](const std::string& name, int level) {
        return graph.create_image(
            name, {divide_up(graph.size(color), ivec2(glsl::bloom_texel_px << level)), Format::Rgba16F});
    };
    const auto reduce = [&](Pass& pass, ImageId source, ImageId target, int factor) {
        pass.dispatch(shaders::bloom_reduce, graph.size(target),
                      glsl::BloomReduceParams{pass.sample(source), pass.write(target), graph.size(source), factor,
                                              source.index == color.index});
    };
    std::array<ImageId, glsl::bloom_levels> levels;
    for (int i = 0; i < glsl::bloom_levels; ++i) levels[i] = create_level("level " + std::to_string(i), i);

    reduce(graph.pass("bloom.source"), color, levels[0], glsl::bloom_texel_px);
    Pass& pyramid = graph.pass("bloom.pyramid");
    for (int i = 1; i < glsl::bloom_levels; ++i) reduce(pyramid, levels[0], levels[i], 1 << i);
    add_blur(graph, "bloom.blur", levels);

    const ImageId bloom = create_level("bloom", 0);
    Pass& sum = graph.pass("bloom.sum");
    glsl::BloomSumParams params{.target = sum.write(bloom), .size = graph.size(bloom)};
    for (int i = 0; i < glsl::bloom_levels; ++i) params.levels[i] = sum.sample(levels[i]);
    sum.dispatch(shaders::bloom_sum, params.size, params);
    return bloom;
}

} // namespace hg::render
