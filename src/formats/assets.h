#pragma once

#include "content/grid.h"
#include "core/files.h"
#include "formats/archives/file_tree.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hg::formats {

inline constexpr int64_t max_asset_pixels = int64_t(1) << 29;

/// Folders and archives seen as one tree of files. Names match in any letter case and with either slash, may hold
/// "..", and never lead outside what was mounted. Once all is mounted, any thread may call the rest.
class Assets {
public:
    Assets();
    Assets(Assets&&) noexcept;
    Assets& operator=(Assets&&) noexcept;
    ~Assets();

    /// Shows a folder's or an archive's files under `prefix`. Earlier mounts hide later ones.
    void mount(const std::filesystem::path& folder_or_archive, std::string_view prefix = "");

    /// Shows one folder of a tree, given by its plain name. A `prefix` may end in "*", which matches any one name.
    void mount_tree(SharedFileTree tree, std::string_view folder, std::string_view prefix);

    /// Mounts a game's folder and the archives in it, or one such archive.
    void mount_game(const std::filesystem::path& folder_or_archive);

    bool contains(std::string_view name) const;

    /// The full names of the files directly in a folder, in lower case and sorted.
    std::vector<std::string> list(std::string_view folder) const;

    /// Empty if there is no such file.
    std::optional<Bytes> read(std::string_view name) const;

    /// The path of a file that exists, as the user would write it, for messages.
    std::string describe(std::string_view name) const;

    /// Decodes each picture once. Null if it is absent or damaged; it is then noted as missing.
    content::SharedImage image(std::string_view name);

    /// Decodes a picture that lies within a file. Throws if it is damaged.
    content::Image decode(ByteSpan bytes, const std::string& name);

    /// All pictures share `max_asset_pixels`; past it they count as damaged. This throws if any did, naming `owner`.
    void check_pixel_limit(const std::string& owner) const;

    /// A picture made from others, shared by all who ask for the same `key`.
    content::SharedImage derived_image(const std::string& key, const std::function<content::SharedImage()>& make);

    void note_missing(std::string_view name);

    /// Sorted, each once.
    std::vector<std::string> missing() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace hg::formats
