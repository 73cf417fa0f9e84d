// A small kit for building meshes from boxes, prisms, lathes and tubes.
#pragma once

#include "content/model.h"

#include <functional>
#include <span>

namespace hg::procgen {

inline constexpr vec3 x_axis(1, 0, 0), y_axis(0, 1, 0), z_axis(0, 0, 1);

/// A box whose edges are cut off. Its top may be smaller than its base, and shifted.
struct Block {
    vec3 size{1};
    float bevel = 0;
    vec2 taper{1}; ///< The top's share of the base's size, along x and z.
    vec2 lean{0};  ///< The top's shift along x and z.
};

/// Draws into a mesh that it does not own. It is a value: each modifier returns a changed copy, so that
/// `pen.at(hip).colored(steel).box(...)` leaves `pen` as it was.
class Pen {
public:
    explicit Pen(content::Mesh& mesh) : Pen(std::span(&mesh, 1)) {}

    /// With a mesh for each material; it starts on the first.
    explicit Pen(std::span<content::Mesh> meshes) : meshes_(meshes), mesh_(meshes.data()) {}

    template <typename Material> Pen made_of(Material material) const {
        Pen pen = *this;
        pen.mesh_ = &meshes_[size_t(material)];
        return pen;
    }

    Pen at(vec3 offset) const;
    Pen turned(float angle, vec3 axis) const;
    Pen scaled(vec3 factors) const; ///< Negative factors mirror; faces still point outwards.
    Pen colored(vec3 linear) const;
    Pen textured(vec2 uv, vec2 u_per_yz = vec2(0)) const; ///< A spot of a palette; u may run along y and z.
    Pen wrapping(float repeat) const; ///< Tubes take a whole picture around, and one for each `repeat` of length.
    Pen on_joint(int joint) const;

    /// `shade` multiplies the pen's colour. Returns the vertex's index.
    uint32_t vertex(vec3 position, vec3 normal, vec3 shade = vec3(1)) const;
    void triangle(uint32_t a, uint32_t b, uint32_t c) const;
    void quad(uvec4 corners) const;

    /// A flat, convex face with counter-clockwise corners.
    void polygon(const std::vector<vec3>& corners, float shade = 1) const;

    /// Centred on the pen. Bevels are lighter and the base is darker, as wear and dirt make them.
    void box(const Block& block) const;

    /// Extrudes a convex outline of (x, z) along y, to both sides of the pen.
    void prism(const std::vector<vec2>& outline, float thickness, float bevel) const;

    /// Turns a profile of (radius, y), listed upwards, around y. It is smooth around, and creased along the profile.
    void lathe(const std::vector<vec2>& profile, int sides) const;

    /// A smooth, open tube through points whose w is its radius.
    void tube(const std::vector<vec4>& path, int sides) const;

private:
    void loft(const std::vector<std::vector<vec3>>& rings, const std::vector<float>& shades) const;
    void band(uint32_t lower, uint32_t upper, int sides) const;

    std::span<content::Mesh> meshes_;
    content::Mesh* mesh_;
    mat3 axes_{1};
    vec3 origin_{0};
    vec3 color_{1};
    vec2 uv_{0};
    vec2 u_per_yz_{0};
    float wrap_repeat_ = 0;
    uint8_t joint_ = 0;
};

/// Points on the unit sphere, and the triangles between them.
struct Polyhedron {
    std::vector<vec3> points;
    std::vector<uvec3> faces;
};

/// 8, 20, 80 or 320 faces for a `fineness` of 0 to 3.
const Polyhedron& unit_sphere(int fineness);

} // namespace hg::procgen
