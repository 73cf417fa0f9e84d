#pragma once

#include "render/common/viewpoint.h"
#include "world/world.h"

namespace hg::render {

/// The part of a view that holds the ground and what stands on it. Shadow cameras and clusters of lamps are fitted to
/// it.
class SeenGround {
public:
    /// Nothing counts that is further along the camera's axis than `reach_m`.
    SeenGround(const world::World& world, const Viewpoint& viewpoint, double reach_m);

    /// Points whose hull holds what a part of the picture shows between two distances; none if that is only air.
    std::vector<dvec3> hull(Rect part, dvec2 distances_m) const;

    bool empty() const { return distances_m_.x > distances_m_.y; }
    dvec2 distances_m() const { return distances_m_; } ///< The least and the greatest.
    double headroom_m() const { return headroom_m_; }  ///< Kept above the ground, for props and units.

private:
    const world::World& world_;
    const Viewpoint& viewpoint_;
    double headroom_m_;
    dvec2 distances_m_{infinity, 0};
};

/// Of the eye above the ground or the sea.
double altitude_m(const world::World& world, const Viewpoint& viewpoint);

/// Further away than this, objects are too small for their shadows to matter.
double reach_of_detail_m(const world::World& world, const Viewpoint& viewpoint);

std::vector<dvec3> corners_of(const Box& box);
Box box_around(const std::vector<dvec3>& points);

} // namespace hg::render
