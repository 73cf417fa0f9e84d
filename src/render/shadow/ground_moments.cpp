#include "render/shadow/ground_moments.h"

#include "render/shadow/ground_moments.layout.h"
#include "render/shadow/shaders.h"

namespace hg::render {
namespace {

// In life-size metres: all casters that are higher count as this high.
constexpr float highest_caster_m = 2;

} // namespace

void add_ground_moments(Graph& graph, const world::World& world, const Lighting& lighting, ImageId target) {
    Pass& pass = graph.pass("shadows.blur for the ground");
    glsl::Shadows shadows = lighting.values.shadows;
    shadows.atlas = lighting.read_shadow_atlas(pass);
    shadows.horizon = pass.sample(lighting.horizon);
    for (const glsl::ShadowCamera& camera : {shadows.near, shadows.wide}) {
        pass.dispatch(shaders::ground_moments, ivec2(shadows.size / 2 / glsl::moments_tile * glsl::moments_threads),
                      glsl::GroundMomentsParams{
                          .shadows = shadows,
                          .relative_from_texel = glm::inverse(glm::dmat4(camera.texel_from_relative)),
                          .wrap_offset = camera.wrap_offset,
                          .cells = world.heights.field().cells(),
                          .first_texel = camera.first_texel,
                          .heights = world.heights.image().texture(),
                          .target = pass.write(target),
                          .highest_m = highest_caster_m * world.map->detail_scale,
                      });
    }
}

} // namespace hg::render
