#include "world/trails.h"

#include "world/unit_motions.h"

namespace hg::world {

void Trails::follow(uint32_t trail, uint32_t unit_slot) {
    const std::lock_guard lock(mutex_);
    followed_[trail] = unit_slot;
    for (Mark& mark : ring_)
        if (trail < mark.units.size()) mark.units.edit(trail) = {};
}

void Trails::forget(uint32_t trail) {
    const std::lock_guard lock(mutex_);
    followed_.erase(trail);
}

void Trails::note_tick(double time_s, std::span<const glsl::Unit> units) {
    const std::lock_guard lock(mutex_);
    if (followed_.empty()) used_ = 0;
    if (followed_.empty() || !std::isfinite(time_s)) return;
    for (; used_ > 0 && ring_[newest_].time_s >= time_s; --used_) newest_ = (newest_ + 1) % mark_count;
    if (used_ > 0 && time_s - ring_[newest_].time_s < mark_interval_s) return;

    newest_ = (newest_ + mark_count - 1) % mark_count;
    used_ = std::min(used_ + 1, mark_count);
    Mark& mark = ring_[newest_];
    mark.time_s = time_s;
    mark.units.grow(std::max<size_t>(followed_.rbegin()->first + 1, mark.units.size()) - mark.units.size());
    for (const auto& [trail, slot] : followed_) mark.units.edit(trail) = units[slot];
}

glsl::TrailTables Trails::upload(gpu::Device& device) {
    const std::lock_guard lock(mutex_);
    if (used_ == 0) return {};
    table_.grow(mark_count - table_.size());
    for (size_t age = 0; age < used_; ++age) {
        Mark& mark = ring_[(newest_ + age) % mark_count];
        table_.edit(age) = {mark.units.upload(device), to_fixed_time(mark.time_s), uint32_t(mark.units.size())};
    }
    return {table_.upload(device), uint32_t(used_)};
}

} // namespace hg::world
