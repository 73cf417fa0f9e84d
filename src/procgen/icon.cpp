#include "procgen/icon.h"

#include "procgen/canvas.h"

#include <algorithm>
#include <array>

namespace hg::procgen {
namespace {

using content::Vertex;

float wedge(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

struct Sketchpad {
    const IconRecipe& recipe;
    quat view;
    Box bounds; ///< Of the model, in the view.
    content::Image image{ivec2(recipe.side_px), u8vec4(60, 70, 80, 0)};
    Field depths{ivec2(recipe.side_px), -infinity};

    /// In pixels, with a depth that grows towards the eye.
    vec3 project(const Vertex& vertex) const {
        const float px_per_m = float(recipe.side_px - 2) / std::max(bounds.size().x, bounds.size().y);
        return (view * vertex.position - bounds.centre()) * vec3(px_per_m, -px_per_m, 1) + float(recipe.side_px) / 2;
    }

    void draw(const std::array<Vertex, 3>& corners, const content::Material& material) {
        const vec3 a = project(corners[0]), b = project(corners[1]), c = project(corners[2]);
        const float area = wedge(b - a, c - a);
        const ivec2 low = glm::max(ivec2(glm::min(a, glm::min(b, c))), 0);
        const ivec2 high = glm::min(ivec2(glm::max(a, glm::max(b, c))), image.size - 1);
        Vertex point = corners[0];
        point.normal = view * point.normal;
        for (int y = low.y; y <= high.y && area != 0; ++y)
            for (int x = low.x; x <= high.x; ++x) {
                const vec3 p(float(x) + 0.5f, float(y) + 0.5f, 0);
                const vec3 weights = vec3(wedge(b - p, c - p), wedge(c - p, a - p), wedge(a - p, b - p)) / area;
                const float depth = glm::dot(weights, vec3(a.z, b.z, c.z));
                if (std::min({weights.x, weights.y, weights.z}) < 0 || depth < depths.at(x, y)) continue;
                point.position = mat3(corners[0].position, corners[1].position, corners[2].position) * weights;
                point.uv = glm::mat3x2(corners[0].uv, corners[1].uv, corners[2].uv) * weights;
                if (point.position.y < recipe.lowest_m) continue;
                depths.at(x, y) = depth;
                image.at(x, y) = encode_color(glm::min(recipe.shade(material, point), 1.0f));
            }
    }
};

} // namespace

content::Image paint_icon(const content::Model& model, const IconRecipe& recipe) {
    Sketchpad pad{recipe, glm::angleAxis(recipe.pitch, vec3(1, 0, 0)) * yaw_rotation(-0.7f), {}};
    const std::vector<content::Mesh>& meshes = model.levels[0].meshes;
    for (const content::Mesh& mesh : meshes)
        for (const Vertex& vertex : mesh.vertices)
            pad.bounds.add(pad.view * glm::max(vertex.position, vec3(-infinity, recipe.lowest_m, -infinity)));
    for (const content::Mesh& mesh : meshes)
        for (size_t i = 0; i < mesh.indices.size(); i += 3)
            pad.draw({mesh.vertices[mesh.indices[i]], mesh.vertices[mesh.indices[i + 1]],
                      mesh.vertices[mesh.indices[i + 2]]},
                     model.materials[mesh.material]);
    return pad.image;
}

} // namespace hg::procgen
