#pragma once

#include "formats/gltf/material.h"
#include "formats/nodes/node_tree.h"

namespace hg::formats::gltf {

/// The triangles of a primitive and the vertices that they use. Points and lines give an empty mesh.
content::Mesh read_primitive(Document& document, const Json& primitive, const Json& morph_weights,
                             const UvMapping& mapping, GeometryBudget& budget);

} // namespace hg::formats::gltf
