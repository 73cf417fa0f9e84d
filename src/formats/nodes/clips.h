#pragma once

#include "formats/nodes/node_tree.h"

namespace hg::formats {

/// Samples the tree's animations evenly. `joint_of_node` gives a joint for every animated node.
std::vector<content::Clip> sample_clips(const NodeTree& tree, const std::vector<content::Joint>& joints,
                                        const std::vector<int>& joint_of_node);

/// A unit quaternion from x, y, z and w; no rotation if they are all zero.
quat unit_rotation(vec4 xyzw);

} // namespace hg::formats
