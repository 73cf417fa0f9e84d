#pragma once

#include "world/device_array.h"
#include "world/fog/edit_queue.h"

#include <highground/fog.hpp>
#include <highground/units.hpp>

namespace hg::world {

/// What each team knows. The device works it out; the CPU's copy is that of the latest frame that has finished.
///
/// Each team has two planes, one after the other: its visible cells, and its explored ones.
class Fog {
public:
    /// The unit tables as one team knows them.
    struct Knowledge {
        gpu::Buffer units;
        gpu::Buffer chunks;
        uint32_t unit_count = 0;
    };

    Fog(gpu::Device& device, dvec2 map_size_m, const FogDesc& desc);

    const FogDesc& desc() const { return desc_; }
    const FogGrid& grid() const { return grid_; }
    size_t first_word(int team) const { return 2 * size_t(team) * grid_.plane_words(); }

    /// A bit for each team whose sight the team has, its own included.
    uint32_t allies(int team) const { return allies_[size_t(team)] | 1u << team; }
    void set_allies(int team, uint32_t teams) { allies_[size_t(team)] = teams; }

    void set_given(int team, std::span<const Sight> cells);
    gpu::Address upload_given(gpu::Device& device) { return given_.upload(device); }

    const gpu::Buffer& planes() const { return planes_; }
    Knowledge& knowledge(int team) { return knowledge_[size_t(team)]; }

    /// Takes the planes as they are read back. It may outlive the fog.
    std::function<void(ByteSpan)> receiver() const;
    Sight sight_at(int team, dvec2 point_m) const;

    EditQueue& edits() { return edits_; }
    void apply_seen_edits();

private:
    FogDesc desc_;
    FogGrid grid_;
    std::array<uint32_t, max_teams> allies_{};
    DeviceArray<uint32_t> given_; ///< Planes from the game's own grids.
    std::shared_ptr<std::vector<uint32_t>> known_;
    gpu::Buffer planes_;
    std::array<Knowledge, max_teams> knowledge_;
    EditQueue edits_;
};

} // namespace hg::world
