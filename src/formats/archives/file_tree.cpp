#include "formats/archives/file_tree.h"

#include "core/text.h"
#include "formats/archives/listed_tree.h"

#include <algorithm>
#include <mutex>

namespace hg::formats {
namespace fs = std::filesystem;
namespace {

std::string_view last_part(std::string_view name) {
    return name.substr(name.rfind('/') + 1);
}

class FolderTree final : public FileTree {
public:
    explicit FolderTree(fs::path root) : root_(std::move(root)) {}

    const Listing& list(std::string_view folder) const override { return visit(folder).listing; }
    Bytes read(std::string_view name) const override { return read_file(path_of(name)); }
    std::string describe(std::string_view name) const override { return path_of(name).string(); }

private:
    struct Folder {
        fs::path path;
        Listing listing;
    };

    fs::path path_of(std::string_view name) const { return visit(folder_of(name)).path / find(name)->spelling; }

    const Folder& visit(std::string_view name) const {
        static const Folder absent;
        if (size_t(std::ranges::count(name, '/')) >= max_folder_depth) return absent;
        const std::scoped_lock lock(mutex_);
        if (const auto known = folders_.find(name); known != folders_.end()) return known->second;

        fs::path path = root_;
        if (!name.empty()) {
            const Folder& parent = visit(folder_of(name));
            const auto entry = parent.listing.find(last_part(name));
            if (entry == parent.listing.end() || !entry->second.is_folder) return absent;
            path = parent.path / entry->second.spelling;
        }
        return folders_.emplace(name, Folder{path, scan(path)}).first->second;
    }

    Listing scan(const fs::path& folder) const {
        Listing listing;
        std::error_code ignored;
        for (const fs::directory_entry& item : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
            const Entry entry{.spelling = item.path().filename().string(), .is_folder = item.is_directory(ignored)};
            const std::string key = lower_case(entry.spelling);
            if (is_debris(key) || !(entry.is_folder || item.is_regular_file(ignored))) continue;
            if (item.is_symlink(ignored) && leads_outside(item.path())) continue;

            // Of names that differ only in case, the same one wins on every file system.
            const auto [place, is_new] = listing.emplace(key, entry);
            if (!is_new && entry.spelling < place->second.spelling) place->second = entry;
        }
        return listing;
    }

    bool leads_outside(const fs::path& link) const {
        std::error_code ignored;
        const fs::path target = fs::relative(link, root_.empty() ? "." : root_, ignored);
        return target.empty() || *target.begin() == "..";
    }

    fs::path root_;
    mutable std::recursive_mutex mutex_;
    mutable std::map<std::string, Folder, std::less<>> folders_;
};

} // namespace

std::optional<std::string> plain_name(std::string_view name) {
    std::string plain;
    while (!name.empty()) {
        const std::string_view part = name.substr(0, name.find_first_of("/\\"));
        name.remove_prefix(std::min(part.size() + 1, name.size()));
        if (part == "..") {
            if (plain.empty()) return std::nullopt;
            plain.resize(folder_of(plain).size());
        } else if (!part.empty() && part != ".") {
            if (!plain.empty()) plain += '/';
            plain += part;
        }
    }
    return lower_case(plain);
}

std::string join_names(std::string_view folder, std::string_view name) {
    return std::string(folder).append(folder.empty() || name.empty() ? "" : "/").append(name);
}

std::string_view folder_of(std::string_view name) {
    const size_t slash = name.rfind('/');
    return name.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string_view bare_name(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

const FileTree::Entry* FileTree::find(std::string_view name) const {
    const Listing& listing = list(folder_of(name));
    const auto entry = listing.find(last_part(name));
    return entry == listing.end() || entry->second.is_folder ? nullptr : &entry->second;
}

void ListedTree::add_file(std::string_view stored_name, Entry entry) {
    entry.spelling = stored_name.substr(stored_name.find_last_of("/\\") + 1);
    const std::optional<std::string> plain = plain_name(stored_name);
    if (!plain || entry.spelling.empty() || size_t(std::ranges::count(*plain, '/')) >= max_folder_depth) return;
    for (std::string_view name = *plain; !name.empty(); name = folder_of(name)) {
        const std::string_view part = last_part(name);
        if (entry.is_folder) entry.spelling = part;
        if (is_debris(part) || !folders_[std::string(folder_of(name))].emplace(part, entry).second) return;
        ++entry_count_;
        entry = {.is_folder = true};
    }
}

SharedFileTree open_folder(const fs::path& folder) {
    return std::make_shared<FolderTree>(folder);
}

SharedFileTree open_file_tree(const fs::path& folder_or_archive) {
    std::error_code ignored;
    const bool is_folder = folder_or_archive.empty() || fs::is_directory(folder_or_archive, ignored);
    return is_folder ? open_folder(folder_or_archive) : open_archive(folder_or_archive);
}

} // namespace hg::formats
