#include "world/lamps.h"

#include "core/convert.h"
#include "world/fixed_point.h"
#include "world/units.h"

namespace hg::world {
namespace {

// No table of units is this long, so the lamp is never shown.
constexpr uint32_t lost_unit = UINT32_MAX;

vec3 axis_of(Vec3 direction) {
    return glm::normalize(dvec3(to_glm(direction)));
}

glsl::Lamp record_of(const LampDesc& lamp, const Units& units) {
    const LampCone cone = lamp.cone.value_or(LampCone());
    return {.position = to_fixed(to_glm(lamp.position)),
            .range_m = lamp.range_m,
            .color = vec3(to_glm(lamp.color)),
            .inner_cosine = lamp.cone ? std::cos(cone.inner_angle) : -2,
            .direction = axis_of(cone.direction),
            .outer_cosine = lamp.cone ? std::cos(cone.outer_angle) : -3,
            .unit = lamp.unit ? units.slot(lamp.unit, lamp.joint) + 1 : 0,
            .joint = lamp.joint.value_or(-1),
            .is_only_at_night = lamp.only_at_night};
}

} // namespace

std::vector<LampId> Lamps::add(std::span<const LampDesc> lamps, const Units& units) {
    if (lamps.size() > max_lamps - count_) fail("too many lamps: the limit is {}", max_lamps);
    std::vector<glsl::Lamp> records(lamps.size());
    std::ranges::transform(lamps, records.begin(), [&](const LampDesc& lamp) { return record_of(lamp, units); });

    std::vector<LampId> ids(lamps.size());
    for (LampId& id : ids) id = slots_.add();
    records_.grow(slots_.size() - records_.size());
    carriers_.resize(slots_.size());
    for (size_t i = 0; i < ids.size(); ++i) {
        records_.edit(ids[i].index) = records[i];
        carriers_[ids[i].index] = lamps[i].unit;
        night_count_ += records[i].is_only_at_night;
    }
    count_ += ids.size();
    return ids;
}

void Lamps::change(const LampChanges& changes) {
    for (size_t i = 0; i < changes.count; ++i) slots_.index(changes.ids[i]);
    for (size_t i = 0; i < changes.count; ++i) {
        glsl::Lamp& lamp = records_.edit(changes.ids[i].index);
        if (changes.positions) lamp.position = to_fixed(to_glm(changes.positions[i]));
        if (changes.directions) lamp.direction = axis_of(changes.directions[i]);
        if (changes.colors) lamp.color = vec3(to_glm(changes.colors[i]));
        if (changes.ranges_m) lamp.range_m = changes.ranges_m[i];
    }
}

void Lamps::schedule(LampId lamp, int64_t from, int64_t until, float fade_s, float flicker) {
    glsl::Lamp& record = records_.edit(slots_.index(lamp));
    record.fade_and_flicker = glm::packHalf2x16({std::clamp(fade_s, 1e-3f, 6e4f), flicker});
    record.lit_from = from;
    record.lit_until = until;
}

void Lamps::remove(std::span<const LampId> lamps) {
    for (const uint32_t index : slots_.indices(lamps)) {
        night_count_ -= records_[index].is_only_at_night;
        --count_;
        records_.edit(index) = {};
        carriers_[index] = {};
        slots_.remove(index);
    }
}

gpu::Address Lamps::upload(gpu::Device& device, const Units& units) {
    for (const size_t index : units.find_removed(carriers_, seen_removals_)) {
        records_.edit(index).unit = lost_unit;
        carriers_[index] = {};
    }
    return records_.upload(device);
}

} // namespace hg::world
