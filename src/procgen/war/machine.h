// What all generated machines share: a palette of finishes, and a way to add joints.
#pragma once

#include "procgen/war/armour.h"

#include <array>
#include <string>

namespace hg::procgen {

inline constexpr std::array<float, 2> both_sides{1, -1};
/// A pen in each of a faction's finishes, all at one place and on one joint.
struct Workshop {
    Pen pen;
    Faction faction;

    Pen armour() const;
    Pen frame() const;  ///< Darker than armour.
    Pen steel() const;  ///< Nearly black.
    Pen bright() const; ///< Paler than armour.
    Pen canvas() const; ///< Of what is strapped on.
    Pen team() const;
    Pen lamp() const;    ///< Glows in the faction's colour.
    Pen exhaust() const; ///< Glows amber.
    Pen marking() const; ///< White.

    Workshop in(Detail detail) const { return {pen.made_of(detail), faction}; }
    std::array<Workshop, detail_count> in_all_details() const { return {*this, in(Detail::Plain), in(Detail::Crude)}; }

    Workshop at(vec3 offset) const { return {pen.at(offset), faction}; }
    Workshop turned(float angle, vec3 axis) const { return {pen.turned(angle, axis), faction}; }
    Workshop scaled(vec3 factors) const { return {pen.scaled(factors), faction}; }

    /// Makes x point away from the centre line on the side whose sign is given.
    Workshop side(float sign) const { return scaled({sign, 1, 1}); }

    /// Turns +z to that direction, and keeps x level.
    Workshop towards(vec3 direction) const;

    /// For lathes, plates and fittings: y becomes forward, backward, or outward with x up.
    Workshop backward() const { return turned(-pi / 2, x_axis); }
    Workshop forward() const { return turned(pi / 2, x_axis); }
    Workshop sideways() const { return turned(pi / 2, z_axis).scaled({1, -1, 1}); }
};

/// The joints of a weapon that aims.
struct Weapon {
    int turret = 0;
    int gun = 0;
};

/// A jointed model under construction. Joint 0 is the body.
class Machine {
public:
    Machine(std::string name, Faction faction);

    /// The pivot is in the model's space. Returns the joint's index.
    int add_joint(std::string name, int parent, vec3 pivot_m);

    /// The first is the main weapon, and gets the joint `muzzle_joint`. All three points are in the model's space.
    Weapon add_weapon(int parent, vec3 ring_m, vec3 trunnion_m, vec3 muzzle_m);

    /// Draws on a joint, with its pivot as the origin.
    Workshop on(int joint);

    /// Adds a loop. `pose(phase, joints)` changes the rest pose, for phases from 0 to 1.
    void add_clip(std::string name, float duration_s, const std::function<void(float, content::Transform*)>& pose);

    /// Adds the pose of a wreck, of that width: its first turret and a track lie behind a torn hull.
    void add_wrecked_clip(float width_m);

    /// Bakes occlusion, covers the lowest `dusty_m` with dust, then enlarges the model, plates it and hands it over.
    content::SharedModel finish(float dusty_m, float scale = 1);

    /// Gives the full level the paler paint of aircraft and buildings.
    Machine& lighten();

    /// For a design whose sketches lack large parts. Cooking then makes its coarser levels.
    Machine& drop_sketches();

private:
    vec3 pivot(int joint) const { return -vec3(model_.joints[size_t(joint)].joint_from_mesh[3]); }

    content::Model model_;
    std::array<content::Mesh, detail_count> meshes_;
    Faction faction_;
};

} // namespace hg::procgen
