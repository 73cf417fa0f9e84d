#pragma once

#include "world/replica.h"
#include "world/rigs.h"

#include <highground/units.hpp>

namespace hg::world {

/// A scene's time, as shaders take it.
int64_t to_fixed_time(double time_s);

/// What moves the parts of units between ticks: clips, treads, poses set by the game, and carriers. A scene that uses
/// none of it holds nothing here.
class UnitMotions {
public:
    explicit UnitMotions(gpu::Device& device);

    /// Throws unless `play` suits the model.
    static void check(const ClipPlay& play, const content::Model& model);

    void play(uint32_t slot, const ClipPlay& play, const content::Model& model);

    /// The treads do not jump at `time_s`.
    void set_tread_speed(uint32_t slot, float repeats_per_s, double time_s);
    void set_pose(uint32_t slot, uint32_t joint, const std::optional<content::Transform>& pose);
    void set_carrier(uint32_t slot, uint32_t carrier, uint32_t joint) { edit(slot).carrier = carrier | joint << 24; }
    void clear(uint32_t slot);

    /// Its slot and joint.
    std::pair<uint32_t, int> carrier(uint32_t slot) const;

    /// Relative to their parents, before aiming.
    std::vector<content::Transform> pose(uint32_t slot, const content::Model& model, double time_s) const;

    void stage();
    void upload(glsl::Tables& tables);

private:
    const glsl::UnitMotion& at(uint32_t slot);
    glsl::UnitMotion& edit(uint32_t slot);
    glsl::JointPose& edit_pose(uint32_t index);

    std::vector<glsl::UnitMotion> motions_;
    std::vector<glsl::JointPose> poses_{1}; ///< Zero ends a list.
    std::vector<uint32_t> free_poses_;
    Replica motions_replica_;
    Replica poses_replica_;
};

} // namespace hg::world
