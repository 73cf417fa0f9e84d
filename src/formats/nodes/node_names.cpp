#include "formats/nodes/node_names.h"

#include "content/pose.h"
#include "core/text.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <utility>

namespace hg::formats {
namespace {

enum class Part : uint8_t { Other, Turret, Barrel };

/// The last telling word decides: "gun_turret" is a turret, "turret_gun" a barrel and "turret_muzzle" neither.
Part part_in_name(std::string_view name) {
    static constexpr std::pair<std::string_view, Part> words[] = {
        {"turret", Part::Turret}, {"barrel", Part::Barrel}, {"sleeve", Part::Barrel}, {"gun", Part::Barrel},
        {"cannon", Part::Barrel}, {"muzzle", Part::Other},  {"flare", Part::Other},   {"_end", Part::Other}};
    const std::string lower = lower_case(name);
    for (size_t at = lower.size(); at-- > 0;)
        for (const auto& [word, part] : words)
            if (std::string_view(lower).substr(at).starts_with(word)) return part;
    return Part::Other;
}

std::optional<Detail> stated_detail(const NodeTree& tree, const Node& node) {
    if (node.detail) return node.detail;
    if (std::optional<Detail> detail = detail_in_name(node.name)) return detail;
    return node.shape < 0 ? std::nullopt : detail_in_name(tree.shapes[node.shape].name);
}

} // namespace

std::optional<Detail> detail_in_name(std::string_view name) {
    constexpr std::string_view separators = "_-. ";
    const std::string lower = lower_case(name);
    const size_t word = lower.rfind("lod");
    if (word == std::string::npos) return {};
    if (word > 0 && separators.find(lower[word - 1]) == std::string_view::npos) return {};

    const char* digits = lower.c_str() + word + 3;
    if (*digits == '_') ++digits;
    uint8_t level = 0;
    const char* end = lower.data() + lower.size();
    const auto [rest, error] = std::from_chars(digits, end, level);
    if (error != std::errc()) return {};
    return Detail{lower.substr(0, word > 0 ? word - 1 : 0) + std::string(rest, end), level};
}

std::vector<LevelRange> level_ranges(const NodeTree& tree) {
    std::vector<std::optional<Detail>> details;
    std::map<std::string, std::set<int>> groups;
    for (const Node& node : tree.nodes)
        if (const auto& detail = details.emplace_back(stated_detail(tree, node)))
            groups[detail->group].insert(detail->level);

    // A plain "Oak" beside "Oak_LOD1" is level 0, unless the file has an "Oak_LOD0".
    std::set<std::string> lacking_first;
    for (const auto& [group, levels] : groups)
        if (!group.empty() && !levels.contains(0)) lacking_first.insert(group);
    for (size_t i = 0; i < details.size(); ++i) {
        const std::string group = lower_case(tree.nodes[i].name);
        if (details[i] || !lacking_first.contains(group)) continue;
        details[i] = Detail{group, 0};
        groups[group].insert(0);
    }

    std::vector<LevelRange> ranges(details.size());
    for (size_t i = 0; i < details.size(); ++i) {
        if (!details[i]) {
            if (tree.nodes[i].parent >= 0) ranges[i] = ranges[tree.nodes[i].parent];
            continue;
        }
        const std::set<int>& levels = groups[details[i]->group];
        if (details[i]->level > *levels.begin()) ranges[i].first = details[i]->level;
        if (const auto next = levels.upper_bound(details[i]->level); next != levels.end()) ranges[i].end = *next;
    }
    return ranges;
}

std::vector<content::Turret> turrets_by_name(const std::vector<Node>& nodes) {
    std::vector<content::Turret> turrets;
    std::vector<int> turret_above(nodes.size(), -1);
    for (int i = 0; i < int(nodes.size()); ++i) {
        int& turret = turret_above[i];
        if (nodes[i].parent >= 0) turret = turret_above[nodes[i].parent];
        const Part part = part_in_name(nodes[i].name);
        if (part == Part::Turret) {
            turret = int(turrets.size());
            turrets.push_back({.yaw_joint = i});
        } else if (part == Part::Barrel && turret >= 0 && turrets[turret].pitch_joint < 0) {
            turrets[turret].pitch_joint = i;
        }
    }
    return turrets;
}

void mount_loose_barrel(NodeTree& tree) {
    const std::vector<content::Turret> turrets = turrets_by_name(tree.nodes);
    if (turrets.size() != 1 || turrets[0].pitch_joint >= 0) return;
    const Node turret = tree.nodes[turrets[0].yaw_joint];
    const auto gun = std::ranges::find_if(tree.nodes, [&](const Node& node) {
        return node.parent == turret.parent && node.shape >= 0 && part_in_name(node.name) == Part::Barrel;
    });
    if (gun == tree.nodes.end() || gun->skin >= 0 || gun->is_joint || gun->detail) return;
    const auto index = int(gun - tree.nodes.begin());
    if (std::ranges::count(tree.nodes, index, &Node::parent) > 0) return;
    for (const Animation& animation : tree.animations)
        if (std::ranges::count(animation.channels, index, &Channel::node) > 0) return;

    // Only an even scale can be divided out without shear.
    const vec3 scale = turret.rest.scale;
    if (!(glm::distance(scale, vec3(scale.x)) < 1e-4f * scale.x)) return;
    const mat4 turret_from_gun = glm::inverse(to_matrix(turret.rest)) * to_matrix(gun->rest);
    Node mounted{gun->name, turrets[0].yaw_joint, decompose(turret_from_gun), std::exchange(gun->shape, -1)};
    tree.nodes.push_back(std::move(mounted));
}

} // namespace hg::formats
