#pragma once

#include "formats/lua/lua_value.h"
#include "formats/map_package.h"
#include "formats/spring/smf.h"

namespace hg::formats {

/// Gives a map that has its terrain the ground picture, the preview, the layers of detail, specular and emission.
void add_ground(const Smf& smf, const LuaValue& info, MapPackage& package, content::Map& map);

} // namespace hg::formats
