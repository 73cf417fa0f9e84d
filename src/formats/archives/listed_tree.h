#pragma once

#include "formats/archives/file_tree.h"

namespace hg::formats {

/// A tree whose files are all known beforehand, from a flat list of their names.
class ListedTree : public FileTree {
public:
    const Listing& list(std::string_view folder) const override {
        static const Listing absent;
        const auto listing = folders_.find(folder);
        return listing == folders_.end() ? absent : listing->second;
    }

protected:
    /// Also adds its folders. Of equal names the first stays, and one that climbs out or lies too deep is left out.
    void add_file(std::string_view stored_name, Entry entry);

    size_t entry_count() const { return entry_count_; } ///< Files and folders.

private:
    std::map<std::string, Listing, std::less<>> folders_;
    size_t entry_count_ = 0;
};

} // namespace hg::formats
