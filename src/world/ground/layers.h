#pragma once

#include "content/map.h"
#include "world/change_log.h"
#include "world/device_array.h"
#include "world/textures.h"

#include <utility>

namespace hg::world {

/// What the ground is painted with: its layers, their weights and the map-wide pictures.
class Layers {
public:
    /// The material map spans the map with this many cells a side at level 0, and half as many at each next one.
    static constexpr int material_cells = 256;
    static constexpr int material_levels = 9;

    struct Layer {
        content::Layer source;
        uint32_t albedo = 0;
        uint32_t normal = 0;
        gpu::Image weights; ///< Empty if the layer covers everything. Its mips are the renderer's to make.
    };

    struct MapWide {
        uint32_t picture = 0;
        uint32_t tint = 0;
        uint32_t specular = 0;
        uint32_t emission = 0;
        gpu::Image grit; ///< As a layer's weights.
    };

    Layers(gpu::Device& device, Textures& textures, const content::Map& map);

    /// Brings the layer to the top by `strength(position)`, from 0 to 1, within the region's x and z.
    void paint(size_t layer, const Box& region_m, const std::function<float(dvec2)>& strength);
    void set_weights(size_t layer, ivec2 corner, ivec2 size, std::span<const uint8_t> weights);
    void check_layer(size_t layer) const; ///< Throws if there is none such.

    /// The images whose first level has changed since the last call.
    std::vector<const gpu::Image*> take_stale_mips() { return std::exchange(stale_mips_, {}); }

    /// A word for each cell of that level, with a bit for each layer that can be seen in it or within half a cell.
    gpu::Address material_map(int level);

    const std::vector<Layer>& layers() const { return layers_; }
    const MapWide& map_wide() const { return map_wide_; }
    bool half_range_weights() const { return half_range_weights_; }
    float finest_texel_m() const { return finest_texel_m_; }
    const ChangeLog& changes() const { return changes_; }

private:
    void upload_weights(const content::Grid<uint8_t>& weights, gpu::Image& image);
    void note_painted(const Box& region_m, double margin_m);
    uint32_t visible_layers(ivec2 cell) const;
    void update_material_map(ivec2 low, ivec2 high);

    gpu::Device& device_;
    dvec2 size_m_;
    ivec2 cells_;
    bool half_range_weights_;
    std::vector<Layer> layers_;
    MapWide map_wide_;
    float finest_texel_m_;
    std::array<DeviceArray<uint32_t>, material_levels> material_map_;
    std::vector<const gpu::Image*> stale_mips_;
    ChangeLog changes_;
};

} // namespace hg::world
