#pragma once

#include "apps/viewer/clock.h"

#include <filesystem>
#include <vector>

namespace hg::editor {

/// Looks at files a few times a second, which works on every file system, and through editors that save by renaming.
class FileWatch {
public:
    using Time = std::filesystem::file_time_type;

    FileWatch() = default;

    /// A file that was written after `read_at` counts as changed.
    FileWatch(std::vector<std::filesystem::path> files, Time read_at);

    /// True once for each change, when the files have stayed as they are from one look to the next.
    bool take_change();

    /// Looks at once, for a change that `take_change` has yet to report.
    bool has_change() const { return look() != known_; }

private:
    using Stamps = std::vector<std::pair<Time, uintmax_t>>;
    Stamps look() const;

    std::vector<std::filesystem::path> files_;
    Stamps known_, latest_;
    viewer::Clock::time_point last_look_;
};

} // namespace hg::editor
