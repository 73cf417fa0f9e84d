#pragma once

#include "apps/cli/preview/drawing.h"

#include <highground/files.hpp>

namespace hg::cli {

/// A folder of previews, which any number of threads, processes and machines may fill at once.
///
/// Each picture has a file in `records` that says whose it is, what it was made from, and what the index lists for it.
class Gallery {
public:
    struct Place {
        std::string picture; ///< A file's name.
        std::string owner;
        std::filesystem::path input;
    };

    Gallery(std::filesystem::path folder, std::string_view format);

    /// Reserves the map's name for it, with a mark of its path if the name is shared or taken.
    Place claim(const FoundMap& map, bool name_is_shared) const;

    /// Whether the picture is whole, and made from what has this fingerprint.
    bool is_current(const Place& place, const std::string& made_from) const;

    void store(const Place& place, const std::string& made_from, const Map& map, const Preview& preview) const;

    /// Keeps an earlier picture, but lists the cause in its stead.
    void store_failure(const Place& place, const std::string& cause) const;

    /// Whether the file is one of the gallery's own, and so no part of a map that lies in the same folder.
    bool holds(const std::filesystem::path& file) const;

    /// Of all records, whichever run made them.
    void write_index() const;

private:
    std::filesystem::path record_path(const std::string& picture) const;
    std::string make_index() const;

    std::filesystem::path folder_;
    std::string extension_;
};

} // namespace hg::cli
