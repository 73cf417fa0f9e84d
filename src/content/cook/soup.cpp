#include "content/cook/soup.h"

#include "content/pose.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace hg::content {
namespace {

struct WeldKey {
    Vertex vertex;
    uint32_t material = 0;
};

WeldKey weld_key(const Vertex& corner, uint32_t material, Sharing sharing) {
    WeldKey key;
    if (sharing == Sharing::Everything) key = {corner, material};
    if (sharing == Sharing::Paint) key = {{.uv = corner.uv, .color = corner.color}, material};
    if (sharing == Sharing::Skin) key.vertex = {.joints = corner.joints, .weights = corner.weights};

    // Keys are compared as bytes, and adding zero turns −0 into 0.
    key.vertex.position = corner.position + 0.0f;
    key.vertex.normal += 0.0f;
    return key;
}

/// A matrix that flattens space has no inverse; whatever it leaves of a vertex cannot be seen.
bool is_invertible(const mat4& matrix) {
    return std::isnormal(glm::determinant(mat3(matrix)));
}

} // namespace

Box Triangle::bounds() const {
    Box box;
    for (const Vertex& corner : corners) box.add(corner.position);
    return box;
}

DisjointSets::DisjointSets(size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0u);
}

uint32_t DisjointSets::find(uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
}

Soup make_soup(const Level& level) {
    Soup soup;
    for (const Mesh& mesh : level.meshes) {
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](size_t k) { return mesh.vertices[mesh.indices[i + k]]; };
            soup.push_back({{corner(0), corner(1), corner(2)}, mesh.material});
        }
    }
    return soup;
}

Box bounds_of(const Soup& soup) {
    Box box;
    for (const Triangle& triangle : soup) {
        for (const Vertex& corner : triangle.corners) box.add(corner.position);
    }
    return box;
}

vec3 unit_or(vec3 direction, vec3 fallback) {
    const float length = glm::length(direction);
    return std::isnormal(length) ? direction / length : fallback;
}

Soup posed(Soup soup, std::span<const mat4> model_from_mesh) {
    if (model_from_mesh.empty()) return soup;
    for (Triangle& triangle : soup) {
        for (Vertex& corner : triangle.corners) {
            const mat4 skin = skin_matrix(corner, model_from_mesh);
            corner.position = skin * vec4(corner.position, 1);
            corner.normal = unit_or(corner.normal * glm::inverse(mat3(skin)), corner.normal);
        }
    }
    return soup;
}

Soup unposed(Soup soup, std::span<const mat4> model_from_mesh) {
    if (model_from_mesh.empty()) return soup;
    for (Triangle& triangle : soup) {
        for (Vertex& corner : triangle.corners) {
            const mat4 skin = skin_matrix(corner, model_from_mesh);
            if (!is_invertible(skin)) continue;
            corner.position = glm::inverse(mat3(skin)) * (corner.position - vec3(skin[3]));
            corner.normal = unit_or(corner.normal * mat3(skin), corner.normal);
        }
    }
    return soup;
}

Welding weld(const Soup& soup, Sharing sharing) {
    std::vector<WeldKey> keys;
    keys.reserve(3 * soup.size());
    for (const Triangle& triangle : soup) {
        for (const Vertex& corner : triangle.corners) keys.push_back(weld_key(corner, triangle.material, sharing));
    }
    Welding welding{std::vector<uint32_t>(keys.size())};
    welding.vertex_count = meshopt_generateVertexRemap(welding.indices.data(), nullptr, keys.size(), keys.data(),
                                                       keys.size(), sizeof(WeldKey));
    return welding;
}

std::vector<uint32_t> find_islands(const Soup& soup, Sharing sharing) {
    const Welding welding = weld(soup, sharing);
    DisjointSets sets(welding.vertex_count);
    for (size_t i = 0; i < welding.indices.size(); ++i) sets.join(welding.indices[i], welding.indices[i - i % 3]);

    std::vector<uint32_t> islands(soup.size());
    for (size_t i = 0; i < soup.size(); ++i) islands[i] = sets.find(welding.indices[3 * i]);
    return islands;
}

void split_in_space(std::span<uint32_t> items, std::span<const vec3> points, size_t count) {
    Box box;
    for (const uint32_t item : items) box.add(points[item]);
    const vec3 size = box.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.z >= size.y ? 2 : 1;
    std::ranges::nth_element(items, items.begin() + ptrdiff_t(count), {},
                             [&](uint32_t item) { return std::pair(points[item][axis], item); });
}

} // namespace hg::content
