#include "formats/lua/literal_parser.h"
#include "formats/lua/sandbox.h"
#include "maps/packages.h"
#include "support/seeds.h"

namespace hg::formats {
namespace {

using namespace test;

LuaValue parse(std::string_view text) {
    return parse_lua_literals(keep_seed("a.lua", bytes_of(text)), "a.lua");
}

LuaValue run(std::string_view text) {
    LuaBudget budget{.instructions = 1'000'000, .memory_bytes = 8 << 20, .time = std::chrono::seconds(60)};
    return run_lua(keep_seed("a.lua", bytes_of(text)), "mapinfo.lua", budget);
}

TEST(LuaLiterals, ReadTheGamesDialect) {
    const LuaValue file = parse("\xEF\xBB\xBF# comment\r\n--[[ long\n} ]] version = 3 -- short\r\n"
                                R"(UnitBlueprint {
        ['Name'] = STRING( "it's \"x\"" ), Path = 'env\layers\\a.dds'  Joined = 'a' .. [[b]];
        At = VECTOR3( -0, 1.5e1, -.5 ), On = BOOLEAN(true), Rate = 1 + 10/20 * 2, Mask = 0x10,
        Audio = Sound { Cue = 'c' }, Who = categories.NAVAL * categories.TECH1 - (categories.AIR),
        List = { [0] = 'zero', 'one', [2] = 'two' }, name = 'last',
    })");
    const LuaValue& unit = file["unitblueprint"];
    EXPECT_EQ(file["Version"].number(), 3);
    EXPECT_EQ(unit.fields()[0].value.text(), "it's \"x\"");
    EXPECT_EQ(unit["NAME"].text(), "last");
    EXPECT_EQ(unit["Path"].text(), "env\\layers\\a.dds");
    EXPECT_EQ(unit["Joined"].text(), "ab");
    EXPECT_EQ(unit["At"].vector(), vec3(0, 15, -0.5f));
    EXPECT_TRUE(unit["On"].is_true());
    EXPECT_EQ(unit["Rate"].number(), 2);
    EXPECT_EQ(unit["Mask"].number(), 16);
    EXPECT_EQ(unit["Audio"]["Cue"].text(), "c");
    EXPECT_TRUE(unit["Who"].is_nil());
    EXPECT_EQ(unit["List"][0].text() + unit["List"][1].text() + unit["List"][2].text(), "zeroonetwo");
    EXPECT_TRUE(unit["absent"][3]["too"].is_nil());
}

TEST(LuaLiterals, NameTheLineOfWhatIsWrong) {
    EXPECT_THAT([] { parse("a = 1\nb = {\n c = 2,"); }, fails_with("a.lua: line 2", "ends before this {"));
    EXPECT_THAT([] { parse("\n\na = 'b"); }, fails_with("line 3", "string never ends"));
    EXPECT_THAT([] { parse(std::string(100'000, '{')); }, fails_with("nested"));
    EXPECT_THAT([] { parse(std::string(100'000, '(')); }, fails_with("nested"));
}

TEST(LuaSandbox, RunsLua51AsMapsWriteIt) {
    const LuaValue info = run("\xEF\xBB\xBF"
                              R"(
        local info = { Name = "A\Map"; Teams = { [0] = { x = (4) }, { x = 5 } }, files = {} }
        local function lower(t)
            local keys = {}
            for key, value in pairs(t) do
                if type(key) == "string" and key ~= key:lower() then table.insert(keys, key) end
                if type(value) == "table" then lower(value) end
            end
            for _, key in ipairs(keys) do t[key:lower()], t[key] = t[key], nil end
        end
        lower(info)
        if Spring then VFS.Include("options.lua") end
        getfenv().shared = math.pow(2, 3) + table.getn{1, 2} + unpack{1} + loadstring("return 1")()
        for word in string.gfind("c.lua b.lua", "(%a+)%.lua") do table.insert(info.files, 1, word) end
        table.insert(info.files, "a")
        table.sort(info.files)
        table.remove(info.files, 2)
        info.text = string.format("%d%% %s %.1f", 7.9, table.concat(info.files, "+"), shared)
        info.trimmed = ("  x y "):match("^%s*(.-)%s*$")
        return lowerkeys(info))");
    EXPECT_EQ(info["name"].text(), "A\\Map");
    EXPECT_EQ(info["teams"][0]["x"].number(), 4);
    EXPECT_EQ(info["teams"][1]["x"].number(), 5);
    EXPECT_EQ(info["text"].text(), "7% a+c 12.0");
    EXPECT_EQ(info["trimmed"].text(), "x y");
}

TEST(LuaSandbox, HasNoWayOut) {
    EXPECT_TRUE(run("return io or os or package or require or dofile or loadfile or debug or coroutine").is_nil());
    EXPECT_THAT(run("return select(2, load('\\27Lua'))").text(), testing::HasSubstr("binary chunk"));
    EXPECT_THAT([] { run("\x1bLua"); }, fails_with("binary chunk"));
}

TEST(LuaSandbox, StopsEveryKindOfEndlessScript) {
    for (const char* script : {
             "while true do end",
             "while true do pcall(function() while true do end end) end",
             "local function spin() while true do end end xpcall(spin, spin)",
             "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)",
             "table.remove(setmetatable({}, {__len = function() return 1 << 60 end}), 1)",
             "table.sort(setmetatable({}, {__len = function() return 1 << 30 end, __index = type}), rawequal)",
             "table.concat({}, '', 1, 1 << 60)",
             "('a'):rep(200):find(('a*'):rep(20) .. 'b')",
             "('a'):rep(1e6):find(('a'):rep(5e5) .. 'b', 1, true)",
         }) {
        EXPECT_THAT([&] { run(script); }, fails_with("mapinfo.lua", "too long")) << script;
    }
    EXPECT_EQ(run("setmetatable({}, {__gc = function() while true do end end}) return #(''):rep(1e18)").number(), 0);
}

TEST(LuaSandbox, CapsMemoryAndTheResult) {
    EXPECT_THAT([] { run("local s = 'x' while true do s = s .. s end"); }, fails_with("too much memory"));
    EXPECT_THAT([] { run("local t = {} t.self = t return t"); }, fails_with("nested"));
    EXPECT_THAT([] { run("local t = {} for i = 1, 60 do t = {t, t} end return t"); }, fails_with("too large"));
}

TEST(LuaSandbox, NamesTheLineOfAnError) {
    EXPECT_THAT([] { run("local a = {\r\nb = = }"); }, fails_with("mapinfo.lua: line 2: "));
    EXPECT_THAT([] { run("\n\nreturn Spring.GetMapOptions()"); }, fails_with("mapinfo.lua: line 3: ", "Spring"));
}

} // namespace
} // namespace hg::formats
