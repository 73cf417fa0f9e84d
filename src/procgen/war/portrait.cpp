#include "procgen/war/portrait.h"

#include "procgen/canvas.h"
#include "procgen/icon.h"

namespace hg::procgen {

content::Image paint_portrait(const content::Model& machine, int side_px, vec3 team_color) {
    const content::Image& mask = *machine.materials[0].mask;
    const auto shade = [&](const content::Material&, const content::Vertex& point) {
        const ivec2 texel(point.uv * vec2(mask.size));
        const vec4 marks = vec4(wrapped(mask, texel.x, texel.y)) / 255.0f;
        const float light = 0.6f + 2.4f * std::max(glm::dot(point.normal, vec3(-0.5f, 0.75f, 0.43f)), 0.0f) + marks.b;
        return decode_color(point.color) * glm::mix(vec3(1), team_color, marks.a) * light;
    };
    return paint_icon(machine, {.side_px = side_px, .shade = shade});
}

} // namespace hg::procgen
