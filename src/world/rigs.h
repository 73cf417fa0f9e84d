#pragma once

#include "content/model.h"
#include "world/device_array.h"
#include "world/tables.layout.h"

namespace hg::world {

glsl::JointPose pack_pose(const content::Transform& transform);

/// A model's joints as they are posed. `mesh_from_cube` matters only to vertices.
std::vector<glsl::Joint> describe_joints(const content::Model& model, const mat4& mesh_from_cube = mat4(1));

/// Every model's joints and clips, from which the device blends and aims poses.
class Rigs {
public:
    struct Start {
        uint32_t joint = 0;
        uint32_t clip = 0;
    };

    Rigs() { frames_.grow(1); } // In step with the skin matrices, whose first means none.

    Start add(const content::Model& model, const mat4& mesh_from_cube);
    void upload(gpu::Device& device, glsl::Tables& tables);

private:
    DeviceArray<glsl::Joint> joints_;
    DeviceArray<glsl::Clip> clips_;
    DeviceArray<glsl::JointPose> frames_;
};

} // namespace hg::world
