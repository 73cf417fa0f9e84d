#pragma once

#include "core/slots.h"
#include "world/models.h"
#include "world/trails.h"
#include "world/unit_motions.h"

#include <mutex>
#include <set>

namespace hg::world {

struct JointSetting {
    UnitId unit;
    int joint = 0;
    std::optional<content::Transform> pose;
};

/// What moves. The device holds the last two ticks and blends them, so a frame without a tick costs the CPU nothing.
/// Any thread may make any call but `upload`, which belongs to the thread that renders.
class Units {
public:
    static constexpr size_t capacity = size_t(1) << 24;

    explicit Units(gpu::Device& device);

    /// Must precede any unit of the model.
    void note_model(uint32_t model, content::SharedModel source, ModelExtent extent);

    /// From now on, a removed unit of the model keeps its slot and its room in lists, where the fog remembers it.
    void keep_slots_of(uint32_t model);

    /// `cluster_count` is the most that one of them can put on a list.
    std::vector<UnitId> add(uint32_t model, uint32_t cluster_count, size_t count, float scale);
    void remove(std::span<const UnitId> units);
    void submit(double time_s, const UnitStates& states);

    void set_joints(std::span<const JointSetting> settings);
    void attach(std::span<const Attachment> attachments);
    dvec3 joint_position(UnitId unit, int joint) const;

    /// Where shaders find the unit. Throws if it does not exist, or lacks a joint that is given.
    uint32_t slot(UnitId unit, std::optional<int> joint = {}) const;

    /// The places in `units` of those that no longer exist. It looks only if any unit was removed since the call that
    /// last advanced `seen_removals`.
    std::vector<size_t> find_removed(std::span<const UnitId> units, uint64_t& seen_removals) const;

    Trails& trails() { return trails_; }

    size_t cluster_count() const;
    size_t joint_count() const;
    Limit limit() const;
    void upload(double time_s, glsl::Tables& tables);

    /// For each slot, the generation of the last unit added to it, as of the latest `upload`.
    gpu::Address generations() const { return generations_address_; }

private:
    /// What a tick copies or skips as one.
    static constexpr uint32_t chunks_per_block = 4, units_per_block = chunks_per_block * glsl::chunk_size;

    struct Kind {
        content::SharedModel model;
        std::vector<glsl::Joint> joints;
        ModelExtent extent;
        uint32_t cluster_count = 0;
        bool keeps_slots = false;
    };

    struct Tick {
        explicit Tick(gpu::Device& device);

        double time_s = -std::numeric_limits<double>::infinity();
        Replica units;
        Replica chunks;
    };

    struct Place {
        dvec3 position{0};
        quat rotation{1, 0, 0, 0};
    };

    const Kind& kind_of(uint32_t slot) const { return kinds_[models_and_scales_[slot] & 0xFFFF]; }
    uint32_t slot_with(UnitId unit, std::optional<int> joint) const;

    glsl::Unit& edit(uint32_t slot) {
        is_edited_[slot / units_per_block] = true;
        return latest_[slot];
    }
    static void begin_epoch(glsl::Unit& unit);
    static uvec2 pack_rotation(const Rotation& rotation);
    void mark(uint32_t slot, uint32_t state);

    void write_places(const UnitStates& states);
    void write_looks(const UnitStates& states);
    void fit_chunk(size_t chunk);
    void stage_edits();

    // These are in unit_joints.cpp.
    Place joint_place(uint32_t slot, int joint) const;
    void set_down(uint32_t rider);
    void check_chains(std::span<const Attachment> attachments) const;
    std::vector<uint32_t> riders_of(uint32_t carrier) const;

    mutable std::mutex mutex_;
    std::vector<Kind> kinds_;
    Slots<UnitId> slots_{"unit"};
    gpu::Device& device_;
    DeviceArray<uint32_t> generations_;
    gpu::Address generations_address_ = 0;
    std::vector<glsl::Unit> latest_;
    std::vector<uint32_t> models_and_scales_; ///< Also of units that are not shown yet.
    std::vector<glsl::UnitChunk> chunks_;
    std::vector<ModelExtent> chunk_extents_; ///< The largest that each has held.
    std::vector<uint8_t> is_edited_;         ///< For each block.
    UnitMotions motions_;
    Trails trails_;
    std::set<std::pair<uint32_t, uint32_t>> rides_; ///< Carrier and rider.
    uint64_t removals_ = 0;
    size_t count_ = 0;
    size_t cluster_count_ = 0;
    size_t joint_count_ = 0;
    uint32_t states_in_use_ = 0;
    Tick earlier_;
    Tick later_;
};

} // namespace hg::world
