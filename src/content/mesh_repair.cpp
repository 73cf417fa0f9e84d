#include "content/mesh_repair.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>

namespace hg::content {
namespace {

bool is_finite(vec3 value) {
    return std::isfinite(value.x) && std::isfinite(value.y) && std::isfinite(value.z);
}

/// In doubles, so that very small and very large models keep their directions.
vec3 unit_or(dvec3 direction, vec3 fallback) {
    const double length = glm::length(direction);
    return length > 0 && std::isfinite(length) ? vec3(direction / length) : fallback;
}

/// Its length is twice the triangle's area.
dvec3 face_normal(const Mesh& mesh, size_t first_index) {
    const auto corner = [&](size_t i) { return dvec3(mesh.vertices[mesh.indices[first_index + i]].position); };
    return glm::cross(corner(1) - corner(0), corner(2) - corner(0));
}

void drop_broken_triangles(Mesh& mesh) {
    size_t kept = 0;
    for (size_t first = 0; first + 3 <= mesh.indices.size(); first += 3) {
        const std::span corners = std::span(mesh.indices).subspan(first, 3);
        if (!std::ranges::all_of(corners, [&](uint32_t i) { return is_finite(mesh.vertices[i].position); })) continue;
        for (const uint32_t index : corners) mesh.indices[kept++] = index;
    }
    mesh.indices.resize(kept);
}

void rebuild_zero_normals(Mesh& mesh) {
    std::vector<dvec3> sums(mesh.vertices.size(), dvec3(0));
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const dvec3 normal = face_normal(mesh, first);
        for (size_t i = 0; i < 3; ++i) sums[mesh.indices[first + i]] += normal;
    }
    for (size_t i = 0; i < sums.size(); ++i)
        if (mesh.vertices[i].normal == vec3(0)) mesh.vertices[i].normal = unit_or(sums[i], Vertex().normal);
}

} // namespace

void repair_mesh(Mesh& mesh) {
    drop_broken_triangles(mesh);
    bool lacks_normals = false;
    for (Vertex& vertex : mesh.vertices) {
        if (!is_finite(vertex.position)) vertex.position = vec3(0);
        if (!is_finite(vec3(vertex.uv, 0))) vertex.uv = vec2(0);
        vertex.normal = unit_or(vertex.normal, vec3(0));
        lacks_normals |= vertex.normal == vec3(0);
    }
    if (lacks_normals) rebuild_zero_normals(mesh);
}

void make_faceted(Mesh& mesh) {
    std::vector<Vertex> corners(mesh.indices.size() / 3 * 3);
    for (size_t i = 0; i < corners.size(); ++i) {
        corners[i] = mesh.vertices[mesh.indices[i]];
        // Adding zero turns −0 into 0, as vertices are compared by their bytes.
        corners[i].normal = unit_or(face_normal(mesh, i - i % 3), Vertex().normal) + 0.0f;
    }
    const size_t count = corners.size();
    mesh.indices.resize(count);
    mesh.vertices.resize(
        meshopt_generateVertexRemap(mesh.indices.data(), nullptr, count, corners.data(), count, sizeof(Vertex)));
    for (size_t i = 0; i < count; ++i) mesh.vertices[mesh.indices[i]] = corners[i];
}

void transform_mesh(Mesh& mesh, const mat4& matrix) {
    const glm::dmat3 axes{mat3(matrix)};
    const bool mirrors = glm::determinant(axes) < 0;
    // Unlike the inverse transpose, cofactors also exist for a matrix that flattens.
    const glm::dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                               glm::cross(axes[0], axes[1]));
    for (Vertex& vertex : mesh.vertices) {
        vertex.position = matrix * vec4(vertex.position, 1);
        vertex.normal = cofactors * dvec3(mirrors ? -vertex.normal : vertex.normal);
    }
    if (mirrors)
        for (size_t i = 0; i + 3 <= mesh.indices.size(); i += 3) std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
}

void set_weights(Vertex& vertex, std::span<Influence> influences) {
    vertex.joints = u8vec4(influences.empty() ? 0 : influences[0].joint);
    vertex.weights = Vertex().weights;
    for (Influence& influence : influences)
        if (!std::isfinite(influence.weight) || influence.weight < 0) influence.weight = 0;
    std::ranges::sort(influences, [](const Influence& a, const Influence& b) {
        return a.weight != b.weight ? a.weight > b.weight : a.joint < b.joint;
    });
    const std::span strongest = influences.first(std::min<size_t>(influences.size(), 4));
    double total = 0;
    for (const Influence& influence : strongest) total += influence.weight;
    if (total == 0) return;

    // Rounding the others down leaves the remainder to the first, which so stays the largest.
    vertex.joints = u8vec4(strongest[0].joint);
    for (int i = 1; i < int(strongest.size()); ++i) {
        vertex.weights[i] = uint8_t(strongest[i].weight / total * 255);
        vertex.weights[0] -= vertex.weights[i];
        if (vertex.weights[i] > 0) vertex.joints[i] = strongest[i].joint;
    }
}

} // namespace hg::content
