#pragma once

#include "core/slots.h"
#include "world/device_array.h"
#include "world/lamps.layout.h"

#include <highground/lamps.hpp>

namespace hg::world {

class Units;

/// Point and spot lights. Calls check handles and the limit; the caller checks values.
class Lamps {
public:
    std::vector<LampId> add(std::span<const LampDesc> lamps, const Units& units);
    void change(const LampChanges& changes);
    void remove(std::span<const LampId> lamps);

    /// Lights it only between two fixed times, dying away over the last `fade_s`, which is positive.
    void schedule(LampId lamp, int64_t from, int64_t until, float fade_s, float flicker);

    Limit limit() const { return {"lamps", count_, max_lamps}; }
    bool is_full() const { return count_ == max_lamps; }
    bool any_lit(bool is_night) const { return count_ > (is_night ? 0 : night_count_); }
    size_t slot_count() const { return records_.size(); }

    /// Lamps whose units are gone go dark here.
    gpu::Address upload(gpu::Device& device, const Units& units);

private:
    Slots<LampId> slots_{"lamp"};
    DeviceArray<glsl::Lamp> records_;
    std::vector<UnitId> carriers_;
    uint64_t seen_removals_ = 0;
    size_t count_ = 0;
    size_t night_count_ = 0;
};

} // namespace hg::world
