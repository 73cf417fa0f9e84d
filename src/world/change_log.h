#pragma once

#include "core/math.h"

#include <deque>
#include <vector>

namespace hg::world {

/// Where something changed, for caches that each catch up in their own time.
class ChangeLog {
public:
    void note(const Box& region_m) {
        regions_.push_back(region_m);
        if (regions_.size() > capacity) regions_.pop_front();
        ++revision_;
    }

    /// What changed since the cache's revision, which is then advanced.
    std::vector<Box> catch_up(uint64_t& revision) const {
        const uint64_t missed = revision_ - revision;
        revision = revision_;
        if (missed > regions_.size()) return {everywhere};
        return {regions_.end() - std::ptrdiff_t(missed), regions_.end()};
    }

    uint64_t revision() const { return revision_; }

private:
    static constexpr size_t capacity = 1024;
    static constexpr float far_m = 4e6f;
    static inline const Box everywhere{vec3(-far_m), vec3(far_m)};

    std::deque<Box> regions_;
    uint64_t revision_ = 0;
};

} // namespace hg::world
