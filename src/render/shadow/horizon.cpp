#include "render/shadow/horizon.h"

#include "render/shadow/few_rects.h"
#include "render/shadow/horizon.layout.h"
#include "render/shadow/shaders.h"
#include "world/fixed_point.h"

namespace hg::render {
namespace {

constexpr int max_side_on_cpu = 1024;
constexpr int max_side_on_gpu = 2048;
constexpr size_t max_stale_rects = 8;

} // namespace

void Horizon::add(Graph& graph, const world::Heights& heights, vec3 sun, const glsl::View& view, Lighting& lighting) {
    const content::Heightfield& field = heights.field();
    const int max_side = graph.device().capabilities().is_cpu ? max_side_on_cpu : max_side_on_gpu;
    const int cells_per_texel = divide_up(std::max(field.cells().x, field.cells().y), max_side);
    const ivec2 size = divide_up(field.cells(), cells_per_texel);
    if (!image_) image_ = gpu::Image(graph.device(), {size, Format::R32F});
    lighting.horizon = graph.import_image("horizon", image_);

    const float level = std::max(glm::length(vec2(sun.x, sun.z)), 1e-3f), slope = sun.y / level;
    const Box bounds = heights.bounds();

    // A hill that was removed may have been higher than any that is left.
    const float reach_m = std::max(std::exchange(relief_m_, bounds.size().y), bounds.size().y) / slope;
    const Rect all{ivec2(0), size};
    FewRects stale(max_stale_rects);
    if (std::exchange(toward_sun_, sun) != sun) stale.add(all);
    for (Box region : heights.changes().catch_up(revision_)) {
        for (const vec3 corner : {region.low, region.high}) region.add(corner - sun / level * reach_m);
        const auto texel_of = [&](vec3 point) { return dvec2(point.x, point.z) / field.size_m() * dvec2(size); };
        stale.add(covering_rect(texel_of(region.low), texel_of(region.high), all));
    }

    for (const Rect rect : stale.rects()) {
        Pass& pass = graph.pass("shadows.terrain horizon");
        pass.dispatch(shaders::horizon, rect.size,
                      glsl::HorizonParams{
                          .heights = heights.image().texture(),
                          .target = pass.write(lighting.horizon),
                          .cells = field.cells(),
                          .size = size,
                          .first = rect.offset,
                          .end = rect.end(),
                          .toward_sun = vec2(sun.x, sun.z) / level,
                          .fall_m = slope * float(field.cell_m),
                          .first_step = 1.5f * float(cells_per_texel),
                          .highest_m = bounds.high.y,
                      });
    }

    const dvec3 origin = world::from_fixed(view.origin);
    glsl::Shadows& shadows = lighting.values.shadows;
    shadows.horizon_scale = 1.0 / field.size_m();
    shadows.horizon_offset = dvec2(origin.x, origin.z) / field.size_m();
    shadows.origin_height_m = float(origin.y);
    shadows.horizon_softness_m = 0.4f * float(field.cell_m) * float(cells_per_texel) * std::min(slope, 1.0f);
}

} // namespace hg::render
