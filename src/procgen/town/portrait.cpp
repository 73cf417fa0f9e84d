#include "procgen/town/portrait.h"

#include "content/cook/look.h"
#include "procgen/canvas.h"

#include <algorithm>
#include <array>

namespace hg::procgen::town {
namespace {

/// Footings and keels are left out.
constexpr float lowest_m = -0.2f;

float wedge(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

struct Sketchpad {
    content::Image image;
    Field depths;

    /// `points` are the corners in pixels, with a depth that grows towards the eye.
    void draw(const std::array<vec3, 3>& points, const content::Vertex* corners, const content::Material& material) {
        const auto [a, b, c] = points;
        const float area = wedge(b - a, c - a);
        const ivec2 low = glm::max(ivec2(glm::min(a, glm::min(b, c))), 0);
        const ivec2 high = glm::min(ivec2(glm::max(a, glm::max(b, c))), image.size - 1);
        for (int y = low.y; y <= high.y && area != 0; ++y)
            for (int x = low.x; x <= high.x; ++x) {
                const vec3 p(float(x) + 0.5f, float(y) + 0.5f, 0);
                const vec3 weights = vec3(wedge(b - p, c - p), wedge(c - p, a - p), wedge(a - p, b - p)) / area;
                const auto blend = [&](auto member) {
                    return corners[0].*member * weights.x + corners[1].*member * weights.y +
                           corners[2].*member * weights.z;
                };
                const float depth = glm::dot(weights, vec3(a.z, b.z, c.z));
                if (std::min({weights.x, weights.y, weights.z}) < 0 || depth < depths.at(x, y) ||
                    blend(&content::Vertex::position).y < lowest_m)
                    continue;
                const vec3 albedo = look_at(material, blend(&content::Vertex::uv), linear_color(corners[0])).albedo;
                const float sun = std::abs(glm::dot(corners[0].normal, vec3(0.1f, 0.6f, 0.8f)));
                depths.at(x, y) = depth;
                image.at(x, y) = encode_color(albedo * (0.6f + 1.2f * sun));
            }
    }
};

} // namespace

content::Image paint_portrait(const content::Model& model, int side) {
    const quat view = glm::angleAxis(0.35f, vec3(1, 0, 0)) * yaw_rotation(-0.7f);
    const std::vector<content::Mesh>& meshes = model.levels[0].meshes;
    Box bounds;
    for (const content::Mesh& mesh : meshes)
        for (const content::Vertex& vertex : mesh.vertices)
            bounds.add(view * glm::max(vertex.position, vec3(-infinity, lowest_m, -infinity)));
    const vec3 scale = vec3(1, -1, 1) * float(side) / std::max(bounds.size().x, bounds.size().y);

    Sketchpad pad{content::Image(ivec2(side)), Field(ivec2(side), -infinity)};
    for (const content::Mesh& mesh : meshes)
        for (size_t i = 0; i < mesh.vertices.size(); i += 3) {
            const auto point = [&](size_t k) {
                return (view * mesh.vertices[i + k].position - bounds.centre()) * scale + float(side) / 2;
            };
            pad.draw({point(0), point(1), point(2)}, &mesh.vertices[i], model.materials[mesh.material]);
        }
    return pad.image;
}

} // namespace hg::procgen::town
