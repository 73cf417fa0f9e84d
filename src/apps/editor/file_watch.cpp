#include "apps/editor/file_watch.h"

#include <algorithm>
#include <utility>

namespace hg::editor {
namespace fs = std::filesystem;

FileWatch::FileWatch(std::vector<fs::path> files, Time read_at)
    : files_(std::move(files)), known_(look()), latest_(known_) {
    const Time now = Time::clock::now();
    if (std::ranges::any_of(known_, [&](const auto& stamp) { return stamp.first > read_at && stamp.first <= now; }))
        known_.clear();
}

FileWatch::Stamps FileWatch::look() const {
    Stamps stamps;
    std::error_code ignored;
    for (const fs::path& file : files_)
        stamps.emplace_back(fs::last_write_time(file, ignored), fs::file_size(file, ignored));
    return stamps;
}

bool FileWatch::take_change() {
    constexpr double period_s = 0.4;
    if (viewer::seconds_since(last_look_) < period_s) return false;
    last_look_ = viewer::Clock::now();
    const Stamps earlier = std::exchange(latest_, look());
    return earlier == latest_ && std::exchange(known_, latest_) != latest_;
}

} // namespace hg::editor
