#include "world/fog/edit_queue.h"

#include <algorithm>
#include <utility>

namespace hg::world {
namespace {

bool commute(Edit::Kind a, Edit::Kind b) {
    using enum Edit::Kind;
    if (a == Free || b == Free) return true;
    return a == b ? a == Raise : a == Paint || b == Paint;
}

} // namespace

std::vector<CellBits> EditQueue::cells_of(const Edit& edit) const {
    std::vector<CellBits> cells;
    const int last_row = grid_.cell_at(edit.centre_m + edit.radius_m).y;
    for (int row = grid_.cell_at(edit.centre_m - edit.radius_m).y; row <= last_row; ++row) {
        const double away_m =
            edit.centre_m.y - std::clamp(edit.centre_m.y, row * grid_.cell_m, (row + 1) * grid_.cell_m);
        const double half_m = std::sqrt(std::max(edit.radius_m * edit.radius_m - away_m * away_m, 0.0));
        const int last = grid_.cell_at(edit.centre_m + half_m).x;
        for (int column = grid_.cell_at(edit.centre_m - half_m).x; column <= last; ++column) {
            const CellBits bit = grid_.bit_of({column, row});
            if (cells.empty() || cells.back().word != bit.word) cells.push_back({bit.word});
            cells.back().mask |= bit.mask;
        }
    }
    return cells;
}

void EditQueue::submit(Edit edit) {
    std::vector<CellBits> cells = cells_of(edit);
    const bool is_seen = std::ranges::any_of(cells, [&](CellBits bits) { return seen_[bits.word] & bits.mask; });
    if (is_seen && edit.kind == Edit::Kind::Free) {
        edit.apply();
        return;
    }
    const uint64_t serial = next_serial_++;
    for (const CellBits bits : cells) by_word_[bits.word].push_back({serial, bits.mask});
    waiting_[serial] = {std::move(edit), std::move(cells)};
    if (is_seen) apply({serial});
}

void EditQueue::look(std::span<const uint32_t> visible) {
    std::set<uint64_t> due;
    for (uint32_t word = 0; word < seen_.size(); ++word) {
        const uint32_t fresh = visible[word] & ~std::exchange(seen_[word], visible[word]);
        if (fresh == 0 || !by_word_.contains(word)) continue;
        for (const Entry entry : by_word_.at(word)) {
            if (entry.mask & fresh) due.insert(entry.serial);
        }
    }
    apply(std::move(due));
}

void EditQueue::apply_all() {
    std::set<uint64_t> due;
    for (const auto& [serial, waiting] : waiting_) due.insert(serial);
    apply(std::move(due));
}

/// Walks backwards, so that it also visits those that it adds.
void EditQueue::add_predecessors(std::set<uint64_t>& due) const {
    for (auto serial = due.end(); serial != due.begin();) {
        const Waiting& later = waiting_.at(*--serial);
        if (later.edit.kind == Edit::Kind::Free) continue;
        for (const CellBits bits : later.cells) {
            for (const Entry entry : by_word_.at(bits.word)) {
                const bool precedes = entry.serial < *serial && (entry.mask & bits.mask) != 0;
                if (precedes && !commute(waiting_.at(entry.serial).edit.kind, later.edit.kind))
                    due.insert(entry.serial);
            }
        }
    }
}

void EditQueue::apply(std::set<uint64_t> due) {
    add_predecessors(due);
    std::set<uint32_t> words;
    std::vector<Edit> edits;
    for (const uint64_t serial : due) {
        Waiting waiting = std::move(waiting_.extract(serial).mapped());
        for (const CellBits bits : waiting.cells) words.insert(bits.word);
        edits.push_back(std::move(waiting.edit));
    }
    for (const uint32_t word : words)
        std::erase_if(by_word_.at(word), [&](Entry entry) { return due.contains(entry.serial); });
    for (const Edit& edit : edits) edit.apply();
}

} // namespace hg::world
