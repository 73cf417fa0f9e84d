#include "world/props.h"

#include "core/jobs.h"
#include "world/fixed_point.h"
#include "world/prop_precision.h"

#include <glm/gtc/bitfield.hpp>
#include <tbb/parallel_sort.h>

namespace hg::world {
namespace {

using glsl::chunk_size;

constexpr int position_bits = 16;
constexpr int32_t position_mask = (1 << position_bits) - 1;
constexpr size_t max_props = size_t(1) << 26;

/// Splits the rotation into a yaw, and a tilt after it about a level axis.
std::pair<uint32_t, uint32_t> pack_rotation(quat rotation) {
    const float half_yaw = std::atan2(rotation.y, rotation.w);
    const quat tilt = rotation * yaw_rotation(-2 * half_yaw);
    return {uint32_t(std::lround(half_yaw / pi * 65536)) & 0xFFFF, glm::packSnorm2x16({tilt.x, tilt.z})};
}

uint32_t model_of(uvec4 record) {
    return record.z >> 16;
}

float scale_of(uvec4 record) {
    return glm::unpackHalf2x16(record.y).y;
}

float height_of(uvec4 record, const Models& models) {
    const Sphere bounds = models.bounds(model_of(record));
    return scale_of(record) * (bounds.centre.y + bounds.radius);
}

std::vector<uint32_t> distinct(std::vector<uint32_t> chunks) {
    std::ranges::sort(chunks);
    chunks.erase(std::unique(chunks.begin(), chunks.end()), chunks.end());
    return chunks;
}

std::array<int32_t, 3> key_of(ivec3 origin) {
    return {origin.x, origin.y, origin.z};
}

} // namespace

Props::Props(const Models& models, float detail_scale)
    : models_(models), position_shift_(prop_position_shift(detail_scale)) {}

/// Cells are cubes that overlap by half in y, so that a prop starts at least a quarter of one from its top and bottom.
ivec3 Props::cell_origin(ivec3 position) const {
    const int32_t side = 1 << (position_bits + position_shift_);
    return {position.x & -side, (position.y & -(side / 2)) - side / 4, position.z & -side};
}

uint32_t Props::take_chunk(ivec3 origin) {
    if (empty_chunks_.empty()) {
        records_.grow(chunk_size);
        chunk_heights_m_.push_back(0);
        return chunks_.add({.origin = origin});
    }
    const uint32_t chunk = empty_chunks_.back();
    empty_chunks_.pop_back();
    chunks_.edit(chunk) = {.origin = origin};
    return chunk;
}

uint32_t Props::take_slot(FreeSlots& slots, ivec3 origin) {
    std::vector<uint32_t>& free = slots[key_of(origin)];
    if (free.empty()) {
        const uint32_t first = take_chunk(origin) * chunk_size;
        for (uint32_t i = chunk_size; i > 0; --i) free.push_back(first + i - 1);
    }
    const uint32_t slot = free.back();
    free.pop_back();
    return slot;
}

std::vector<PropId> Props::add(std::span<const Prop> props, Packing packing) {
    if (records_.size() - empty_chunks_.size() * chunk_size + props.size() > max_props)
        fail("too many props: the limit is {}", max_props);

    // In Morton order, a cell's props are consecutive and each chunk is compact.
    struct Packed {
        uint64_t order;
        uint32_t source;
        ivec3 origin;
        uvec4 record;
    };
    std::vector<Packed> packed(props.size());
    parallel_for(divide_up(props.size(), size_t(chunk_size)), [&](size_t batch) {
        for (size_t i = batch * chunk_size; i < std::min((batch + 1) * chunk_size, props.size()); ++i) {
            const ivec3 position = to_fixed(props[i].position) + (1 << (position_shift_ - 1));
            const ivec3 origin = cell_origin(position);
            const uvec3 within = (position - origin) >> position_shift_;
            const auto [yaw, tilt] = pack_rotation(props[i].rotation);
            packed[i] = {glm::bitfieldInterleave(uint32_t(position.x), uint32_t(position.z)),
                         uint32_t(i),
                         origin,
                         {within.x | within.y << 16, within.z | glm::packHalf2x16({0, props[i].scale}),
                          yaw | props[i].model << 16, tilt}};
        }
    });
    tbb::parallel_sort(packed.begin(), packed.end(), [](const Packed& a, const Packed& b) {
        return std::tie(a.order, a.source) < std::tie(b.order, b.source);
    });

    std::vector<PropId> ids(props.size());
    std::vector<uint32_t> touched;
    FreeSlots own_slots;
    for (const Packed& prop : packed) {
        const uint32_t slot = take_slot(packing == Packing::Apart ? own_slots : shared_slots_, prop.origin);
        if (packing == Packing::Apart) chunks_apart_.insert(slot / chunk_size);
        records_.edit(slot) = prop.record;
        ids[prop.source] = slots_.occupy(slot);
        generations_.grow(records_.size() - generations_.size());
        generations_.edit(slot) = ids[prop.source].generation;
        if (touched.empty() || touched.back() != slot / chunk_size) touched.push_back(slot / chunk_size);
        cluster_count_ += models_.cluster_count(model_of(prop.record));
    }
    fit_chunks(std::move(touched));

    // Beyond a few, one region around them all is cheaper for the caches than a region each.
    constexpr size_t max_separate_changes = 16;
    Box all;
    for (const PropId id : ids) {
        const Box box = box_at(id.index);
        if (ids.size() <= max_separate_changes) changes_.note(box);
        all.add(box.low);
        all.add(box.high);
    }
    if (ids.size() > max_separate_changes) changes_.note(all);
    return ids;
}

void Props::remove(std::span<const PropId> props) {
    std::vector<uint32_t> touched;
    for (const uint32_t slot : slots_.indices(props)) {
        const uint32_t chunk = slot / chunk_size;
        changes_.note(box_at(slot));
        cluster_count_ -= models_.cluster_count(model_of(std::exchange(records_.edit(slot), uvec4(0))));
        slots_.vacate(slot);
        if (chunks_apart_.contains(chunk))
            release_if_empty(chunk);
        else
            shared_slots_[key_of(chunks_[chunk].origin)].push_back(slot);
        touched.push_back(chunk);
    }
    measure_heights(distinct(std::move(touched)));
}

void Props::release_if_empty(uint32_t chunk) {
    for (uint32_t slot = (chunk + 1) * chunk_size; slot-- > chunk * chunk_size;)
        if (slots_.is_used(slot)) return;
    chunks_.edit(chunk) = {};
    empty_chunks_.push_back(chunk);
    chunks_apart_.erase(chunk);
}

void Props::lift(PropId prop, float height_m) {
    const uint32_t slot = slots_.index(prop), chunk = slot / chunk_size;
    changes_.note(box_at(slot));
    uvec4& record = records_.edit(slot);
    const auto steps = int32_t(std::lround(double(to_fixed(height_m)) / (1 << position_shift_)));
    record.x = (record.x & 0xFFFF) | uint32_t(std::clamp(int32_t(record.x >> 16) + steps, 0, position_mask)) << 16;
    changes_.note(box_at(slot));
    fit_chunks({chunk});
}

void Props::set_scale(PropId prop, float scale) {
    const uint32_t slot = slots_.index(prop);
    changes_.note(box_at(slot));
    uvec4& record = records_.edit(slot);
    record.y = (record.y & 0xFFFF) | glm::packHalf2x16({0, scale});
    changes_.note(box_at(slot));
    fit_chunks({slot / chunk_size});
}

/// Shadows are fitted to the tallest prop, so that must not be one that is gone.
void Props::measure_heights(std::span<const uint32_t> chunks) {
    bool may_have_sunk = false;
    for (const uint32_t chunk : chunks) {
        float height_m = 0;
        for (uint32_t slot = chunk * chunk_size; slot < (chunk + 1) * chunk_size; ++slot)
            if (slots_.is_used(slot)) height_m = std::max(height_m, height_of(records_[slot], models_));
        const float before_m = std::exchange(chunk_heights_m_[chunk], height_m);
        may_have_sunk = may_have_sunk || (before_m == tallest_m_ && height_m < before_m);
        tallest_m_ = std::max(tallest_m_, height_m);
    }
    if (may_have_sunk) tallest_m_ = std::ranges::max(chunk_heights_m_);
}

void Props::tilt(PropId prop, quat lean) {
    const uint32_t slot = slots_.index(prop);
    records_.edit(slot).w = glm::packSnorm2x16({lean.x, lean.z});
    changes_.note(box_at(slot));
}

std::vector<PropId> Props::find(const Box& region_m) const {
    std::vector<PropId> found;
    for (uint32_t chunk = 0; chunk < chunks_.size(); ++chunk) {
        const vec4 bounds = chunks_[chunk].bounds;
        if (!region_m.reaches_on_map(vec3(from_fixed(chunks_[chunk].origin)) + vec3(bounds), bounds.w)) continue;
        for (uint32_t slot = chunk * chunk_size; slot < (chunk + 1) * chunk_size; ++slot) {
            if (slots_.is_used(slot) && region_m.reaches_on_map(position_at(slot), 0))
                found.push_back(slots_.handle(slot));
        }
    }
    return found;
}

dvec3 Props::position_at(uint32_t slot) const {
    const uvec4 record = records_[slot];
    const ivec3 within(record.x & 0xFFFF, record.x >> 16, record.y & 0xFFFF);
    return from_fixed(chunks_[slot / chunk_size].origin + (within << position_shift_));
}

/// Holds the prop in any rotation.
Box Props::box_at(uint32_t slot) const {
    const Sphere bounds = models_.bounds(model_of(records_[slot]));
    const float reach_m = scale_of(records_[slot]) * (glm::length(bounds.centre) + bounds.radius);
    const vec3 position = position_at(slot);
    return {position - reach_m, position + reach_m};
}

void Props::fit_chunks(std::vector<uint32_t> chunks) {
    chunks = distinct(std::move(chunks));
    measure_heights(chunks);
    for (const uint32_t index : chunks) {
        Box feet;
        float reach_m = 0, side_m = 0;
        for (uint32_t slot = index * chunk_size; slot < (index + 1) * chunk_size; ++slot) {
            if (!slots_.is_used(slot)) continue;
            const Box box = box_at(slot);
            feet.add(box.centre());
            reach_m = std::max(reach_m, box.size().y / 2);
            side_m = std::max(side_m, scale_of(records_[slot]) * models_.extent(model_of(records_[slot])).side_m);
        }
        glsl::PropChunk& chunk = chunks_.edit(index);
        constexpr float above_rounding = 1.002f;
        chunk.largest = glm::packHalf2x16(vec2(reach_m, side_m) * above_rounding);
        chunk.bounds = {feet.centre() - vec3(from_fixed(chunk.origin)), glm::length(feet.size()) / 2 + reach_m};
    }
}

void Props::upload(gpu::Device& device, glsl::Tables& tables) {
    tables.prop_chunks = chunks_.upload(device);
    tables.props = records_.upload(device);
    tables.prop_chunk_count = uint32_t(chunks_.size());
    tables.prop_position_shift = uint32_t(position_shift_);
}

Limit Props::limit() const {
    return {"props", records_.size(), max_props};
}

} // namespace hg::world
