#pragma once

#include "formats/map_package.h"

namespace hg::formats {

content::Map read_spring_map(MapPackage& package);

} // namespace hg::formats
