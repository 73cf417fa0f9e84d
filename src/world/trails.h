#pragma once

#include "world/device_array.h"
#include "world/trails.layout.h"

#include <array>
#include <map>
#include <mutex>

namespace hg::world {

/// Where some units were during the last seconds, for the particles that they leave behind. A trail has its system's
/// slot. Any thread may make any call but `upload`.
class Trails {
public:
    void follow(uint32_t trail, uint32_t unit_slot);
    void forget(uint32_t trail);

    /// Takes a finished tick, and keeps it if the last mark is old enough. Marks from its time on are dropped.
    void note_tick(double time_s, std::span<const glsl::Unit> units);

    glsl::TrailTables upload(gpu::Device& device);

private:
    struct Mark {
        double time_s = 0;
        DeviceArray<glsl::Unit> units;
    };
    static constexpr size_t mark_count = 32;
    static constexpr double mark_interval_s = 0.24;

    std::mutex mutex_;
    std::map<uint32_t, uint32_t> followed_;
    std::array<Mark, mark_count> ring_;
    size_t newest_ = 0, used_ = 0;
    DeviceArray<glsl::TrailMark> table_;
};

} // namespace hg::world
