#include "formats/lua/sandbox.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/lua/sandbox_prelude.h"

#include <lua.hpp>

#include <algorithm>
#include <cstdlib>
#include <ctime>

namespace hg::formats {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int instructions_per_check = 100;
constexpr size_t max_string_bytes = size_t(16) << 20;

std::chrono::nanoseconds thread_time() {
#ifdef CLOCK_THREAD_CPUTIME_ID
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
#else
    return Clock::now().time_since_epoch();
#endif
}

struct Meter {
    LuaBudget& budget;
    std::chrono::nanoseconds deadline = thread_time() + budget.time;
    Clock::time_point next_look; ///< The thread's clock is slow to read, and cannot outrun this one.
    size_t used_bytes = 0;

    bool has_time() {
        if (Clock::now() < next_look) return true;
        const std::chrono::nanoseconds left = deadline - thread_time();
        next_look = Clock::now() + left;
        return left.count() > 0;
    }
};

void* allocate(void* user, void* block, size_t old_bytes, size_t new_bytes) {
    Meter& meter = *static_cast<Meter*>(user);

    // For a new block, Lua passes its type in place of the old size.
    if (!block && old_bytes == LUA_TSTRING && new_bytes > max_string_bytes) return nullptr;
    const size_t others = meter.used_bytes - (block ? old_bytes : 0);
    if (new_bytes == 0) {
        std::free(block);
        meter.used_bytes = others;
        return nullptr;
    }
    void* moved = new_bytes <= meter.budget.memory_bytes - others ? std::realloc(block, new_bytes) : nullptr;
    if (moved) meter.used_bytes = others + new_bytes;
    return moved;
}

// Lua's errors leave by longjmp, so the functions that it calls hold nothing with a destructor.
void check_budget(lua_State* lua, lua_Debug*) {
    void* user = nullptr;
    lua_getallocf(lua, &user);
    Meter& meter = *static_cast<Meter*>(user);
    meter.budget.instructions -= instructions_per_check;
    if (meter.budget.instructions > 0 && meter.has_time()) return;

    // From now on every instruction fails, so that pcall cannot keep the script alive.
    lua_sethook(lua, check_budget, LUA_MASKCOUNT, 1);
    lua_pushliteral(lua, "the script runs for too long");
    lua_error(lua);
}

int run_source(lua_State* lua) {
    const auto& source = *static_cast<const std::string_view*>(lua_touserdata(lua, 1));
    luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
    luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
    luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
    if (luaL_loadbuffer(lua, sandbox_prelude.data(), sandbox_prelude.size(), "=library") != LUA_OK) lua_error(lua);
    lua_pushlstring(lua, source.data(), source.size());
    lua_pushliteral(lua, "line");
    lua_sethook(lua, check_budget, LUA_MASKCOUNT, instructions_per_check);
    lua_call(lua, 2, 1);
    return 1;
}

/// Copies a result by raw access alone, which runs no script and raises no Lua error.
class Copier {
public:
    Copier(lua_State* lua, const std::string& name, size_t limit_bytes)
        : lua_(lua), name_(name), left_bytes_(limit_bytes) {}

    LuaValue copy(int index, int depth = 0) {
        const int type = lua_type(lua_, index);

        // A small table can name one large value many times over.
        const size_t bytes = sizeof(LuaValue) + (type == LUA_TSTRING ? lua_rawlen(lua_, index) : 0);
        if (bytes > left_bytes_) fail("{}: the script's result is too large", name_);
        left_bytes_ -= bytes;

        switch (type) {
        case LUA_TBOOLEAN: return LuaValue(lua_toboolean(lua_, index) != 0);
        case LUA_TNUMBER: return LuaValue(lua_tonumber(lua_, index));
        case LUA_TSTRING: return LuaValue(std::string(lua_tostring(lua_, index)));
        case LUA_TTABLE: return copy_table(lua_absindex(lua_, index), depth + 1);
        default: return {};
        }
    }

private:
    LuaValue copy_table(int index, int depth) {
        if (depth > max_lua_depth || !lua_checkstack(lua_, 3))
            fail("{}: tables are nested more than {} deep", name_, max_lua_depth);
        LuaValue table = LuaValue::table();
        lua_Integer count = 0;
        for (; lua_rawgeti(lua_, index, count + 1) != LUA_TNIL; lua_pop(lua_, 1), ++count)
            table.append(copy(-1, depth));

        // The nil that ended the items starts the walk. Its order varies from run to run, hence the sort.
        std::vector<LuaValue::Field> fields;
        for (; lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
            const lua_Integer position = lua_isinteger(lua_, -2) ? lua_tointeger(lua_, -2) : 0;
            if (position < 1 || position > count) fields.push_back({copy(-2, depth).as_key(), copy(-1, depth)});
        }
        std::ranges::sort(fields, {}, &LuaValue::Field::key);
        for (LuaValue::Field& field : fields) table.set(std::move(field.key), std::move(field.value));
        return table;
    }

    lua_State* lua_;
    const std::string& name_;
    size_t left_bytes_;
};

} // namespace

LuaValue run_lua(ByteSpan source, const std::string& name, LuaBudget& budget) {
    if (budget.instructions <= 0 || budget.time <= Clock::duration()) fail("{}: the scripts run for too long", name);
    Meter meter{budget};
    const std::unique_ptr<lua_State, decltype(&lua_close)> state(lua_newstate(allocate, &meter), lua_close);
    std::string_view text = as_text(source);
    int status = LUA_ERRMEM;
    if (state) {
        lua_pushcfunction(state.get(), run_source);
        lua_pushlightuserdata(state.get(), &text);
        status = lua_pcall(state.get(), 1, 1, 0);
    }
    budget.time = meter.deadline - thread_time();
    if (status == LUA_ERRMEM) fail("{}: the script needs too much memory", name);

    LuaValue result = Copier(state.get(), name, budget.memory_bytes).copy(-1);
    if (status == LUA_OK) return result;
    std::string cause = result.text().empty() ? "the script failed" : result.text().substr(0, 200);
    if (cause.starts_with("line:")) cause[4] = ' ';
    fail("{}: {}", name, cause.substr(0, cause.find_first_of("\r\n")));
}

} // namespace hg::formats
