#pragma once

#include "apps/common/system.h"
#include "apps/viewer/clock.h"

#include <highground/document.hpp>

#include <future>

namespace hg::editor {

/// A copy of unsaved work, in a folder that its editor keeps locked. A folder that nobody has locked is a crash's.
class Recovery {
public:
    Recovery() = default;
    Recovery(const Recovery&) = delete;
    Recovery& operator=(const Recovery&) = delete;
    ~Recovery(); ///< Leaves the copy.

    /// The copies that crashes have left, locked until each object is gone; the newest first.
    static std::vector<std::shared_ptr<Recovery>> find_orphans();

    std::filesystem::path scene_file() const { return folder_ / "scene.toml"; }
    std::filesystem::path input() const; ///< What the work was opened from, or last saved as.
    std::filesystem::file_time_type first_copied_at() const;

    /// Copies the document on a thread, soon after it has changed. Throws if an earlier copy failed.
    void follow(const Document& document, const std::filesystem::path& input);
    void copy_now(const Document& document, const std::filesystem::path& input);
    void discard();

private:
    bool lock(const std::filesystem::path& folder);
    void start_copy(const Document& document, const std::filesystem::path& input);
    void finish_copy();

    std::filesystem::path folder_;
    apps::File lock_;
    std::future<void> job_;
    std::optional<uint64_t> tried_revision_;
    bool is_copied_ = false; ///< Whether that try has succeeded.
    uint64_t seen_revision_ = 0;
    viewer::Clock::time_point last_edit_, last_try_;
    std::optional<viewer::Clock::time_point> waiting_since_;
};

} // namespace hg::editor
