#pragma once

#include <string_view>

namespace hg::formats {

/// Shapes Lua 5.4's globals into a safe Lua 5.1, then runs the source and name that it is called with.
/// The budget is checked by a hook, so everything that could run long where hooks do not fire is replaced.
inline constexpr std::string_view sandbox_prelude = R"lua(
local source, name = ...
local load, pcall, rawset, setmetatable = load, pcall, rawset, setmetatable
local concat, sort, unpack, floor = table.concat, table.sort, table.unpack, math.floor
local format, gsub, rep, tostring, type, error = string.format, string.gsub, string.rep, tostring, type, error
local function nothing() end

dofile, loadfile, string.dump, string.pack, table.move = nil
print, warn, collectgarbage = nothing, nothing, nothing
math.randomseed(1)

-- Lua 5.1 accepts any character after a backslash. The backslash is kept, since people type them in paths.
local function compile(text, chunk)
    return load(gsub(text, "\\(.)", setmetatable({}, {__index = function(_, c)
        if not ("abfnrtv\\\"'\r\n0123456789"):find(c, 1, true) then return "\\\\" .. c end
    end})), chunk, "t")
end
_G.load, loadstring = compile, compile

-- Hooks are off in finalisers and in handlers of a hook's error.
function _G.setmetatable(t, meta)
    if meta then rawset(meta, "__gc", nil) end
    return setmetatable(t, meta)
end
function xpcall(f, handler)
    local function finish(ok, ...)
        if ok then return ok, ... end
        return ok, handler(...)
    end
    return finish(pcall(f))
end

-- A table can claim any length, and the library's loops over it are in C.
function table.insert(t, ...)
    local at, value = ...
    if select("#", ...) == 1 then at, value = #t + 1, at end
    for i = #t, at, -1 do t[i + 1] = t[i] end
    t[at] = value
end
function table.remove(t, at)
    local last = #t
    at = at or last
    if at < 1 or at > last then return end
    local value = t[at]
    for i = at, last do t[i] = t[i + 1] end
    return value
end
function table.concat(t, separator, first, last)
    local copy = {}
    for i = first or 1, last or #t do copy[#copy + 1] = tostring(t[i]) end
    return concat(copy, separator)
end
function table.sort(t, less)
    sort(t, function(a, b) if less then return less(a, b) end return a < b end)
end
function string.rep(text, count) return text == "" and "" or rep(text, floor(count)) end

-- Matching backtracks in C. Its q repetitions can divide n characters in (n + q choose q) ways.
for _, key in ipairs{"find", "match", "gmatch", "gsub"} do
    local search = string[key]
    string[key] = function(text, pattern, third, plain)
        if type(text) == "number" then text = tostring(text) end
        if type(pattern) == "number" then pattern = tostring(pattern) end
        if type(text) ~= "string" or type(pattern) ~= "string" then error(key .. " needs text and a pattern", 2) end
        local _, repetitions = gsub(gsub(gsub(pattern, "%%[b%d]", "*"), "%%%p", ""), "[*+?-]", "")
        if key == "find" and plain then repetitions = 0 end
        local ways = 1 + #pattern / 8
        for q = 1, repetitions + 1 do ways = ways * (#text + q) / q end
        if ways > 1e8 then error("this pattern could take too long on " .. #text .. " characters", 2) end
        return search(text, pattern, third, plain)
    end
end

-- What Lua 5.1 has and 5.4 lacks.
function string.format(pattern, ...)
    local values, i = {...}, 0
    gsub(pattern, "%%[-+ #%d.]*(.?)", function(kind)
        if kind ~= "%" then i = i + 1 end
        if ("dixXc"):find(kind, 1, true) and type(values[i]) == "number" then values[i] = math.modf(values[i]) end
    end)
    return format(pattern, unpack(values, 1, select("#", ...)))
end
function getfenv() return _G end
function setfenv(f) return f end
function table.getn(t) return #t end
function table.foreach(t, f) for key, value in pairs(t) do f(key, value) end end
function math.pow(a, b) return a ^ b end
function math.log10(x) return math.log(x, 10) end
_G.unpack, table.maxn, string.gfind, math.mod, math.atan2 = unpack, table.getn, string.gmatch, math.fmod, math.atan

-- Look-ups in the result ignore case already.
function lowerkeys(t) return t end

local program, problem = compile(source, "=" .. name)
if not program then error(problem, 0) end
return program()
)lua";

} // namespace hg::formats
