#include "procgen/pen.h"

#include "procgen/canvas.h"

#include <algorithm>
#include <array>

namespace hg::procgen {
namespace {

constexpr float worn_shade = 1.35f, dirty_shade = 0.6f;

/// Twice the area of a polygon, along its normal.
vec3 area_vector(const std::vector<vec3>& corners) {
    vec3 sum(0);
    for (size_t i = 2; i < corners.size(); ++i) sum += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    return sum;
}

/// The convex hull of points whose nearest neighbours are all equally far.
Polyhedron regular_solid(std::vector<vec3> points, float edge_cosine) {
    Polyhedron solid{std::move(points)};
    for (vec3& point : solid.points) point = glm::normalize(point);
    const std::vector<vec3>& p = solid.points;
    const auto joined = [&](uint32_t a, uint32_t b) { return glm::dot(p[a], p[b]) > edge_cosine - 0.01f; };
    for (uint32_t a = 0; a < p.size(); ++a)
        for (uint32_t b = a + 1; b < p.size(); ++b)
            for (uint32_t c = a + 1; c < p.size(); ++c)
                if (joined(a, b) && joined(b, c) && joined(c, a) && glm::dot(p[a], glm::cross(p[b], p[c])) > 0.01f)
                    solid.faces.emplace_back(a, b, c);
    return solid;
}

Polyhedron icosahedron() {
    std::vector<vec3> points{{0, 1, 0}, {0, -1, 0}};
    for (int i = 0; i < 10; ++i) {
        const vec2 ring = direction(float(i) * pi / 5);
        points.emplace_back(ring.x, i % 2 == 0 ? 0.5f : -0.5f, ring.y);
    }
    return regular_solid(points, 0.447f);
}

Polyhedron subdivide(const Polyhedron& coarse) {
    Polyhedron fine{coarse.points};
    const auto middle = [&](uint32_t a, uint32_t b) {
        const vec3 point = glm::normalize(coarse.points[a] + coarse.points[b]);
        const auto index = uint32_t(std::ranges::find(fine.points, point) - fine.points.begin());
        if (index == fine.points.size()) fine.points.push_back(point);
        return index;
    };
    for (const uvec3 face : coarse.faces) {
        const uvec3 mid{middle(face.x, face.y), middle(face.y, face.z), middle(face.z, face.x)};
        fine.faces.insert(fine.faces.end(),
                          {mid, {face.x, mid.x, mid.z}, {face.y, mid.y, mid.x}, {face.z, mid.z, mid.y}});
    }
    return fine;
}

} // namespace

Pen Pen::at(vec3 offset) const {
    Pen pen = *this;
    pen.origin_ += axes_ * offset;
    return pen;
}

Pen Pen::turned(float angle, vec3 axis) const {
    Pen pen = *this;
    pen.axes_ *= glm::mat3_cast(glm::angleAxis(angle, glm::normalize(axis)));
    return pen;
}

Pen Pen::scaled(vec3 factors) const {
    Pen pen = *this;
    for (int axis = 0; axis < 3; ++axis) pen.axes_[axis] *= factors[axis];
    return pen;
}

Pen Pen::colored(vec3 linear) const {
    Pen pen = *this;
    pen.color_ = linear;
    return pen;
}

Pen Pen::textured(vec2 uv, vec2 u_per_yz) const {
    Pen pen = *this;
    pen.uv_ = uv;
    pen.u_per_yz_ = u_per_yz;
    return pen;
}

Pen Pen::wrapping(float repeat) const {
    Pen pen = *this;
    pen.wrap_repeat_ = repeat;
    return pen;
}

Pen Pen::on_joint(int joint) const {
    Pen pen = *this;
    pen.joint_ = uint8_t(joint);
    return pen;
}

uint32_t Pen::vertex(vec3 position, vec3 normal, vec3 shade) const {
    const vec3 placed = origin_ + axes_ * position;
    mesh_->vertices.push_back({.position = placed,
                               .normal = glm::normalize(normal * glm::inverse(axes_)),
                               .uv = uv_ + vec2(glm::dot(u_per_yz_, vec2(placed.y, placed.z)), 0),
                               .color = encode_color(glm::min(color_ * shade, 0.8f)),
                               .joints = {joint_, 0, 0, 0}});
    return uint32_t(mesh_->vertices.size() - 1);
}

void Pen::triangle(uint32_t a, uint32_t b, uint32_t c) const {
    if (glm::determinant(axes_) < 0) std::swap(b, c);
    mesh_->indices.insert(mesh_->indices.end(), {a, b, c});
}

void Pen::quad(uvec4 corners) const {
    triangle(corners.x, corners.y, corners.z);
    triangle(corners.x, corners.z, corners.w);
}

void Pen::polygon(const std::vector<vec3>& corners, float shade) const {
    const vec3 normal = area_vector(corners);
    if (glm::length(normal) < 1e-8f) return;
    const auto first = uint32_t(mesh_->vertices.size());
    for (const vec3 corner : corners) vertex(corner, normal, vec3(shade));
    for (uint32_t i = 2; i < corners.size(); ++i) triangle(first, first + i - 1, first + i);
}

/// Joins rings, counter-clockwise from above, with flat faces, and closes both ends.
void Pen::loft(const std::vector<std::vector<vec3>>& rings, const std::vector<float>& shades) const {
    polygon({rings.front().rbegin(), rings.front().rend()}, dirty_shade);
    for (size_t ring = 0; ring + 1 < rings.size(); ++ring) {
        const std::vector<vec3>&lower = rings[ring], &upper = rings[ring + 1];
        for (size_t i = 0, previous = lower.size() - 1; i < lower.size(); previous = i++)
            polygon({lower[previous], lower[i], upper[i], upper[previous]}, shades[ring]);
    }
    polygon(rings.back());
}

void Pen::box(const Block& block) const {
    const auto ring = [&](float rise, float inset) {
        const float t = rise / block.size.y, cut = block.bevel;
        const vec2 half = 0.5f * vec2(block.size.x, block.size.z) * glm::mix(vec2(1), block.taper, t) - inset;
        std::vector<vec3> corners;
        const auto add = [&](vec2 xz) {
            corners.emplace_back(xz.x + block.lean.x * t, rise - block.size.y / 2, xz.y + block.lean.y * t);
        };
        for (const vec2 sign : {vec2(1, 1), vec2(1, -1), vec2(-1, -1), vec2(-1, 1)}) {
            const vec2 before = sign.x == sign.y ? vec2(cut, 0) : vec2(0, cut);
            add(sign * (half - before));
            if (cut > 0) add(sign * (half - (cut - before)));
        }
        return corners;
    };
    if (block.bevel > 0)
        loft({ring(0, 0), ring(block.size.y - block.bevel, 0), ring(block.size.y, block.bevel)}, {0.85f, worn_shade});
    else
        loft({ring(0, 0), ring(block.size.y, 0)}, {0.85f});
}

void Pen::prism(const std::vector<vec2>& outline, float thickness, float bevel) const {
    vec2 centre(0);
    for (const vec2 corner : outline) centre += corner / float(outline.size());
    const auto ring = [&](float y, float inset) {
        std::vector<vec3> corners;
        for (const vec2 corner : outline) {
            const vec2 xz = corner + glm::sign(centre - corner) * inset;
            corners.emplace_back(xz.x, y, xz.y);
        }
        if (area_vector(corners).y < 0) std::ranges::reverse(corners);
        return corners;
    };
    const float half = thickness / 2;
    loft({ring(-half, 0), ring(half - bevel, 0), ring(half, bevel)}, {0.85f, worn_shade});
}

/// Joins two rings of consecutive vertices, leaving out triangles without area.
void Pen::band(uint32_t lower, uint32_t upper, int sides) const {
    const auto apart = [&](uint32_t a, uint32_t b) {
        return mesh_->vertices[a].position != mesh_->vertices[b].position;
    };
    for (uint32_t i = 0, previous = uint32_t(sides) - 1; i < uint32_t(sides); previous = i++) {
        if (apart(lower + previous, lower + i)) triangle(lower + previous, lower + i, upper + i);
        if (apart(upper + previous, upper + i)) triangle(lower + previous, upper + i, upper + previous);
    }
}

void Pen::lathe(const std::vector<vec2>& profile, int sides) const {
    for (size_t i = 0; i + 1 < profile.size(); ++i) {
        const vec2 along = profile[i + 1] - profile[i];
        const auto first = uint32_t(mesh_->vertices.size());
        for (const vec2 point : {profile[i], profile[i + 1]})
            for (int side = 0; side < sides; ++side) {
                const vec2 out = direction(-2 * pi * float(side) / float(sides));
                vertex({out.x * point.x, point.y, out.y * point.x}, {out.x * along.y, -along.x, out.y * along.y});
            }
        band(first, first + uint32_t(sides), sides);
    }
}

void Pen::tube(const std::vector<vec4>& path, int sides) const {
    const bool wraps = wrap_repeat_ > 0;
    const int ring = wraps ? sides + 1 : sides; // A picture needs a seam.
    Pen pen = *this;
    vec3 across(0.81f, 0.03f, 0.58f);
    float length = 0;
    for (size_t i = 0; i < path.size(); ++i) {
        const vec3 along = glm::normalize(vec3(path[std::min(i + 1, path.size() - 1)] - path[i > 0 ? i - 1 : 0]));
        across = glm::normalize(across - along * glm::dot(across, along));
        if (i > 0) length += glm::length(vec3(path[i] - path[i - 1]));
        const auto first = uint32_t(mesh_->vertices.size());
        for (int side = 0; side < ring; ++side) {
            const vec3 out = glm::angleAxis(2 * pi * float(side % sides) / float(sides), along) * across;
            if (wraps) pen.uv_ = {float(side) / float(sides), -length / wrap_repeat_};
            pen.vertex(vec3(path[i]) + out * path[i].w, out);
        }
        if (i > 0) band(first - uint32_t(ring), first, ring);
    }
}

const Polyhedron& unit_sphere(int fineness) {
    static const std::array spheres{
        regular_solid({{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}, 0), icosahedron(),
        subdivide(icosahedron()), subdivide(subdivide(icosahedron()))};
    return spheres.at(size_t(fineness));
}

} // namespace hg::procgen
