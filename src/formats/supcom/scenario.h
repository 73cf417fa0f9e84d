#pragma once

#include "formats/map_package.h"

namespace hg::formats {

/// What a map's _scenario.lua and _save.lua say. Either may be absent.
struct Scenario {
    std::string name;
    std::vector<content::Marker> markers;
    std::string file, save_file; ///< Their names in the package, if they are there.
};

/// Also settles which .scmap is meant, if the package holds several.
Scenario read_scenario(MapPackage& package, float metres_per_cell);

} // namespace hg::formats
