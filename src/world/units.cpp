#include "world/units.h"

#include "world/fixed_point.h"

#include <cstring>

namespace hg::world {
namespace {

uint32_t pack_snorms(float low, float high) {
    const auto pack = [](float value) { return uint32_t(int32_t(std::min(std::max(-1.0f, value), 1.0f) * 32767)); };
    return (pack(low) & 0xFFFF) | pack(high) << 16;
}

/// A table stands in for a sine and a cosine, which would be most of a tick's cost.
uvec2 pack_yaw(float yaw) {
    constexpr int steps = 8192;
    static const auto table = [] {
        std::array<uint32_t, steps> halves{};
        for (int i = 0; i < steps; ++i)
            halves[size_t(i)] = pack_snorms(std::sin(pi * float(i) / steps), std::cos(pi * float(i) / steps));
        return halves;
    }();
    constexpr double far = 1e12;
    const double step = std::min(std::max(-far, yaw * (steps / (2 * std::numbers::pi))), far);
    constexpr auto whole_turns = double(int64_t(steps) << 30);
    const uint32_t halves = table[size_t(int64_t(step + whole_turns + 0.5) % steps)];
    return {halves << 16, halves & 0xFFFF0000};
}

} // namespace

std::vector<UnitId> Units::add(uint32_t model, uint32_t cluster_count, size_t count, float scale) {
    const std::lock_guard lock(mutex_);
    if (count > capacity - slots_.size()) fail("too many units: the limit is {}", capacity);
    std::vector<UnitId> ids(count);
    for (UnitId& id : ids) id = slots_.add();
    latest_.resize(slots_.size());
    facts_.resize(slots_.size());
    for (const UnitId id : ids) {
        facts_[id.index] = {model | glm::packHalf2x16({0, scale}), cluster_count};
        latest_[id.index] = {.rotation = pack_yaw(0), .epoch = latest_[id.index].epoch + 1};
    }
    cluster_count_ += count * cluster_count;
    return ids;
}

void Units::remove(std::span<const UnitId> units) {
    const std::lock_guard lock(mutex_);
    for (const uint32_t index : slots_.indices(units)) {
        latest_[index].model_and_scale = 0;
        cluster_count_ -= facts_[index].cluster_count;
        slots_.remove(index);
    }
    stage_latest();
}

void Units::submit(double time_s, const UnitStates& states) {
    if (!std::isfinite(time_s)) fail("a tick's time must be finite");
    if (states.count > 0 && !states.ids) fail("a tick needs the units' ids");
    const std::lock_guard lock(mutex_);
    for (size_t i = 0; i < states.count; ++i) slots_.index(states.ids[i]);

    for (size_t i = 0; i < states.count; ++i) {
        const uint32_t index = states.ids[i].index;
        glsl::Unit& unit = latest_[index];
        if (states.positions || states.float_positions) {
            const auto fixed = [](const auto& p) { return to_fixed(dvec3(p.x, p.y, p.z)); };
            unit.position = states.positions ? fixed(states.positions[i]) : fixed(states.float_positions[i]);
            if (unit.model_and_scale == 0) ++unit.epoch;
            unit.model_and_scale = facts_[index].model_and_scale;
        }
        if (states.rotations) {
            const Rotation& q = states.rotations[i];
            unit.rotation = {pack_snorms(q.x, q.y), pack_snorms(q.z, q.w)};
        } else if (states.yaws) {
            unit.rotation = pack_yaw(states.yaws[i]);
        }
        if (states.teams) unit.team = states.teams[i] % max_teams;
        if (states.teleported && states.teleported[i]) ++unit.epoch;
    }

    if (time_s != later_.time_s) std::swap(earlier_, later_);
    later_.time_s = time_s;
    stage_latest();
}

void Units::stage_latest() {
    later_.staged.reset();
    const auto free = std::ranges::find(stagings_, 1, &std::shared_ptr<Staging>::use_count);
    const std::shared_ptr<Staging> staging =
        free != stagings_.end() ? *free : stagings_.emplace_back(std::make_shared<Staging>());
    const ByteSpan bytes = gpu::bytes_of(latest_);
    if (staging->buffer.size() < bytes.size()) {
        staging->buffer = gpu::Buffer(device_, bytes.size() * 5 / 4, gpu::Memory::Upload);
    }
    std::ranges::copy(bytes, staging->buffer.mapped().begin());
    staging->count = latest_.size();
    later_.staged = staging;
}

void Units::send(Tick& tick) {
    if (!tick.staged) return;
    tick.count = tick.staged->count;
    const size_t size = tick.count * sizeof(glsl::Unit);
    if (tick.buffer.size() < size) tick.buffer = gpu::Buffer(device_, size * 5 / 4);
    if (size > 0) device_.setup().copy({&tick.staged->buffer}, {&tick.buffer}, size);
    device_.when_finished([staged = std::move(tick.staged)] {});
}

size_t Units::cluster_count() const {
    const std::lock_guard lock(mutex_);
    return cluster_count_;
}

void Units::upload(double time_s, glsl::Tables& tables) {
    const std::lock_guard lock(mutex_);
    send(earlier_);
    send(later_);
    const double span_s = later_.time_s - earlier_.time_s;
    tables.tick_blend = span_s > 0 ? float(std::clamp((time_s - earlier_.time_s) / span_s, 0.0, 1.0)) : 1;
    tables.units = later_.buffer.address();
    tables.unit_count = uint32_t(later_.count);
    tables.earlier_units = earlier_.buffer.address();
    tables.earlier_unit_count = tables.tick_blend < 1 ? uint32_t(earlier_.count) : 0;
}

} // namespace hg::world
