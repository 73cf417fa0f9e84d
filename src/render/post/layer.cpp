#include "render/post/layer.h"

#include "render/post/layer.layout.h"
#include "render/post/shaders.h"

namespace hg::render {

static_assert(uint32_t(Layer::Radiance) == glsl::layer_radiance && uint32_t(Layer::Height) == glsl::layer_height &&
              uint32_t(Layer::Class) == glsl::layer_class && uint32_t(Layer::Normal) == glsl::layer_normal &&
              uint32_t(Layer::Depth) == glsl::layer_depth);

ImageId add_layer(Graph& graph, Layer layer, const glsl::View& view, const SceneImages& scene) {
    const ImageId target = graph.create_image("layer", {view.size, Format::Rgba32F});
    Pass& pass = graph.pass("layer");
    pass.dispatch(shaders::layer, view.size,
                  glsl::LayerParams{view, uint32_t(layer),
                                    pass.sample(layer == Layer::Radiance ? scene.color : ImageId()),
                                    pass.sample(scene.depth), pass.sample(scene.attributes), pass.write(target)});
    return target;
}

} // namespace hg::render
