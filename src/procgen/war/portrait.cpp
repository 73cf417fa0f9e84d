#include "procgen/war/portrait.h"

#include "procgen/canvas.h"

#include <array>

namespace hg::procgen {

content::Image paint_portrait(const content::Model& machine, int side_px, vec3 team_color) {
    const content::Mesh& mesh = machine.levels[0].meshes[0];
    const content::Image& mask = *machine.materials[0].mask;
    const quat turn = glm::angleAxis(0.5f, vec3(1, 0, 0)) * yaw_rotation(-0.7f);
    Box bounds;
    for (const content::Vertex& vertex : mesh.vertices) bounds.add(turn * vertex.position);
    const float px_per_m = float(side_px - 2) / std::max(bounds.size().x, bounds.size().y);

    content::Image picture(ivec2(side_px), u8vec4(60, 70, 80, 0));
    Field nearness(picture.size, -infinity);
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        std::array<vec3, 3> corners;
        vec2 uv(0);
        Box box;
        for (size_t i = 0; i < 3; ++i) {
            const content::Vertex& vertex = mesh.vertices[mesh.indices[first + i]];
            box.add(corners[i] =
                        (turn * vertex.position - bounds.centre()) * vec3(px_per_m, -px_per_m, 1) + float(side_px) / 2);
            uv += vertex.uv / 3.0f;
        }
        const content::Vertex& vertex = mesh.vertices[mesh.indices[first]];
        const vec4 marks = vec4(wrapped(mask, int(uv.x * float(mask.size.x)), int(uv.y * float(mask.size.y)))) / 255.0f;
        const float light =
            0.3f + 1.5f * std::max(glm::dot(turn * vertex.normal, vec3(-0.5f, 0.75f, 0.43f)), 0.0f) + marks.b;
        const u8vec4 color =
            encode_color(glm::min(decode_color(vertex.color) * glm::mix(vec3(1), team_color, marks.a) * light, 1.0f));

        const auto area = [](vec2 a, vec2 b, vec2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); };
        const auto& [a, b, c] = corners;
        for (int y = int(box.low.y); y <= int(box.high.y); ++y)
            for (int x = int(box.low.x); x <= int(box.high.x); ++x) {
                const vec2 pixel = vec2(x, y) + 0.5f;
                const vec3 weights = vec3(area(pixel, b, c), area(a, pixel, c), area(a, b, pixel)) / area(a, b, c);
                const float depth = glm::dot(weights, vec3(a.z, b.z, c.z));
                if (!glm::all(glm::greaterThanEqual(weights, vec3(0))) || !(depth > nearness.at(x, y))) continue;
                nearness.at(x, y) = depth;
                picture.at(x, y) = color;
            }
    }
    return picture;
}

} // namespace hg::procgen
