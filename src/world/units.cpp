#include "world/units.h"

#include "core/jobs.h"
#include "world/fixed_point.h"

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <bit>
#include <cstring>

namespace hg::world {
namespace {

uint32_t pack_snorms(float low, float high) {
    const auto pack = [](float value) { return uint32_t(int32_t(std::min(std::max(-1.0f, value), 1.0f) * 32767)); };
    return (pack(low) & 0xFFFF) | pack(high) << 16;
}

constexpr int yaw_steps = 8192;

/// Stands in for a sine and a cosine, which would be most of a tick's cost.
const auto half_yaws = [] {
    std::array<uint32_t, yaw_steps> halves{};
    for (int i = 0; i < yaw_steps; ++i)
        halves[size_t(i)] = pack_snorms(std::sin(pi * float(i) / yaw_steps), std::cos(pi * float(i) / yaw_steps));
    return halves;
}();

/// Of a turn that has a power of two of them. An angle that is not finite gives any.
inline uint32_t to_steps(float angle, uint32_t steps) {
    return uint32_t(std::llrint(angle * (float(steps) / (2 * pi)))) & (steps - 1);
}

inline uvec2 pack_yaw(float yaw) {
    const uint32_t halves = half_yaws[to_steps(yaw, yaw_steps)];
    return {halves << 16, halves & 0xFFFF0000};
}

inline uint32_t pack_aim(Aim aim) {
    return to_steps(aim.yaw, 1 << 16) | to_steps(aim.pitch, 1 << 16) << 16;
}

/// As `to_fixed`, but within the type that the game uses.
template <typename Real> int32_t pack_coordinate(Real metres) {
    constexpr auto limit = Real(max_coordinate_m);
    const Real above = metres > -limit ? metres : -limit;
    return int32_t(std::lrint((above < limit ? above : limit) * Real(glsl::fixed_per_metre)));
}

/// Puts a number from 0 to 1 into some bits. Only zero becomes zero, so that the last of a change stays visible.
void set_share(uint32_t& word, uint32_t mask, float share) {
    const int shift = std::countr_zero(mask);
    const auto steps = uint32_t(std::min(std::max(0.0f, share), 1.0f) * float(mask >> shift) + 0.999f);
    word = (word & ~mask) | steps << shift;
}

/// Ticks of fewer units stay on the game's thread.
constexpr size_t many_units = size_t(1) << 16;

/// Few enough that they stay in the nearest cache from one column to the next.
constexpr size_t units_per_batch = 256;

/// What a core takes at a time.
constexpr size_t units_per_slice = 4096;

/// While a thread waits for other cores, it must not take up a task that may want the lock it holds. Memory bounds
/// this work, so more cores would only be kept from the game.
void under_lock(const std::function<void()>& work) {
    static tbb::task_arena few_cores(std::min(4, tbb::info::default_concurrency()));
    few_cores.execute([&] { tbb::this_task_arena::isolate(work); });
}

void for_each_index(size_t count, bool shares_work, const std::function<void(size_t)>& job) {
    if (shares_work) return under_lock([&] { parallel_for(count, job); });
    for (size_t i = 0; i < count; ++i) job(i);
}

/// At most `units_per_slice` rows.
UnitStates slice_of(UnitStates states, size_t slice) {
    static_assert(sizeof(UnitStates) == sizeof(size_t) + 13 * sizeof(Column<float>), "list every column below");
    const size_t first = slice * units_per_slice;
    const auto skip = [&](auto&... columns) { ((columns.first = columns ? &columns[first] : nullptr), ...); };
    skip(states.ids, states.positions, states.float_positions, states.rotations, states.yaws, states.teams,
         states.teleported, states.aims, states.clips, states.tread_speeds, states.build_progress, states.damage,
         states.wrecked);
    states.count = std::min(units_per_slice, states.count - first);
    return states;
}

bool are_distinct(const UnitStates& states, size_t slot_count) {
    std::vector<bool> is_listed(slot_count);
    for (size_t row = 0; row < states.count; ++row) {
        if (is_listed[states.ids[row].index]) return false;
        is_listed[states.ids[row].index] = true;
    }
    return true;
}

/// Throws if any is stale. Returns whether their slots rise, which is a quick proof that they are distinct.
bool check_ids(const Slots<UnitId>& slots, const UnitStates& states) {
    std::atomic<bool> all_rise = true;
    for_each_index(divide_up(states.count, units_per_slice), states.count >= many_units, [&](size_t slice) {
        const Column<UnitId> ids = states.ids;
        const size_t first = slice * units_per_slice, end = std::min(first + units_per_slice, states.count);
        int64_t before = first > 0 ? int64_t(ids[first - 1].index) : -1;
        bool rise = true;
        for (size_t row = first; row < end; ++row) {
            const int64_t slot = slots.index(ids[row]);
            rise &= std::exchange(before, slot) < slot;
        }
        if (!rise) all_rise = false;
    });
    return all_rise;
}

/// The column is a copy, which the compiler need not read again after each store.
template <typename T, typename Write>
void write_column(Column<T> column, size_t first_row, std::span<glsl::Unit* const> units, Write write) {
    if (!column) return;
    for (size_t i = 0; i < units.size(); ++i) write(*units[i], column[first_row + i]);
}

} // namespace

Units::Tick::Tick(gpu::Device& device)
    : units(device, units_per_block * sizeof(glsl::Unit)), chunks(device, chunks_per_block * sizeof(glsl::UnitChunk)) {}

Units::Units(gpu::Device& device) : device_(device), motions_(device), earlier_(device), later_(device) {}

void Units::begin_epoch(glsl::Unit& unit) {
    constexpr uint32_t mask = glsl::unit_epoch_mask, one = 1u << std::countr_zero(mask);
    unit.state = (unit.state & ~mask) | ((unit.state + one) & mask);
}

uvec2 Units::pack_rotation(const Rotation& rotation) {
    return {pack_snorms(rotation.x, rotation.y), pack_snorms(rotation.z, rotation.w)};
}

void Units::mark(uint32_t slot, uint32_t state) {
    if ((latest_[slot].state & state) != state) edit(slot).state |= state;
    states_in_use_ |= state;
}

void Units::note_model(uint32_t model, content::SharedModel source, ModelExtent extent) {
    std::vector<glsl::Joint> joints = describe_joints(*source);
    const std::lock_guard lock(mutex_);
    if (model >= kinds_.size()) kinds_.resize(model + 1);
    kinds_[model] = {std::move(source), std::move(joints), extent};
}

void Units::keep_slots_of(uint32_t model) {
    const std::lock_guard lock(mutex_);
    kinds_[model].keeps_slots = true;
}

std::vector<UnitId> Units::add(uint32_t model, uint32_t cluster_count, size_t count, float scale) {
    const std::lock_guard lock(mutex_);
    if (count > capacity - count_) fail("too many units: the limit is {}", capacity);
    std::vector<UnitId> ids(count);
    for (UnitId& id : ids) id = slots_.add();
    latest_.resize(slots_.size());
    generations_.grow(slots_.size() - generations_.size());
    models_and_scales_.resize(slots_.size());
    chunks_.resize(divide_up(slots_.size(), size_t(glsl::chunk_size)));
    chunk_extents_.resize(chunks_.size());
    is_edited_.resize(divide_up(slots_.size(), size_t(units_per_block)));

    Kind& kind = kinds_[model];
    const uint32_t model_and_scale = model | glm::packHalf2x16({0, scale});
    const float stored_scale = glm::unpackHalf2x16(model_and_scale).y;
    for (const UnitId id : ids) {
        generations_.edit(id.index) = id.generation;
        models_and_scales_[id.index] = model_and_scale;
        edit(id.index) = {.rotation = pack_yaw(0), .state = latest_[id.index].state & glsl::unit_epoch_mask};
        ModelExtent& largest = chunk_extents_[id.index / glsl::chunk_size];
        largest = {std::max(largest.reach_m, kind.extent.reach_m * stored_scale),
                   std::max(largest.side_m, kind.extent.side_m * stored_scale)};
    }
    kind.cluster_count = cluster_count;
    count_ += count;
    cluster_count_ += count * cluster_count;
    joint_count_ += count * kind.joints.size();
    return ids;
}

std::vector<size_t> Units::find_removed(std::span<const UnitId> units, uint64_t& seen_removals) const {
    const std::lock_guard lock(mutex_);
    std::vector<size_t> removed;
    if (std::exchange(seen_removals, removals_) == removals_) return removed;
    for (size_t i = 0; i < units.size(); ++i) {
        if (units[i] && slots_.handle(units[i].index) != units[i]) removed.push_back(i);
    }
    return removed;
}

void Units::remove(std::span<const UnitId> units) {
    const std::lock_guard lock(mutex_);
    for (const uint32_t slot : slots_.indices(units)) {
        for (const uint32_t rider : riders_of(slot)) set_down(rider);
        set_down(slot);
        glsl::Unit& unit = edit(slot);
        if (unit.state & glsl::unit_has_motion) motions_.clear(slot);
        unit.model_and_scale = 0;
        unit.state &= glsl::unit_epoch_mask;
        ++removals_;
        if (kind_of(slot).keeps_slots) {
            slots_.vacate(slot);
            continue;
        }
        --count_;
        cluster_count_ -= kind_of(slot).cluster_count;
        joint_count_ -= kind_of(slot).joints.size();
        slots_.remove(slot);
    }
    stage_edits();
}

void Units::submit(double time_s, const UnitStates& states) {
    if (!std::isfinite(time_s)) fail("a tick's time must be finite");
    if (states.count > 0 && !states.ids) fail("a tick needs the units' ids");
    const std::lock_guard lock(mutex_);
    const bool slots_rise = check_ids(slots_, states);
    for (size_t i = 0; states.clips && i < states.count; ++i)
        UnitMotions::check(states.clips[i], *kind_of(states.ids[i].index).model);

    if (time_s != later_.time_s) {
        trails_.note_tick(later_.time_s, latest_);
        std::swap(earlier_, later_);
    }
    later_.time_s = time_s;
    const bool shares_work = states.count >= many_units && (slots_rise || are_distinct(states, slots_.size()));
    for_each_index(divide_up(states.count, units_per_slice), shares_work,
                   [&](size_t slice) { write_places(slice_of(states, slice)); });
    write_looks(states);
    stage_edits();
}

/// All that lies in the units' own records. Calls for different units may run at once.
void Units::write_places(const UnitStates& states) {
    for (size_t first = 0; first < states.count; first += units_per_batch) {
        const size_t count = std::min(units_per_batch, states.count - first);
        std::array<glsl::Unit*, units_per_batch> units;
        for (size_t i = 0; i < count; ++i) {
            const uint32_t slot = states.ids[first + i].index;
            units[i] = &latest_[slot];
            // Other cores share these flags, and needless stores would pass them to and fro.
            const std::atomic_ref is_edited(is_edited_[slot / units_per_block]);
            if (!is_edited.load(std::memory_order_relaxed)) is_edited.store(true, std::memory_order_relaxed);
        }

        const auto write = [&](auto column, auto how) { write_column(column, first, {units.data(), count}, how); };
        const auto place = [&](glsl::Unit& unit, const auto& at) {
            unit.position = {pack_coordinate(at.x), pack_coordinate(at.y), pack_coordinate(at.z)};
            if (unit.model_and_scale != 0) return;
            begin_epoch(unit);
            unit.model_and_scale = models_and_scales_[size_t(&unit - latest_.data())];
        };
        write(states.positions, place);
        if (!states.positions) write(states.float_positions, place);
        write(states.rotations, [](glsl::Unit& unit, const Rotation& turn) { unit.rotation = pack_rotation(turn); });
        if (!states.rotations) write(states.yaws, [](glsl::Unit& unit, float yaw) { unit.rotation = pack_yaw(yaw); });
        write(states.aims, [](glsl::Unit& unit, Aim aim) { unit.aim = pack_aim(aim); });
        write(states.teams, [](glsl::Unit& unit, uint8_t team) {
            unit.state = (unit.state & ~glsl::unit_team_mask) | team % max_teams;
        });
        write(states.teleported, [](glsl::Unit& unit, bool has_teleported) {
            if (has_teleported) begin_epoch(unit);
        });

        uint32_t seen = 0;
        const auto wear = [&](glsl::Unit& unit, uint32_t mask, float share) {
            set_share(unit.state, mask, share);
            seen |= unit.state;
        };
        write(states.build_progress,
              [&](glsl::Unit& unit, float built) { wear(unit, glsl::unit_unbuilt_mask, 1 - built); });
        write(states.damage, [&](glsl::Unit& unit, float damage) { wear(unit, glsl::unit_damage_mask, damage); });
        write(states.wrecked,
              [&](glsl::Unit& unit, bool is_wreck) { wear(unit, glsl::unit_is_wreck, is_wreck ? 1 : 0); });
        if (seen != 0) std::atomic_ref(states_in_use_).fetch_or(seen & glsl::unit_wear_mask, std::memory_order_relaxed);
    }
}

void Units::write_looks(const UnitStates& states) {
    if (!states.clips && !states.tread_speeds) return;
    const double shown_from_s = std::isfinite(earlier_.time_s) ? earlier_.time_s : later_.time_s;
    for (size_t i = 0; i < states.count; ++i) {
        const uint32_t slot = states.ids[i].index;
        if (states.clips) motions_.play(slot, states.clips[i], *kind_of(slot).model);
        if (states.tread_speeds) motions_.set_tread_speed(slot, states.tread_speeds[i], shown_from_s);
        mark(slot, glsl::unit_has_motion);
    }
}

/// In floats, of which every processor compares four at once.
void Units::fit_chunk(size_t chunk) {
    using Ints = int32_t __attribute__((vector_size(16)));
    using Floats = float __attribute__((vector_size(16)));
    const auto beyond = float(2 * max_coordinate_m * glsl::fixed_per_metre);
    constexpr int32_t rounding = 32; // Of a float, at the largest coordinate.

    const size_t first = chunk * glsl::chunk_size, end = std::min(first + glsl::chunk_size, latest_.size());
    Floats low = Floats{} + beyond, high = -low;
    uint32_t states = 0;
    for (const glsl::Unit& unit : std::span(latest_).subspan(first, end - first)) {
        if (unit.model_and_scale == 0) continue;
        Ints words;
        std::memcpy(&words, &unit, sizeof(words));
        const Floats position = __builtin_convertvector(words, Floats);
        low = low < position ? low : position;
        high = high > position ? high : position;
        states |= unit.state;
    }
    // A rider is wherever its carrier is.
    const float reach_m = states & glsl::unit_rides ? float(4 * max_coordinate_m) : chunk_extents_[chunk].reach_m;
    chunks_[chunk] = {ivec3(low[0], low[1], low[2]) - rounding, low[0] <= high[0] ? reach_m : 0,
                      ivec3(high[0], high[1], high[2]) + rounding, chunk_extents_[chunk].side_m};
}

/// The earlier tick's copy catches up when it next becomes the later.
void Units::stage_edits() {
    std::vector<size_t> blocks;
    for (size_t block = 0; block < is_edited_.size(); ++block) {
        if (!std::exchange(is_edited_[block], false)) continue;
        blocks.push_back(block);
        for (Replica* replica : {&earlier_.units, &earlier_.chunks, &later_.units, &later_.chunks})
            replica->mark_stale(block);
    }
    for_each_index(blocks.size(), blocks.size() * units_per_block >= many_units, [&](size_t i) {
        const size_t first = blocks[i] * chunks_per_block;
        for (size_t chunk = first; chunk < std::min(first + chunks_per_block, chunks_.size()); ++chunk)
            fit_chunk(chunk);
    });
    under_lock([&] {
        later_.units.stage(gpu::bytes_of(latest_));
        later_.chunks.stage(gpu::bytes_of(chunks_));
        motions_.stage();
    });
}

size_t Units::cluster_count() const {
    const std::lock_guard lock(mutex_);
    return cluster_count_;
}

size_t Units::joint_count() const {
    const std::lock_guard lock(mutex_);
    return joint_count_;
}

void Units::upload(double time_s, glsl::Tables& tables) {
    const std::lock_guard lock(mutex_);
    const double span_s = later_.time_s - earlier_.time_s;
    const bool blends = span_s > 0 && std::isfinite(span_s);
    tables.time = to_fixed_time(time_s);
    tables.tick_blend = blends ? float(std::clamp((time_s - earlier_.time_s) / span_s, 0.0, 1.0)) : 1;
    tables.units = later_.units.send();
    tables.unit_chunks = later_.chunks.send();
    tables.unit_count = uint32_t(later_.units.size_bytes() / sizeof(glsl::Unit));
    tables.earlier_units = earlier_.units.send();
    tables.earlier_unit_chunks = earlier_.chunks.send();
    tables.ticked_unit_count = blends ? uint32_t(earlier_.units.size_bytes() / sizeof(glsl::Unit)) : 0;
    tables.earlier_unit_count = tables.tick_blend < 1 ? tables.ticked_unit_count : 0;
    tables.ticks_per_s = blends ? float(1 / span_s) : 0;
    tables.unit_states_in_use = states_in_use_;
    motions_.upload(tables);
    generations_address_ = generations_.upload(device_);
}

Limit Units::limit() const {
    const std::lock_guard lock(mutex_);
    return {"units", count_, capacity};
}

} // namespace hg::world
