// Brings meshes from files, and from a game's arrays, up to the promises of model.h.
#pragma once

#include "content/model.h"

#include <span>

namespace hg::content {

/// Gives normals unit length, rebuilds those that are zero or not finite from the faces around them, zeroes uvs that
/// are not finite, and drops triangles with a corner that is not finite. Indices must be in range.
void repair_mesh(Mesh& mesh);

/// Gives each triangle its face's normal. Only vertices that are then equal stay shared.
void make_faceted(Mesh& mesh);

/// Moves positions and normals, and keeps front faces in front under a mirroring matrix. Normals lose their length.
void transform_mesh(Mesh& mesh, const mat4& matrix);

struct Influence {
    uint8_t joint = 0;
    float weight = 0;
};

/// Keeps the four strongest influences, which it sorts in place. Without a positive one, the first joint takes all.
void set_weights(Vertex& vertex, std::span<Influence> influences);

} // namespace hg::content
