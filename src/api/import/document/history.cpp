#include "api/import/document/history.h"

#include <algorithm>

namespace hg::document {
namespace {

constexpr size_t max_history_bytes = size_t(512) << 20;

} // namespace

void History::start_step(std::string name) {
    end_step();
    next_name_ = std::move(name);
}

void History::record(Part part, size_t bytes, std::function<void()> swap) {
    if (recorded_.empty()) {
        undone_.clear();
        forget_oldest();
        done_.push_back({next_name_, {++step_count_, position().map}});
    }
    recorded_.insert(part);
    done_.back().swaps.push_back(std::move(swap));
    done_.back().bytes += bytes;
}

void History::forget_oldest() {
    size_t bytes = 0;
    for (const Step& step : done_) bytes += step.bytes;
    for (; bytes > max_history_bytes; done_.pop_front()) {
        bytes -= done_.front().bytes;
        start_ = done_.front().end;
    }
}

void History::undo() {
    end_step();
    if (done_.empty()) return;
    std::for_each(done_.back().swaps.rbegin(), done_.back().swaps.rend(), [](const auto& swap) { swap(); });
    undone_.push_back(std::move(done_.back()));
    done_.pop_back();
}

void History::redo() {
    end_step();
    if (undone_.empty()) return;
    for (const std::function<void()>& swap : undone_.back().swaps) swap();
    done_.push_back(std::move(undone_.back()));
    undone_.pop_back();
}

} // namespace hg::document
