#pragma once

#include "formats/map_package.h"
#include "formats/spring/smf.h"

namespace hg::formats {

/// Stands the features of the .smf and of the feature placer's list on the map's terrain. Steam vents become markers.
void add_features(const Smf& smf, MapPackage& package, content::Map& map);

} // namespace hg::formats
