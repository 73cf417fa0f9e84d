#include "apps/editor/recovery.h"

#include "apps/editor/user_state.h"

#include <highground/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

namespace hg::editor {
namespace fs = std::filesystem;
namespace {

/// A copy is made after this long without an edit, or during edits that go on for the second. One that
/// failed is tried again after the second.
constexpr double rest_s = 1, longest_wait_s = 15;

fs::path recovery_root() {
    return state_folder() / "recovery";
}

} // namespace

Recovery::~Recovery() {
    if (job_.valid()) job_.wait();
}

bool Recovery::lock(const fs::path& folder) {
    lock_ = apps::lock_file(folder / "lock");
    if (lock_) folder_ = folder;
    return lock_ != nullptr;
}

std::vector<std::shared_ptr<Recovery>> Recovery::find_orphans() {
    std::vector<std::shared_ptr<Recovery>> orphans;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(recovery_root(), ignored)) {
        const auto orphan = std::make_shared<Recovery>();
        if (fs::exists(entry.path() / "scene.toml", ignored) && orphan->lock(entry.path())) orphans.push_back(orphan);
    }
    std::ranges::sort(orphans, std::greater(),
                      [&](const auto& orphan) { return fs::last_write_time(orphan->scene_file(), ignored); });
    return orphans;
}

fs::path Recovery::input() const {
    const std::vector<fs::path> paths = read_paths(folder_ / "input.txt");
    return paths.empty() ? fs::path() : paths[0];
}

fs::file_time_type Recovery::first_copied_at() const {
    std::error_code ignored;
    return fs::last_write_time(folder_ / "input.txt", ignored);
}

void Recovery::follow(const Document& document, const fs::path& input) {
    if (std::exchange(seen_revision_, document.revision()) != document.revision()) last_edit_ = viewer::Clock::now();
    if (job_.valid() && job_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) finish_copy();
    const bool is_retry_due = !is_copied_ && viewer::seconds_since(last_try_) > longest_wait_s;
    if (job_.valid() || (tried_revision_ == document.revision() && !is_retry_due)) return;
    if (!waiting_since_) waiting_since_ = viewer::Clock::now();
    if (viewer::seconds_since(last_edit_) > rest_s || viewer::seconds_since(*waiting_since_) > longest_wait_s)
        start_copy(document, input);
}

void Recovery::copy_now(const Document& document, const fs::path& input) {
    if (job_.valid()) job_.wait();
    start_copy(document, input);
    finish_copy();
}

void Recovery::finish_copy() {
    job_.get();
    is_copied_ = true;
}

void Recovery::start_copy(const Document& document, const fs::path& input) {
    tried_revision_ = document.revision();
    is_copied_ = false;
    last_try_ = viewer::Clock::now();
    waiting_since_.reset();
    if (folder_.empty()) {
        std::random_device random;
        const fs::path folder = recovery_root() / fmt::format("{:08x}{:08x}", random(), random());
        std::error_code ignored;
        fs::create_directories(folder, ignored);
        fs::permissions(folder, fs::perms::owner_all, ignored);
        if (!lock(folder)) throw Error(fmt::format("{}: the folder cannot be written", folder.string()));
    }
    if (input != this->input()) write_paths(folder_ / "input.txt", {input});
    job_ = std::async(std::launch::async, document.save_job(scene_file()));
}

void Recovery::discard() {
    if (job_.valid()) job_.wait();
    job_ = {};
    tried_revision_.reset();
    waiting_since_.reset();
    if (folder_.empty()) return;
    std::error_code ignored;
    fs::remove(scene_file(), ignored);
    lock_.reset();
    fs::remove_all(std::exchange(folder_, {}), ignored);
}

} // namespace hg::editor
