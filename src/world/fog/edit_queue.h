#pragma once

#include "world/fog/grid.h"

#include <functional>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

namespace hg::world {

/// A change to the ground or to what stands on it, within a circle.
struct Edit {
    /// What decides whether the order of two edits matters.
    enum class Kind : uint8_t { Free, Raise, Level, Paint };

    dvec2 centre_m{0};
    double radius_m = 0;
    std::function<void()> apply;
    Kind kind = Kind::Free;
};

/// Edits that wait until some cell of their circle is seen. They are listed by cell, so waiting costs nothing.
///
/// An edit takes along the earlier ones that it overlaps and does not commute with, so the ground always ends up as it
/// would have without fog.
class EditQueue {
public:
    explicit EditQueue(const FogGrid& grid) : grid_(grid), seen_(grid.plane_words()) {}

    /// Applies it at once if it is in sight.
    void submit(Edit edit);

    /// Takes the plane of visible cells, and applies what has come into sight.
    void look(std::span<const uint32_t> visible);
    void apply_all();

    size_t size() const { return waiting_.size(); }

private:
    struct Waiting {
        Edit edit;
        std::vector<CellBits> cells;
    };

    struct Entry {
        uint64_t serial = 0;
        uint32_t mask = 0;
    };

    std::vector<CellBits> cells_of(const Edit& edit) const;
    void add_predecessors(std::set<uint64_t>& due) const;
    void apply(std::set<uint64_t> due);

    FogGrid grid_;
    std::vector<uint32_t> seen_;
    std::unordered_map<uint64_t, Waiting> waiting_;
    std::unordered_map<uint32_t, std::vector<Entry>> by_word_;
    uint64_t next_serial_ = 0;
};

} // namespace hg::world
