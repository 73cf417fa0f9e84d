#pragma once

#include "core/files.h"
#include "formats/lua/lua_value.h"

namespace hg::formats {

/// Reads the data in a file of Supreme Commander's Lua dialect, without running it. The result has a field for each
/// top-level assignment, and one for each top-level call, such as `UnitBlueprint { … }`, under the function's name.
///
/// A call stands for its argument, or for the list of its arguments. Arithmetic and `..` work on literals; any other
/// expression is nil. Commas are optional, and `#` starts a comment. Errors give `name` and the line.
LuaValue parse_lua_literals(ByteSpan bytes, const std::string& name);

/// The text without a leading "<LOC key>", which names its translation.
std::string without_loc_tag(std::string_view text);

} // namespace hg::formats
