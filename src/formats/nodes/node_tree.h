// What model files have in common. Each reader fills a NodeTree, and `build_model` turns it into a Model.
#pragma once

#include "content/model.h"

#include <optional>
#include <string>
#include <vector>

namespace hg::formats {

/// For a whole model: all levels, and a mesh as often as it is used.
inline constexpr size_t max_model_vertices = 10'000'000;
inline constexpr size_t max_model_triangles = 10'000'000;
inline constexpr size_t max_model_poses = 10'000'000; ///< Joints times frames, over all clips.

/// A place among meshes that stand in for each other at different distances.
struct Detail {
    std::string group;
    int level = 0;
};

struct Node {
    std::string name;
    int parent = -1; ///< Parents come first.
    content::Transform rest;
    int shape = -1;
    int skin = -1;                ///< With a skin, the shape follows the skin's nodes and not this one.
    bool is_joint = false;        ///< Makes it a joint even if no skin or animation names it.
    std::optional<Detail> detail; ///< If absent, it is read from the node's name or its shape's.
};

struct Shape {
    std::string name;
    std::vector<content::Mesh> meshes; ///< Indices and materials are in range; `Vertex::joints` index a skin.
    std::optional<float> error;        ///< As a level of detail.
};

struct Bone {
    int node = 0;
    mat4 node_from_mesh{1};
};

using Skin = std::vector<Bone>;

struct Channel {
    enum class Target : uint8_t { Translation, Rotation, Scale };
    enum class Curve : uint8_t { Step, Linear, Cubic };

    int node = 0;
    Target target = Target::Translation;
    Curve curve = Curve::Linear;
    std::vector<float> times_s; ///< Not empty.
    std::vector<vec4> values;   ///< Rotations are x, y, z, w. A cubic key is three: slope in, value, slope out.
};

struct Animation {
    std::string name;
    std::vector<Channel> channels;
};

struct NodeTree {
    std::string file; ///< For messages.
    std::vector<Node> nodes;
    std::vector<Shape> shapes;
    std::vector<Skin> skins;
    std::vector<Animation> animations;
    std::vector<content::Material> materials;
    std::optional<std::vector<content::Turret>> turrets; ///< Indices of nodes. If absent, they are found by name.
    float metres_per_unit = 1;
};

/// Bakes nodes that never move into the vertices, keeps the rest as joints, merges meshes by material, and finds
/// levels and turrets by name. `info` is left to the caller.
content::Model build_model(NodeTree tree);

/// The model-from-node matrices at rest.
std::vector<mat4> rest_matrices(const std::vector<Node>& nodes);

/// Shear is lost.
content::Transform decompose(const mat4& matrix);

/// Counts geometry before it is made, and fails past the limits.
class GeometryBudget {
public:
    explicit GeometryBudget(std::string file) : file_(std::move(file)) {}
    void spend(size_t vertices, size_t triangles);

private:
    std::string file_;
    size_t vertices_ = 0;
    size_t triangles_ = 0;
};

} // namespace hg::formats
