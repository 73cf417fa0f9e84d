#pragma once

#include "core/files.h"
#include "formats/lua/lua_value.h"

namespace hg::formats {

/// Reads the descriptor of an old Spring map into the table that a mapinfo.lua would return.
LuaValue parse_smd(ByteSpan bytes, const std::string& name);

} // namespace hg::formats
