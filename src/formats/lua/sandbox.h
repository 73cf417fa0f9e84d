#pragma once

#include "core/files.h"
#include "formats/lua/lua_value.h"

#include <chrono>

namespace hg::formats {

/// What scripts may still spend. Those that share one budget are limited together.
struct LuaBudget {
    int64_t instructions = 50'000'000;
    size_t memory_bytes = size_t(128) << 20; ///< For each script.

    /// One instruction may copy or compare a long string, so their count alone does not bound the time. It is the
    /// thread's own, so a busy machine refuses no sound script.
    std::chrono::nanoseconds time = std::chrono::milliseconds(400);
};

/// Runs a Lua 5.1 program and gives the first value that it returns. The program has the string, table and math
/// libraries and Spring's `lowerkeys`, and no way to reach files, processes or the network.
LuaValue run_lua(ByteSpan source, const std::string& name, LuaBudget& budget);

} // namespace hg::formats
