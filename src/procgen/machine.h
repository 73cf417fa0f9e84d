// What all generated machines share: one material, a palette of finishes, and a way to add joints.
#pragma once

#include "procgen/pen.h"

#include <string>

namespace hg::procgen {

/// A pen in each finish, all at one place and on one joint.
struct Workshop {
    Pen pen;

    Pen armour() const; ///< Light grey paint.
    Pen frame() const;  ///< Mid grey.
    Pen steel() const;  ///< Nearly black.
    Pen team() const;
    Pen lamp() const;    ///< Glows cyan.
    Pen exhaust() const; ///< Glows amber.
    Pen tread() const;   ///< Scrolls as the unit travels.

    Workshop at(vec3 offset) const { return {pen.at(offset)}; }
    Workshop turned(float angle, vec3 axis) const { return {pen.turned(angle, axis)}; }

    /// Makes x point away from the centre line on the side whose sign is given.
    Workshop side(float sign) const { return {pen.scaled({sign, 1, 1})}; }

    /// For lathes and prisms: y becomes forward, or outward with x up.
    Workshop forward() const { return turned(pi / 2, {1, 0, 0}); }
    Workshop sideways() const { return {pen.turned(pi / 2, {0, 0, 1}).scaled({1, -1, 1})}; }
};

/// A jointed model under construction. Joint 0 is the body.
class Machine {
public:
    explicit Machine(std::string name);

    /// The pivot is in the model's space. Returns the joint's index.
    int add_joint(std::string name, int parent, vec3 pivot_m);

    /// Draws on a joint, with its pivot as the origin.
    Workshop on(int joint);

    void add_turret(int yaw_joint, int pitch_joint) { model_.turrets.push_back({yaw_joint, pitch_joint}); }

    /// Adds a loop. `pose(phase, joints)` changes the rest pose, for phases from 0 to 1.
    void add_clip(std::string name, float duration_s, const std::function<void(float, content::Transform*)>& pose);

    /// Darkens the lowest `dusty_m` with dust, and hands the model over.
    content::SharedModel finish(float dusty_m);

private:
    vec3 pivot(int joint) const { return -vec3(model_.joints[size_t(joint)].joint_from_mesh[3]); }

    content::Model model_;
};

} // namespace hg::procgen
