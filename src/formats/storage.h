#pragma once

#include "formats/archives/file_tree.h"

#include <functional>

namespace hg::formats {

/// What paths lead into: the disk, or a game's own pack. Paths into a pack match in any letter case and with either
/// slash. Copies share the pack, and any thread may use them.
class Storage {
public:
    using ReadPacked = std::function<Bytes(const std::string& name)>;

    Storage() = default;
    Storage(std::span<const std::string> names, ReadPacked read);

    /// Null for the disk.
    const SharedFileTree& pack() const { return pack_; }
    std::string packed_name(const std::filesystem::path& path) const;

    Bytes read(const std::filesystem::path& path) const;
    bool is_file(const std::filesystem::path& path) const;
    bool is_folder(const std::filesystem::path& path) const;
    std::vector<std::filesystem::path> list(const std::filesystem::path& folder) const;

    /// `folder / name`, in the letter case of what exists there.
    std::filesystem::path find(std::filesystem::path folder, const std::filesystem::path& name) const;

private:
    SharedFileTree pack_;
};

} // namespace hg::formats
