#pragma once

#include "gpu/device.h"
#include "world/change_log.h"
#include "world/ground/height_tree.h"

namespace hg::world {

/// The shape of the ground, on the CPU and on the device.
class Heights {
public:
    Heights(gpu::Device& device, content::Heightfield field);

    /// Replaces each sample within the region's x and z by `change(position, height)`.
    void edit(const Box& region_m, const std::function<float(dvec2, float)>& change);

    /// The ground that an edit of the region can move: the surface is drawn through its neighbours too.
    Box reach_of(const Box& region_m) const;

    Box bounds() const;
    float highest_edge_m() const { return highest_edge_m_; } ///< Of a few hundred samples around the map.
    const content::Heightfield& field() const { return field_; }
    const HeightTree& tree() const { return tree_; }
    const gpu::Image& image() const { return image_; }
    const ChangeLog& changes() const { return changes_; }

private:
    gpu::Device& device_;
    content::Heightfield field_;
    HeightTree tree_;
    float highest_edge_m_;
    gpu::Image image_;
    ChangeLog changes_;
};

} // namespace hg::world
