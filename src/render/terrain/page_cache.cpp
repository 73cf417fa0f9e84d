#include "render/terrain/page_cache.h"

#include "render/common/terrain.layout.h"

#include <algorithm>

namespace hg::render {
namespace {

// A page whose stand-in is coarser by more levels than this gets a better one before any page is finished.
constexpr int tolerable_gap = 2;

/// Replaces the finest pages by their parents until few enough are left.
void climb(std::vector<PageKey>& pages, size_t count) {
    while (pages.size() > count) {
        const int finest = std::ranges::min(pages, {}, &PageKey::level).level;
        for (PageKey& page : pages) {
            if (page.level == finest) page = page.parent();
        }
        std::ranges::sort(pages, {}, &PageKey::code);
        pages.erase(std::unique(pages.begin(), pages.end()), pages.end());
    }
}

} // namespace

std::optional<Page> PageCache::find_shown(PageKey key) const {
    for (; key.level <= root_level_; key = key.parent()) {
        if (const auto found = slot_of_.find(key.code()); found != slot_of_.end()) return Page{key, found->second};
    }
    return {};
}

std::vector<PageKey> PageCache::choose_bakes(std::span<const PageKey> wanted, size_t budget) const {
    std::vector<PageKey> absent, bakes;
    for (const PageKey key : wanted) {
        const std::optional<Page> shown = find_shown(key);
        if (shown && shown->key == key) continue;
        absent.push_back(key);
        if (!shown || shown->key.level > key.level + tolerable_gap) bakes.push_back(key);
    }
    if (absent.size() <= budget) return absent;

    climb(bakes, budget);
    std::erase_if(bakes, [&](PageKey key) { return slot_of_.contains(key.code()); });
    // Fine pages are the ones near the camera.
    for (auto key = absent.rbegin(); key != absent.rend() && bakes.size() < budget; ++key) {
        if (std::ranges::count(bakes, *key) == 0) bakes.push_back(*key);
    }
    return bakes;
}

uint32_t PageCache::evict() {
    const auto oldest = std::ranges::min_element(slots_, {}, &Slot::last_shown);
    if (oldest->last_shown != 0) slot_of_.erase(oldest->key.code());
    return uint32_t(oldest - slots_.begin());
}

PagePlan PageCache::plan(std::span<const PageKey> wanted, size_t budget) {
    ++clock_;
    const std::vector<PageKey> bakes = choose_bakes(wanted, budget);
    for (const PageKey key : wanted) {
        const std::optional<Page> shown = find_shown(key);
        if (shown && (shown->key == key || bakes.size() == budget)) slots_[shown->slot].last_shown = clock_;
    }

    PagePlan plan;
    for (const PageKey key : bakes) {
        const uint32_t slot = evict();
        slots_[slot] = {key, clock_};
        slot_of_[key.code()] = slot;
        plan.bakes.push_back({key, slot});
    }
    for (const PageKey key : wanted) {
        plan.shown.push_back(find_shown(key).value());
        plan.pending += plan.shown.back().key != key;
    }
    return plan;
}

void PageCache::forget(dvec2 low_cells, dvec2 high_cells) {
    forget_if([&](dvec2 low, dvec2 high) { return touch(low, high, low_cells, high_cells); });
}

void PageCache::forget_if(const std::function<bool(dvec2, dvec2)>& is_stale) {
    constexpr double reach = 2.0 * glsl::page_border / glsl::page_size;
    std::erase_if(slot_of_, [&](const auto& entry) {
        Slot& slot = slots_[entry.second];
        const dvec2 low = (dvec2(slot.key.at) - reach) * slot.key.side_cells();
        const dvec2 high = (dvec2(slot.key.at) + 1.0 + reach) * slot.key.side_cells();
        if (!is_stale(low, high)) return false;
        slot.last_shown = 0;
        return true;
    });
}

} // namespace hg::render
