#include "formats/nodes/node_tree.h"

#include "content/mesh_repair.h"
#include "content/pose.h"
#include "core/error.h"
#include "core/text.h"
#include "formats/nodes/clips.h"
#include "formats/nodes/node_names.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace hg::formats {
namespace {

using content::Level, content::Mesh, content::Model, content::Transform, content::Vertex;

bool is_finite(const mat4& matrix) {
    const vec4 sum = matrix * vec4(1);
    return std::isfinite(sum.x + sum.y + sum.z + sum.w);
}

bool is_invertible(const mat4& matrix) {
    return is_finite(glm::inverse(matrix));
}

bool nearly_equal(const mat4& a, const mat4& b) {
    for (int i = 0; i < 4; ++i)
        if (glm::distance(a[i], b[i]) > 1e-4f * glm::length(a[i])) return false;
    return true;
}

std::string name_without_level(const Node& node) {
    const std::optional<Detail> detail = detail_in_name(node.name);
    return detail ? detail->group : lower_case(node.name);
}

/// How a node's shape enters the model.
struct Placement {
    mat4 baked{1};
    std::vector<uint8_t> joints; ///< One for each bone of the skin, or the one that a rigid shape follows.
};

class ModelBuilder {
public:
    explicit ModelBuilder(const NodeTree& tree)
        : tree_(tree), model_from_node_(rest_matrices(tree.nodes)), ranges_(level_ranges(tree)),
          joint_of_node_(tree.nodes.size(), -1), anchor_of_node_(tree.nodes.size(), -1),
          anchor_from_node_(tree.nodes.size()) {}

    Model build() {
        const std::set<int> levels = checked_levels();
        std::vector<content::Turret> turrets = tree_.turrets ? *tree_.turrets : turrets_by_name(tree_.nodes);
        std::erase_if(turrets, [&](const content::Turret& turret) { return ranges_[turret.yaw_joint].first > 0; });
        add_joints(moving_nodes(turrets));
        for (const auto& [yaw, pitch] : turrets)
            model_.turrets.push_back({joint_of_node_[yaw], pitch < 0 ? -1 : joint_of_node_[pitch]});
        anchor_coarse_twins();

        for (const int level : levels) add_level(level);
        if (model_.levels.empty()) fail("{}: it has no triangles", tree_.file);
        model_.clips = sample_clips(tree_, model_.joints, joint_of_node_);
        return std::move(model_);
    }

private:
    std::set<int> checked_levels() const {
        std::set<int> levels = {0};
        for (const LevelRange& range : ranges_) levels.insert(range.first);
        if (levels.size() > max_artist_levels)
            fail("{}: it has more than {} levels of detail", tree_.file, max_artist_levels);
        GeometryBudget budget(tree_.file);
        for (const int level : levels)
            for (size_t node = 0; node < tree_.nodes.size(); ++node)
                if (is_drawn(node, level))
                    for (const Mesh& mesh : tree_.shapes[tree_.nodes[node].shape].meshes)
                        budget.spend(mesh.vertices.size(), mesh.indices.size() / 3);
        return levels;
    }

    bool is_drawn(size_t node, int level) const {
        return tree_.nodes[node].shape >= 0 && ranges_[node].first <= level && level < ranges_[node].end;
    }

    /// The nodes that move, and those above them that have a transform to pass on.
    std::vector<bool> moving_nodes(const std::vector<content::Turret>& turrets) const {
        std::vector<bool> moves(tree_.nodes.size());
        for (const Skin& skin : tree_.skins)
            for (const Bone& bone : skin) moves[bone.node] = true;
        for (const Animation& animation : tree_.animations)
            for (const Channel& channel : animation.channels) moves[channel.node] = true;
        for (const auto& [yaw, pitch] : turrets) {
            moves[yaw] = true;
            if (pitch >= 0) moves[pitch] = true;
        }
        std::vector<bool> holds_joint(moves.size());
        for (size_t i = moves.size(); i-- > 0;) {
            const Node& node = tree_.nodes[i];
            if (node.is_joint || (holds_joint[i] && to_matrix(node.rest) != mat4(1))) moves[i] = true;
            if (node.parent >= 0 && (moves[i] || holds_joint[i])) holds_joint[node.parent] = true;
        }
        return moves;
    }

    int add_joint(content::Joint joint) {
        if (model_.joints.size() == content::max_joints)
            fail("{}: it needs more than {} joints", tree_.file, content::max_joints);
        model_.joints.push_back(std::move(joint));
        is_bound_.push_back(false);
        return int(model_.joints.size()) - 1;
    }

    void add_joints(const std::vector<bool>& moves) {
        for (int i = 0; i < int(moves.size()); ++i) {
            const Node& node = tree_.nodes[i];
            const int above = node.parent < 0 ? -1 : anchor_of_node_[node.parent];
            if (moves[i])
                joint_of_node_[i] = add_joint(
                    {node.name, above < 0 ? -1 : joint_of_node_[above], node.rest, glm::inverse(rest_frame(i))});
            anchor_of_node_[i] = moves[i] ? i : above;
            const mat4 anchor_from_parent = node.parent < 0 ? mat4(1) : anchor_from_node_[node.parent];
            anchor_from_node_[i] = moves[i] ? mat4(1) : anchor_from_parent * to_matrix(node.rest);
        }
    }

    /// A coarser level's copy of a moving part follows the joint of the original.
    void anchor_coarse_twins() {
        std::map<std::string, int> originals;
        for (int i = 0; i < int(tree_.nodes.size()); ++i)
            if (joint_of_node_[i] >= 0 && ranges_[i].first == 0 && is_invertible(model_from_node_[i]))
                originals.emplace(name_without_level(tree_.nodes[i]), i);
        originals.erase("");
        for (size_t i = 0; i < tree_.nodes.size(); ++i) {
            const Node& node = tree_.nodes[i];
            if (ranges_[i].first == 0 || joint_of_node_[i] >= 0) continue;
            const auto twin = originals.find(name_without_level(node));
            if (twin != originals.end()) {
                anchor_of_node_[i] = twin->second;
                anchor_from_node_[i] = glm::inverse(model_from_node_[twin->second]) * model_from_node_[i];
            } else if (node.parent >= 0) {
                anchor_of_node_[i] = anchor_of_node_[node.parent];
                anchor_from_node_[i] = anchor_from_node_[node.parent] * to_matrix(node.rest);
            }
        }
    }

    /// Vertices are stored as they lie at rest, unless their joint is scaled to nothing there.
    mat4 rest_frame(int node) const {
        return node >= 0 && is_invertible(model_from_node_[node]) ? model_from_node_[node] : mat4(1);
    }

    /// A joint that moves with the node, or stands still for −1, and has this matrix. Skins that disagree about a
    /// node's matrix get a child joint each.
    uint8_t bind(int node, const mat4& joint_from_mesh) {
        if (node < 0 && still_joint_ < 0) still_joint_ = add_joint({.name = "static"});
        const int own = node < 0 ? still_joint_ : joint_of_node_[node];
        if (!is_bound_[own]) model_.joints[own].joint_from_mesh = joint_from_mesh;
        is_bound_[own] = true;
        std::vector<int>& variants = variants_of_joint_.try_emplace(own, 1, own).first->second;
        for (const int joint : variants)
            if (nearly_equal(model_.joints[joint].joint_from_mesh, joint_from_mesh)) return uint8_t(joint);
        variants.push_back(add_joint({model_.joints[own].name + ".skin", own, {}, joint_from_mesh}));
        return uint8_t(variants.back());
    }

    Placement place(size_t node) {
        if (model_.joints.empty()) return {model_from_node_[node], {0}};
        if (tree_.nodes[node].skin < 0) {
            const int anchor = anchor_of_node_[node];
            return {rest_frame(anchor) * anchor_from_node_[node], {bind(anchor, glm::inverse(rest_frame(anchor)))}};
        }
        // Baking the first bone's rest pose stands the mesh upright and undoes quantisation; the bones make up for it.
        const Skin& skin = tree_.skins[tree_.nodes[node].skin];
        Placement placement{model_from_node_[skin[0].node] * skin[0].node_from_mesh};
        if (!is_invertible(placement.baked)) placement.baked = mat4(1);
        const mat4 unbaked = glm::inverse(placement.baked);
        for (const Bone& bone : skin) {
            if (!is_finite(bone.node_from_mesh)) fail("{}: a skin holds a number that is not finite", tree_.file);
            placement.joints.push_back(bind(bone.node, bone.node_from_mesh * unbaked));
        }
        return placement;
    }

    Mesh placed_mesh(Mesh mesh, const Placement& placement, bool skinned) const {
        content::transform_mesh(mesh, placement.baked);
        content::repair_mesh(mesh);
        for (Vertex& vertex : mesh.vertices) {
            if (!skinned) content::set_weights(vertex, {});
            for (int i = 0; i < 4; ++i) {
                if (vertex.joints[i] >= placement.joints.size())
                    fail("{}: a vertex names joint {} of a skin with {}", tree_.file, vertex.joints[i],
                         placement.joints.size());
                vertex.joints[i] = placement.joints[vertex.joints[i]];
            }
        }
        return mesh;
    }

    /// Numbers the materials in their order of use, so that unused ones are left behind.
    uint32_t kept_material(uint32_t material) {
        const auto [kept, is_new] = kept_materials_.try_emplace(material, uint32_t(model_.materials.size()));
        if (is_new) model_.materials.push_back(tree_.materials[material]);
        return kept->second;
    }

    void add_level(int number) {
        Level level;
        std::map<uint32_t, Mesh> merged;
        bool errors_known = true;
        for (size_t node = 0; node < tree_.nodes.size(); ++node) {
            if (!is_drawn(node, number)) continue;
            const Shape& shape = tree_.shapes[tree_.nodes[node].shape];
            const Placement placement = place(node);
            for (const Mesh& source : shape.meshes) {
                const Mesh mesh = placed_mesh(source, placement, tree_.nodes[node].skin >= 0);
                if (mesh.indices.empty()) continue;
                Mesh& target = merged[kept_material(mesh.material)];
                for (const uint32_t index : mesh.indices) target.indices.push_back(index + target.vertices.size());
                target.vertices.insert(target.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
            }
            if (shape.error) level.error = std::max(level.error.value_or(0), *shape.error);
            errors_known &= shape.error || ranges_[node].first == 0;
        }
        if (!errors_known) level.error.reset();
        for (auto& [material, mesh] : merged) {
            mesh.material = material;
            level.meshes.push_back(std::move(mesh));
        }
        if (!level.meshes.empty()) model_.levels.push_back(std::move(level));
    }

    const NodeTree& tree_;
    std::vector<mat4> model_from_node_;
    std::vector<LevelRange> ranges_;
    std::vector<int> joint_of_node_;
    std::vector<int> anchor_of_node_; ///< The nearest node, from itself upwards, that is a joint.
    std::vector<mat4> anchor_from_node_;
    std::vector<bool> is_bound_; ///< For each joint: some mesh relies on its `joint_from_mesh`.
    std::map<int, std::vector<int>> variants_of_joint_;
    int still_joint_ = -1;
    std::map<uint32_t, uint32_t> kept_materials_;
    Model model_;
};

void convert_to_metres(Model& model, const NodeTree& tree) {
    const float scale = tree.metres_per_unit;
    const auto convert = [&](Transform& transform) {
        transform.translation *= scale;
        if (!is_finite(to_matrix(transform))) fail("{}: a pose holds a number that is not finite", tree.file);
    };
    for (Level& level : model.levels)
        for (Mesh& mesh : level.meshes)
            for (Vertex& vertex : mesh.vertices) {
                vertex.position *= scale;
                if (!std::isfinite(glm::length(vertex.position))) fail("{}: a vertex lies too far out", tree.file);
            }
    for (content::Joint& joint : model.joints) {
        convert(joint.rest);
        joint.joint_from_mesh[3] *= vec4(vec3(scale), 1);
    }
    for (content::Clip& clip : model.clips) std::ranges::for_each(clip.poses.values, convert);
}

} // namespace

Model build_model(NodeTree tree) {
    if (!tree.turrets) mount_loose_barrel(tree);
    Model model = ModelBuilder(tree).build();
    convert_to_metres(model, tree);
    return model;
}

std::vector<mat4> rest_matrices(const std::vector<Node>& nodes) {
    std::vector<mat4> matrices;
    matrices.reserve(nodes.size());
    for (const Node& node : nodes)
        matrices.push_back((node.parent < 0 ? mat4(1) : matrices[node.parent]) * to_matrix(node.rest));
    return matrices;
}

Transform decompose(const mat4& matrix) {
    mat3 axes(matrix);
    vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::determinant(axes) < 0) scale.x = -scale.x;
    for (int i = 0; i < 3; ++i)
        if (scale[i] != 0) axes[i] /= scale[i];
    for (int i = 0; i < 3; ++i)
        if (scale[i] == 0) axes[i] = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
    return {vec3(matrix[3]), glm::normalize(glm::quat_cast(axes)), scale};
}

void GeometryBudget::spend(size_t vertices, size_t triangles) {
    vertices_ += vertices;
    triangles_ += triangles;
    if (vertices_ > max_model_vertices) fail("{}: it has more than {} vertices", file_, max_model_vertices);
    if (triangles_ > max_model_triangles) fail("{}: it has more than {} triangles", file_, max_model_triangles);
}

} // namespace hg::formats
