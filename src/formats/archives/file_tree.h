// Folders, zips and 7-Zip archives behind one interface.
#pragma once

#include "core/files.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace hg::formats {

inline constexpr uint64_t max_unpacked_file_bytes = uint64_t(1) << 30;
inline constexpr uint64_t max_unpacked_archive_bytes = uint64_t(3) << 29;
inline constexpr size_t max_archive_entries = 500'000;
inline constexpr size_t max_folder_depth = 64;

/// A name in lower case, with single forward slashes between its parts and without "." or "..".
/// Empty if it climbs above the root.
std::optional<std::string> plain_name(std::string_view name);

/// Either part may be empty.
std::string join_names(std::string_view folder, std::string_view name);

/// What precedes the last slash of a plain name.
std::string_view folder_of(std::string_view name);

/// What follows the last slash of either kind.
std::string_view bare_name(std::string_view path);

/// Takes plain names, and hides the debris that macOS leaves. Any thread may call it.
class FileTree {
public:
    struct Entry {
        std::string spelling; ///< The name in its own letter case, without its folder.
        bool is_folder = false;
        uint64_t position = 0; ///< Where an archive keeps it.
        uint64_t packed_bytes = 0;
        uint64_t bytes = 0;
    };
    using Listing = std::map<std::string, Entry, std::less<>>;

    virtual ~FileTree() = default;

    /// What lies directly in a folder, by lower-case name; nothing if there is no such folder.
    virtual const Listing& list(std::string_view folder) const = 0;

    /// Null unless it is a file.
    const Entry* find(std::string_view name) const;

    /// The file must exist. Throws an Error if it is damaged or too large.
    virtual Bytes read(std::string_view name) const = 0;

    /// The file's path as the user would write it, for messages.
    virtual std::string describe(std::string_view name) const = 0;

protected:
    static bool is_debris(std::string_view lower_name) {
        return lower_name == "__macosx" || lower_name.starts_with("._");
    }
};

using SharedFileTree = std::shared_ptr<const FileTree>;

/// Lists each folder when it is first asked for. Links that lead out of `folder` are hidden.
SharedFileTree open_folder(const std::filesystem::path& folder);

/// Reads only the directory of a zip or a 7-Zip archive.
SharedFileTree open_archive(const std::filesystem::path& path);

SharedFileTree open_file_tree(const std::filesystem::path& folder_or_archive);

} // namespace hg::formats
