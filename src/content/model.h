// A model as importers and generators make it. It faces +z, with y up and counter-clockwise front faces.
#pragma once

#include "content/material.h"

#include <highground/file_info.hpp>

#include <optional>
#include <string>
#include <vector>

namespace hg::content {

inline constexpr size_t max_joints = 256;

struct Vertex {
    vec3 position{0};
    vec3 normal{0, 1, 0};         ///< Unit length.
    vec2 uv{0};                   ///< v = 0 is row 0 of the pictures.
    u8vec4 color{255};            ///< sRGB; multiplies the albedo and its alpha.
    u8vec4 joints{0};             ///< Ignored in a model without joints.
    u8vec4 weights{255, 0, 0, 0}; ///< Largest first; they sum to 255.
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices; ///< Three for each triangle.
    uint32_t material = 0;
};

/// One level of detail of the whole model.
struct Level {
    std::vector<Mesh> meshes;
    std::optional<float> error; ///< Its distance from the first level; measured by cooking if absent.
};

/// Scale, then rotation, then translation; relative to the parent joint.
struct Transform {
    vec3 translation{0};
    quat rotation{1, 0, 0, 0};
    vec3 scale{1};
};

/// A posed vertex is the weighted sum of `model_from_joint · joint_from_mesh · position`, also at rest.
struct Joint {
    std::string name;
    int parent = -1; ///< Parents come first.
    Transform rest;
    mat4 joint_from_mesh{1};
};

/// An animation, sampled at even steps from 0 to `duration_s`, both included.
struct Clip {
    std::string name;
    float duration_s = 0;
    bool loops = true;
    Grid<Transform> poses; ///< A column for each joint and a row for each frame, about 30 a second.
};

/// The joints that turn to aim one weapon; −1 where there is none.
struct Turret {
    int yaw_joint = -1;
    int pitch_joint = -1;
};

struct Model {
    std::vector<Level> levels; ///< The full model, then the artist's coarser ones, if any.
    std::vector<Material> materials;
    std::vector<Joint> joints; ///< Empty for a model without moving parts; at most `max_joints`.
    std::vector<Clip> clips;
    std::vector<Turret> turrets;
    FileInfo info;
};

using SharedModel = std::shared_ptr<const Model>;

} // namespace hg::content
