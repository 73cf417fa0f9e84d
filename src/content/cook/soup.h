// The form in which cooking handles geometry: triangles that share nothing.
#pragma once

#include "content/model.h"

#include <array>
#include <span>

namespace hg::content {

/// `weights` are those of the second and third corners.
template <typename T> T interpolate(vec2 weights, T a, T b, T c) {
    return a + (b - a) * weights.x + (c - a) * weights.y;
}

/// How much a triangle's uvs, colours and normals say about the model. Unless whole, it counts as opaque.
enum class Paint : uint8_t { Whole, Torn, None };

struct Triangle {
    std::array<Vertex, 3> corners;
    uint32_t material = 0;
    Paint paint = Paint::Whole;

    /// Twice the area long.
    vec3 area_normal() const {
        return glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
    }
    Box bounds() const;
    vec2 uv_at(vec2 weights) const { return interpolate(weights, corners[0].uv, corners[1].uv, corners[2].uv); }
    float alpha_at(vec2 weights) const {
        return interpolate<float>(weights, corners[0].color.a, corners[1].color.a, corners[2].color.a) / 255;
    }
};

using Soup = std::vector<Triangle>;

/// What two corners must have in common, besides their position, to be one vertex.
enum class Sharing : uint8_t { Position, Paint, Skin, Everything };

struct Welding {
    std::vector<uint32_t> indices; ///< Three for each triangle; vertices are numbered by first use.
    size_t vertex_count = 0;
};

class DisjointSets {
public:
    explicit DisjointSets(size_t count);
    uint32_t find(uint32_t member);
    void join(uint32_t a, uint32_t b) { parents_[find(a)] = find(b); }

private:
    std::vector<uint32_t> parents_;
};

Soup make_soup(const Level& level);
Box bounds_of(const Soup& soup);
vec3 unit_or(vec3 direction, vec3 fallback);

/// From mesh space to a pose, and back.
Soup posed(Soup soup, std::span<const mat4> model_from_mesh);
Soup unposed(Soup soup, std::span<const mat4> model_from_mesh);

Welding weld(const Soup& soup, Sharing sharing);

/// A number for each triangle, below three times their count, which those connected by shared vertices have in common.
std::vector<uint32_t> find_islands(const Soup& soup, Sharing sharing);

/// Moves the `count` items whose points lie lowest along the longest axis of them all to the front.
void split_in_space(std::span<uint32_t> items, std::span<const vec3> points, size_t count);

} // namespace hg::content
