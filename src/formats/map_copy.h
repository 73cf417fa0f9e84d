#pragma once

#include "formats/file_set.h"

namespace hg::formats {

/// A game's map as its author saved it. Names are keys of `files`, or empty if there is no such file.
struct MapCopy {
    FileSet files;
    std::string map_file;
    std::string scenario_file;
    std::string save_file;
    std::vector<std::filesystem::path> sources; ///< Where the files lay, unless that was in an archive.

    bool is_supcom() const;

    /// The key of a file, given in any letter case and with either slash; empty if there is none.
    std::string find(std::string_view name) const;
};

/// Takes all of an archive or of a map's own folder. Of a folder that the map merely lies in, such as one of downloads,
/// it takes only what looks like the map's.
MapCopy copy_map(const std::filesystem::path& path);

} // namespace hg::formats
