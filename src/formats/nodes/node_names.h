// What artists say through names: levels of detail, and the parts of a weapon.
#pragma once

#include "formats/nodes/node_tree.h"

#include <string_view>

namespace hg::formats {

inline constexpr size_t max_artist_levels = 16;

/// "Oak_LOD2" is level 2 of the group "oak", and "lod2" of the group "". Empty for a name without a level.
std::optional<Detail> detail_in_name(std::string_view name);

/// The level numbers at which a node is drawn: from `first` up to, but not including, `end`.
struct LevelRange {
    int first = 0;
    int end = std::numeric_limits<int>::max();
};

/// Each member of a group is drawn until the next takes over; other nodes are drawn whenever their parent is.
std::vector<LevelRange> level_ranges(const NodeTree& tree);

/// Each node named like a turret, with the first below it that is named like a barrel. The indices are of nodes.
std::vector<content::Turret> turrets_by_name(const std::vector<Node>& nodes);

/// Artists often leave the gun beside its turret instead of below it. If the tree has one turret, this moves the shape
/// of such a gun to a new node below it.
void mount_loose_barrel(NodeTree& tree);

} // namespace hg::formats
