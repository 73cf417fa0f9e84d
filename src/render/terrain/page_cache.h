#pragma once

#include "render/terrain/page_key.h"

#include <functional>
#include <span>
#include <unordered_map>

namespace hg::render {

struct Page {
    PageKey key;
    uint32_t slot = 0;
};

struct PagePlan {
    std::vector<Page> bakes;
    std::vector<Page> shown; ///< For each wanted page: itself, or its finest ancestor that is there.
    uint32_t pending = 0;    ///< How many are shown by an ancestor.
};

/// Which page lies in which slot. It knows nothing of the device.
class PageCache {
public:
    PageCache(uint32_t slot_count, int root_level) : root_level_(root_level), slots_(slot_count) {}

    /// Chooses at most `budget` pages to bake, such that every wanted page has something to show, and counts them as
    /// there. The least recently shown make room. No more than `max_wanted` may be wanted.
    PagePlan plan(std::span<const PageKey> wanted, size_t budget);

    /// Forgets the pages that cover any of the region, in cells, or whose filtering reaches it.
    void forget(dvec2 low_cells, dvec2 high_cells);

    /// Forgets the pages for which `is_stale` holds, given the corners of what they and their filtering reach.
    void forget_if(const std::function<bool(dvec2 low_cells, dvec2 high_cells)>& is_stale);

    /// Leaves room for the ancestors that stand in.
    size_t max_wanted() const { return slots_.size() * 3 / 4; }
    size_t resident_count() const { return slot_of_.size(); }

private:
    struct Slot {
        PageKey key;
        uint64_t last_shown = 0; ///< Zero if it is free.
    };

    std::optional<Page> find_shown(PageKey key) const;
    std::vector<PageKey> choose_bakes(std::span<const PageKey> wanted, size_t budget) const;
    uint32_t evict();

    int root_level_;
    std::vector<Slot> slots_;
    std::unordered_map<uint64_t, uint32_t> slot_of_;
    uint64_t clock_ = 0;
};

} // namespace hg::render
