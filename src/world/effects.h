#pragma once

#include "content/effect.h"
#include "core/slots.h"
#include "world/device_array.h"
#include "world/effects.layout.h"
#include "world/lamps.h"

#include <set>

namespace hg::world {

/// Baked effects and their systems. A frame costs the CPU nothing for a system. Calls check handles and limits; the
/// caller checks values.
class Effects {
public:
    Effects(gpu::Device& device, Units& units, Lamps& lamps) : device_(device), units_(units), lamps_(lamps) {}

    /// `flipbooks` has one for each emitter.
    uint32_t add(const EffectDesc& effect, const content::BakedEffect& baked,
                 std::span<const glsl::Flipbook> flipbooks);
    size_t effect_count() const { return kinds_.size(); }

    /// First retires the systems that were over by the latest frame.
    std::vector<SystemId> start(std::span<const SystemDesc> systems);

    /// These two pass over systems that are gone.
    void stop(std::span<const SystemId> systems, double time_s);
    void remove(std::span<const SystemId> systems);

    size_t system_count() const { return endings_.size(); }

    /// Of all systems, alive or not.
    Limit particle_limit() const;
    size_t particle_count() const { return particle_count_; }

    bool all_over_by(double time_s) const;

    /// Systems whose units are gone retire here.
    glsl::EffectTables upload(double time_s);

private:
    struct Kind {
        std::array<gpu::Image, 5> tables;
        std::optional<EffectLight> light;
        bool loops = false;
        bool leaves_trail = false;
        float duration_s = 0;
    };

    glsl::System record_of(const SystemDesc& system) const;
    size_t particles_of(const glsl::System& system) const;
    LampId add_light(const SystemDesc& system);
    void schedule_light(uint32_t slot);
    void retire(uint32_t slot);
    void write(uint32_t slot, const glsl::System& system);
    void fit_chunk(uint32_t chunk);

    gpu::Device& device_;
    Units& units_;
    Lamps& lamps_;
    std::vector<Kind> kinds_;
    DeviceArray<glsl::Effect> effects_;
    DeviceArray<glsl::Emitter> emitters_;
    DeviceArray<glsl::System> systems_;
    DeviceArray<glsl::SystemChunk> chunks_;
    std::set<uint32_t> stale_chunks_;
    Slots<SystemId> slots_{"system"};
    std::set<std::pair<int64_t, uint32_t>> endings_; ///< When each system is over, and its slot.
    std::vector<UnitId> carriers_;
    std::vector<LampId> lights_;
    uint64_t seen_removals_ = 0;
    size_t particle_count_ = 0;
    int64_t latest_frame_ = std::numeric_limits<int64_t>::min();
};

} // namespace hg::world
