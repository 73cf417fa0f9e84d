#pragma once

#include "core/slots.h"
#include "world/change_log.h"
#include "world/models.h"

#include <map>
#include <set>

namespace hg::world {

struct Prop {
    uint32_t model = 0;
    dvec3 position{0};
    quat rotation{1, 0, 0, 0};
    float scale = 1;
};

/// How the props of one call fill chunks. A distant prop's dither depends on its place in its chunk.
enum class Packing : uint8_t {
    Shared, ///< They take any free slots.
    Apart,  ///< They get chunks of their own, so they look the same whatever was added or removed before.
};

/// What stands still, in chunks of near neighbours that culling can reject at once.
class Props {
public:
    /// Cells grow with the detail scale, so that they hold about as many props on any map.
    Props(const Models& models, float detail_scale);

    std::vector<PropId> add(std::span<const Prop> props, Packing packing = Packing::Shared);
    void remove(std::span<const PropId> props);

    /// Those whose foot lies in the region's x and z.
    std::vector<PropId> find(const Box& region_m) const;
    dvec3 position(PropId prop) const { return position_at(slots_.index(prop)); }

    /// The handle stays valid.
    void lift(PropId prop, float height_m);
    void set_scale(PropId prop, float scale);

    bool exists(PropId prop) const { return slots_.contains(prop); }

    /// Leans it, about a level axis, in place of any earlier lean.
    void tilt(PropId prop, quat lean);

    size_t cluster_count() const { return cluster_count_; } ///< At full detail.
    Limit limit() const;
    float tallest_m() const { return tallest_m_; } ///< Above its own foot.
    const ChangeLog& changes() const { return changes_; }

    void upload(gpu::Device& device, glsl::Tables& tables);

    /// For each slot, the generation of the last prop added to it.
    gpu::Address upload_generations(gpu::Device& device) { return generations_.upload(device); }

private:
    using FreeSlots = std::map<std::array<int32_t, 3>, std::vector<uint32_t>>; ///< By cell origin; taken from the back.

    ivec3 cell_origin(ivec3 position) const;
    uint32_t take_chunk(ivec3 origin);
    uint32_t take_slot(FreeSlots& slots, ivec3 origin);
    void release_if_empty(uint32_t chunk);
    dvec3 position_at(uint32_t slot) const;
    Box box_at(uint32_t slot) const;
    void measure_heights(std::span<const uint32_t> chunks);
    void fit_chunks(std::vector<uint32_t> chunks);

    const Models& models_;
    int position_shift_;
    Slots<PropId> slots_{"prop"};
    DeviceArray<glsl::PropChunk> chunks_;
    DeviceArray<uvec4> records_;
    DeviceArray<uint32_t> generations_;
    FreeSlots shared_slots_;
    std::set<uint32_t> chunks_apart_;
    std::vector<float> chunk_heights_m_; ///< Of each one's tallest prop.
    std::vector<uint32_t> empty_chunks_;
    ChangeLog changes_;
    size_t cluster_count_ = 0;
    float tallest_m_ = 0;
};

} // namespace hg::world
