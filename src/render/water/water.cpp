#include "render/water/water.h"

#include "core/color.h"
#include "render/common/viewpoint.h"
#include "render/water/shaders.h"
#include "render/water/water.layout.h"

namespace hg::render {
namespace {

constexpr uint32_t default_deep_color = 0x0F3F5C;
constexpr float default_deep_m = 18;

} // namespace

ImageId add_water(Graph& graph, const content::Map& map, const glsl::View& view, const Lighting& lighting,
                  const SceneImages& scene) {
    const content::Water& water = *map.water;
    const ImageId target = graph.create_image("color with water", graph.desc(scene.color));
    Pass& pass = graph.pass("water");
    pass.dispatch(shaders::water, view.size,
                  glsl::WaterParams{
                      .lighting = lighting.bind(pass),
                      .view = view,
                      .sea_depth = plane_depth(view, water.level_m),
                      .clear_m = water.deep_m.value_or(default_deep_m * map.detail_scale),
                      .deep_color = water.color.value_or(hex_color(default_deep_color)),
                      .color = pass.sample(scene.color),
                      .submerged = pass.sample(scene.submerged),
                      .bed_depth = pass.sample(scene.bed_depth),
                      .target = pass.write(target),
                  });
    return target;
}

} // namespace hg::render
