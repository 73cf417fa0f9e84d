#include "render/post/composite.h"

#include "render/post/bloom.layout.h"
#include "render/post/composite.layout.h"
#include "render/post/shaders.h"

#include <glm/packing.hpp>

namespace hg::render {
namespace {

// Units must be readable in shadow, which the film's own toe makes nearly black.
constexpr float daylight_toe = 0.07f;

} // namespace

gpu::Address Grade::upload(gpu::Device& device, const std::shared_ptr<const ColorLut>& lut) {
    if (!lut) return 0;
    if (std::exchange(source_, lut) != lut) {
        std::vector<uvec2> entries;
        entries.reserve(lut->values.size());
        for (const Vec3& value : lut->values) {
            const vec3 color = glm::clamp(vec3(value.x, value.y, value.z), -16.0f, 16.0f);
            entries.emplace_back(glm::packHalf2x16({color.r, color.g}), glm::packHalf2x16({color.b, 0}));
        }
        entries_ = device.make_buffer(gpu::bytes_of(entries));
    }
    return entries_.address();
}

ImageId add_composite(Graph& graph, ImageId color, const Finish& finish) {
    const ivec2 size = graph.size(color);
    const std::shared_ptr<const ColorLut>& lut = finish.daylight.grade;
    const ImageId target = graph.create_image("picture", {size, Format::Rgba8});
    Pass& pass = graph.pass("composite");
    pass.dispatch(shaders::composite, size,
                  glsl::CompositeParams{
                      .shades = finish.shades.bind(pass),
                      .lut = finish.grade.upload(graph.device(), lut),
                      .lut_size = lut ? lut->size : 0,
                      .color = finish.shades.slots ? 0 : pass.sample(color),
                      .bloom = pass.sample(finish.bloom),
                      .target = pass.write(target),
                      .size = size,
                      .offset = finish.offset,
                      .bloom_scale = 1.0f / vec2(graph.size(finish.bloom) * glsl::bloom_texel_px),
                      .toe = finish.daylight.plain ? 0 : daylight_toe,
                      .tone_maps = finish.tone_maps,
                      .dither = finish.dithers ? 1.0f / 255 : 0,
                  });
    return target;
}

} // namespace hg::render
