#pragma once

#include <highground/model.hpp>

namespace hg {

inline constexpr int max_teams = 32;

/// Where a unit's turrets point, relative to their rest.
struct Aim {
    float yaw = 0;   ///< About the model's up axis, turning its +z towards its +x.
    float pitch = 0; ///< Upwards.
};

/// What a unit plays. The device works out each frame's pose from the shot's time, so a clip is sent once. Sending
/// the same values again changes nothing.
struct ClipPlay {
    int clip = -1;      ///< An index into Model::clips, or −1 for the rest pose.
    double start_s = 0; ///< Until then the unit goes on with its previous clip.
    float speed = 1;    ///< Negative plays backwards.
    float offset_s = 0; ///< How far into the clip it starts.
    float fade_s = 0;   ///< How long it takes to replace the previous clip.
};

/// The state of some units at one tick of the game, read from the game's own arrays. Whatever column is absent, and
/// whichever unit is not listed, stays as it was.
struct UnitStates {
    size_t count = 0;
    Column<UnitId> ids;

    Column<Position> positions;
    Column<Vec3> float_positions; ///< In place of `positions`.
    Column<Rotation> rotations;
    Column<float> yaws; ///< In place of `rotations`.
    Column<uint8_t> teams;
    Column<bool> teleported; ///< Shows the new place at once. A unit's first tick always does.

    Column<Aim> aims; ///< Turns every turret that does not stand on another.
    Column<ClipPlay> clips;
    Column<float> tread_speeds;   ///< In repeats of the treads' picture each second.
    Column<float> build_progress; ///< From 0 to 1. What is not yet built shows as a glowing lattice.
    Column<float> damage;         ///< From 0 to 1.
    Column<bool> wrecked;
};

/// A pose for one joint of one unit, in place of what its clips give. Aiming still applies. A pose that takes parts
/// further out than any clip or aim does may lose them at the picture's edge.
struct JointSetting {
    UnitId unit;
    int joint = 0;
    std::optional<JointPose> pose; ///< Absent gives the joint back to the clips.
};

/// A rider sits at the origin of its carrier's joint and turns as that has turned from rest. Meanwhile the positions
/// and rotations of its own ticks are ignored.
struct Attachment {
    UnitId rider;
    UnitId carrier; ///< The default sets the rider down where it is, as does removing its carrier.
    int joint = 0;
};

} // namespace hg
