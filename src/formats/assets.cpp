#include "formats/assets.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/images/images.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

namespace hg::formats {
namespace fs = std::filesystem;
namespace {

struct Mount {
    SharedFileTree tree;
    std::string folder;
    std::string prefix;

    /// The tree's own name for a plain name, if that lies under the prefix.
    std::optional<std::string> inner_name(std::string_view name) const {
        if (prefix.empty()) return join_names(folder, name);
        const bool is_wild = prefix.ends_with('*');
        size_t length = prefix.size() - (is_wild ? 1 : 0);
        if (!name.starts_with(std::string_view(prefix).substr(0, length))) return std::nullopt;
        if (is_wild) length = std::min(name.find('/', length), name.size());
        if (length < name.size() && name[length] != '/') return std::nullopt;
        return join_names(folder, name.substr(std::min(length + 1, name.size())));
    }
};

struct Location {
    const FileTree* tree = nullptr;
    std::string name;
};

} // namespace

struct Assets::State {
    std::vector<Mount> mounts;
    std::mutex mutex;
    std::map<std::pair<const FileTree*, std::string>, content::SharedImage> images;
    std::map<std::string, std::string> missing; ///< Spellings, by plain name.
    std::atomic<int64_t> pixels = 0;
    std::atomic<bool> is_past_limit = false;

    content::Image decode(ByteSpan bytes, const std::string& name) {
        int64_t own = 0;
        try {
            return decode_image(bytes, name, [&](ivec2 size) {
                own = int64_t(size.x) * size.y;
                const int64_t total = pixels += own;
                if (total > max_asset_pixels) is_past_limit = true;
                if (is_past_limit) fail("{}: with it, the pictures have more than {} pixels", name, max_asset_pixels);
            });
        } catch (const Error&) {
            pixels -= own; // A damaged header may claim any size.
            throw;
        }
    }

    std::optional<Location> locate(std::string_view name) const {
        const std::optional<std::string> plain = plain_name(name);
        if (!plain) return std::nullopt;
        for (const Mount& mount : mounts) {
            std::optional<std::string> inner = mount.inner_name(*plain);
            if (inner && mount.tree->find(*inner)) return Location{mount.tree.get(), std::move(*inner)};
        }
        return std::nullopt;
    }

    // No lock is held while decoding: the decoder's jobs may run another caller's job on this thread.
    content::SharedImage cached(const Location& place, const std::function<content::SharedImage()>& make) {
        const std::pair key(place.tree, place.name);
        if (const std::scoped_lock lock(mutex); images.contains(key)) return images[key];
        const content::SharedImage image = make();
        const std::scoped_lock lock(mutex);
        return images.emplace(key, image).first->second;
    }

    content::SharedImage decode(const Location& file) {
        return cached(file, [&]() -> content::SharedImage {
            try {
                return std::make_shared<content::Image>(decode(file.tree->read(file.name), file.name));
            } catch (const Error&) {
                return nullptr;
            }
        });
    }
};

Assets::Assets() : state_(std::make_unique<State>()) {}
Assets::Assets(Assets&&) noexcept = default;
Assets& Assets::operator=(Assets&&) noexcept = default;
Assets::~Assets() = default;

void Assets::mount(const fs::path& folder_or_archive, std::string_view prefix) {
    mount_tree(open_file_tree(folder_or_archive), "", prefix);
}

void Assets::mount_tree(SharedFileTree tree, std::string_view folder, std::string_view prefix) {
    state_->mounts.push_back({std::move(tree), std::string(folder), plain_name(prefix).value_or("")});
}

void Assets::mount_game(const fs::path& folder_or_archive) {
    const SharedFileTree tree = open_file_tree(folder_or_archive);
    mount_tree(tree, "", "");
    if (!fs::is_directory(folder_or_archive)) return;

    std::set<fs::path> paths;
    std::error_code ignored;
    for (const fs::directory_entry& item : fs::directory_iterator(folder_or_archive, ignored)) {
        paths.insert(item.path());
        const std::string name = lower_case(item.path().filename().string());
        if (name != "gamedata" && name != "games" && name != "base") continue;
        for (const fs::directory_entry& inner : fs::directory_iterator(item, ignored)) paths.insert(inner.path());
    }
    // Forged Alliance Forever's patches come before the archives that they override.
    for (const std::string_view suffix : {".nx2", ".nxt", ".scd", ".sdd", ".sdz", ".sd7"}) {
        for (const fs::path& path : paths) {
            if (lower_case(path.extension().string()) == suffix && !path.filename().string().starts_with("._"))
                mount(path);
        }
    }
}

bool Assets::contains(std::string_view name) const {
    return state_->locate(name).has_value();
}

std::vector<std::string> Assets::list(std::string_view folder) const {
    std::set<std::string> names;
    const std::optional<std::string> plain = plain_name(folder);
    for (const Mount& mount : state_->mounts) {
        const std::optional<std::string> inner = plain ? mount.inner_name(*plain) : std::nullopt;
        if (!inner) continue;
        for (const auto& [name, entry] : mount.tree->list(*inner)) {
            if (!entry.is_folder) names.insert(join_names(*plain, name));
        }
    }
    return {names.begin(), names.end()};
}

std::optional<Bytes> Assets::read(std::string_view name) const {
    const std::optional<Location> file = state_->locate(name);
    return file ? std::optional(file->tree->read(file->name)) : std::nullopt;
}

std::string Assets::describe(std::string_view name) const {
    const std::optional<Location> file = state_->locate(name);
    return file ? file->tree->describe(file->name) : std::string(name);
}

content::SharedImage Assets::image(std::string_view name) {
    const std::optional<Location> file = state_->locate(name);
    content::SharedImage picture = file ? state_->decode(*file) : nullptr;
    if (!picture) note_missing(name);
    return picture;
}

content::Image Assets::decode(ByteSpan bytes, const std::string& name) {
    return state_->decode(bytes, name);
}

void Assets::check_pixel_limit(const std::string& owner) const {
    if (state_->is_past_limit) fail("{}: its pictures have more than {} pixels in all", owner, max_asset_pixels);
}

content::SharedImage Assets::derived_image(const std::string& key, const std::function<content::SharedImage()>& make) {
    return state_->cached({nullptr, key}, make);
}

void Assets::note_missing(std::string_view name) {
    if (name.empty()) return;
    const std::scoped_lock lock(state_->mutex);
    std::string& spelling = state_->missing[plain_name(name).value_or(std::string(name))];

    // The choice among spellings must not depend on which thread came first.
    if (spelling.empty() || name < spelling) spelling = name;
}

std::vector<std::string> Assets::missing() const {
    const std::scoped_lock lock(state_->mutex);
    std::vector<std::string> names;
    names.reserve(state_->missing.size());
    for (const auto& [plain, spelling] : state_->missing) names.push_back(spelling);
    std::ranges::sort(names);
    return names;
}

} // namespace hg::formats
