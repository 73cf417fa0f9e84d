#pragma once

#include "core/slots.h"
#include "world/models.h"

#include <highground/units.hpp>

#include <mutex>

namespace hg::world {

/// What moves. The device holds the last two ticks and blends them, so a frame without a tick costs the CPU nothing.
/// Any thread may add, remove and submit; `upload` belongs to the thread that renders.
class Units {
public:
    static constexpr size_t capacity = size_t(1) << 24;

    explicit Units(gpu::Device& device) : device_(device) {}

    /// `cluster_count` is the most that one of them can put on a list.
    std::vector<UnitId> add(uint32_t model, uint32_t cluster_count, size_t count, float scale);
    void remove(std::span<const UnitId> units);
    void submit(double time_s, const UnitStates& states);

    size_t cluster_count() const;
    void upload(double time_s, glsl::Tables& tables);

private:
    struct Facts {
        uint32_t model_and_scale = 0;
        uint32_t cluster_count = 0;
    };

    /// Host memory that a tick is written to, on the game's thread, and copied from by the device.
    struct Staging {
        gpu::Buffer buffer;
        size_t count = 0;
    };

    struct Tick {
        double time_s = 0;
        std::shared_ptr<Staging> staged; ///< Until it has been sent.
        gpu::Buffer buffer;
        size_t count = 0;
    };

    void stage_latest();
    void send(Tick& tick);

    gpu::Device& device_;
    mutable std::mutex mutex_;
    Slots<UnitId> slots_{"unit"};
    std::vector<glsl::Unit> latest_;
    std::vector<Facts> facts_;
    size_t cluster_count_ = 0;
    std::vector<std::shared_ptr<Staging>> stagings_; ///< One is free when nothing else holds it.
    Tick earlier_;
    Tick later_;
};

} // namespace hg::world
