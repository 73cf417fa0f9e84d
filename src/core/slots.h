#pragma once

#include "core/error.h"

#include <highground/types.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace hg {

/// Which rows of a table are in use, and by which generation of handle. A row's generation is odd while it is.
template <typename Handle> class Slots {
public:
    /// `noun` names the rows in messages.
    explicit Slots(const char* noun) : noun_(noun) {}

    /// Reuses a freed row if there is one.
    Handle add() {
        if (free_.empty()) return occupy(uint32_t(size()));
        const uint32_t index = free_.back();
        free_.pop_back();
        return occupy(index);
    }

    /// For tables that choose their own rows; they use `vacate` in place of `remove`.
    Handle occupy(uint32_t index) {
        if (index >= size()) generations_.resize(index + 1);
        return {index, ++generations_[index]};
    }

    void vacate(uint32_t index) { ++generations_[index]; }

    void remove(uint32_t index) {
        vacate(index);
        free_.push_back(index);
    }

    bool contains(Handle handle) const { return is_used(handle.index) && this->handle(handle.index) == handle; }

    /// Throws if the handle is stale.
    uint32_t index(Handle handle) const {
        if (!contains(handle)) fail("the {} does not exist: it was removed, or belongs to another scene", noun_);
        return handle.index;
    }

    /// Sorted, each once. Throws if any handle is stale.
    std::vector<uint32_t> indices(std::span<const Handle> handles) const {
        std::vector<uint32_t> rows;
        rows.reserve(handles.size());
        for (const Handle handle : handles) rows.push_back(index(handle));
        std::ranges::sort(rows);
        rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
        return rows;
    }

    Handle handle(uint32_t index) const { return {index, generations_[index]}; }
    bool is_used(uint32_t index) const { return index < size() && generations_[index] % 2 == 1; }
    size_t size() const { return generations_.size(); }

private:
    const char* noun_;
    std::vector<uint32_t> generations_;
    std::vector<uint32_t> free_;
};

} // namespace hg
