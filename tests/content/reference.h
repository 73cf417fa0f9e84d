// Test models, and slow double-precision answers that share no code with cooking.
#pragma once

#include "content/cooked_model.h"

#include <array>
#include <span>

namespace hg::test {

/// Flat-shaded, with one uv.
void add_box(content::Mesh& mesh, vec3 low, vec3 high, vec2 uv = vec2(0), uint8_t joint = 0);

/// Smooth and of radius 1, with 4 · rings · (rings − 1) triangles.
content::Model make_ball(int rings);

/// Hundreds of boxes on a hull, a turret and a barrel, in colours from a palette; the turret has the team's. The
/// mesh lies far from its rest pose, and one clip drives the tank away as its turret turns.
content::Model make_tank();

/// A solid trunk under a crown of cut-out cards.
content::Model make_tree(int card_count);

struct Face {
    std::array<dvec3, 3> points;
    std::array<content::Vertex, 3> vertices;
    const content::Material* material;
};

glm::dmat4 model_from_mesh(const content::Model& model, std::span<const content::Transform> pose, int joint);
std::vector<content::Transform> resting(const content::Model& model);

std::vector<Face> faces_of(const content::Model& model, const content::CookedModel& cooked, size_t level,
                           std::span<const content::Transform> pose);

/// What parallel rays find, averaged over headings.
struct Sight {
    double area = 0;
    dvec3 albedo{0};
    double team = 0;
    std::vector<dvec3> points;
};

Sight look_from(std::span<const Face> faces, double elevation);
double distance_to(std::span<const Face> faces, dvec3 point);
double decode_srgb(double byte);

} // namespace hg::test
