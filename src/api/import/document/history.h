#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace hg::document {

/// Steps of edits. An edit records a swap, which exchanges a part of the document with a copy of that part as it was.
/// The same swap therefore undoes and redoes, and both are exact.
class History {
public:
    /// Which part a swap is for: a step needs only its first copy of each.
    using Part = std::pair<const void*, size_t>;

    /// Equal positions mean equal contents.
    struct Position {
        uint64_t any = 0;
        uint64_t map = 0; ///< Without the steps that changed only how the map is seen.
    };

    struct Step {
        std::string name;
        Position end;
        std::vector<std::function<void()>> swaps;
        size_t bytes = 0;
    };

    void start_step(std::string name);
    void end_step() { recorded_.clear(); }

    bool has_recorded(Part part) const { return recorded_.contains(part); }
    void record(Part part, size_t bytes, std::function<void()> swap);
    void note_map_change() { done_.back().end.map = done_.back().end.any; }

    void undo();
    void redo();
    const Step* last_done() const { return done_.empty() ? nullptr : &done_.back(); }
    const Step* last_undone() const { return undone_.empty() ? nullptr : &undone_.back(); }
    Position position() const { return done_.empty() ? start_ : done_.back().end; }

private:
    void forget_oldest();

    std::deque<Step> done_, undone_;
    std::set<Part> recorded_; ///< By the open step; empty if none is open.
    std::string next_name_ = "Edit";
    Position start_;
    uint64_t step_count_ = 0;
};

} // namespace hg::document
