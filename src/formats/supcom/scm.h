// Supreme Commander's meshes (.scm) and animations (.sca), in their own units.
#pragma once

#include "core/files.h"
#include "formats/nodes/node_tree.h"

#include <map>

namespace hg::formats {

struct ScmMesh {
    std::vector<Node> bones;
    content::Mesh mesh; ///< Posed at rest. Each vertex follows the one bone in `joints.x`.
};

ScmMesh read_scm(ByteSpan bytes, const std::string& name);

/// Indices of bones, by lower-case name.
using BoneNames = std::map<std::string, int>;

/// Bones that are not among `bones` are left out. The animation has no name yet.
Animation read_sca(ByteSpan bytes, const std::string& name, const BoneNames& bones);

} // namespace hg::formats
