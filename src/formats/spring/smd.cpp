#include "formats/spring/smd.h"

#include "core/error.h"
#include "core/text.h"

#include <algorithm>

namespace hg::formats {
namespace {

/// Three or four numbers make a vector; all else stays text, which a look-up can still read as a number.
LuaValue value_of(std::string_view text) {
    LuaValue numbers;
    for (std::string_view rest = text; !rest.empty() && numbers.items().size() < 4;) {
        const std::string word(rest.substr(0, rest.find_first_of(" \t,")));
        rest = trimmed(rest.substr(std::min(word.size() + 1, rest.size())));
        const std::optional<double> number = LuaValue(word).number();
        if (!number) break;
        numbers.append(LuaValue(*number));
    }
    return numbers.vector() ? numbers : LuaValue(std::string(text));
}

class Parser {
public:
    Parser(std::string_view text, const std::string& name) : text_(text), rest_(text), name_(name) {}

    LuaValue section(int depth) {
        if (depth > max_lua_depth) refuse(fmt::format("sections are nested more than {} deep", max_lua_depth));
        LuaValue table = LuaValue::table();
        for (skip(); !rest_.empty() && !(depth > 0 && accept("}")); skip()) {
            if (++count_ > max_lua_values) refuse(fmt::format("the file holds more than {} values", max_lua_values));
            if (accept("[")) {
                const std::string title = lower_case(until("]"));
                skip();
                if (!accept("{")) refuse("expected { after the section's name");
                table.set(title, section(depth + 1));
            } else if (const std::string key = lower_case(until("=\r\n")); last_stop_ == '=') {
                table.set(key, value_of(until(";\r\n")));
            }
            skip();
            if (depth > 0 && rest_.empty()) refuse("the file ends before a section is closed");
        }
        return table;
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const {
        fail("{}: line {}: {}", name_, 1 + std::ranges::count(text_.substr(0, text_.size() - rest_.size()), '\n'),
             cause);
    }

    bool accept(std::string_view token) {
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    /// Also consumes the character that it stops at.
    std::string_view until(std::string_view stops) {
        const std::string_view text = rest_.substr(0, rest_.find_first_of(stops));
        last_stop_ = text.size() < rest_.size() ? rest_[text.size()] : '\0';
        rest_.remove_prefix(std::min(text.size() + 1, rest_.size()));
        return trimmed(text);
    }

    void skip() {
        for (;;) {
            rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n;"), rest_.size()));
            if (accept("//"))
                until("\r\n");
            else if (accept("/*"))
                rest_.remove_prefix(std::min(rest_.find("*/"), rest_.size()));
            else if (!accept("*/"))
                return;
        }
    }

    std::string_view text_;
    std::string_view rest_;
    const std::string& name_;
    char last_stop_ = 0;
    size_t count_ = 0;
};

LuaValue without_prefix(const LuaValue& section, std::string_view prefix) {
    LuaValue table;
    for (const auto& [key, value] : section.fields())
        table.set(key.substr(key.starts_with(prefix) ? prefix.size() : 0), value);
    return table;
}

} // namespace

LuaValue parse_smd(ByteSpan bytes, const std::string& name) {
    const LuaValue file = Parser(as_text(bytes), name).section(0);
    const LuaValue& map = file["map"];
    if (!map.is_table()) fail("{}: it has no [MAP] section", name);

    LuaValue lighting = map["light"];
    lighting.set("groundDiffuseColor", map["light"]["GroundSunColor"]);
    lighting.set("unitDiffuseColor", map["light"]["UnitSunColor"]);
    LuaValue teams;
    for (const auto& [title, section] : map.fields()) {
        if (!title.starts_with("team")) continue;
        LuaValue team;
        team.set("startPos", without_prefix(section, "startpos"));
        teams.set(title.substr(4), std::move(team));
    }

    LuaValue info = map;
    info.set("resources", map);
    info.set("lighting", std::move(lighting));
    info.set("water", without_prefix(map["water"], "water"));
    info.set("splats", without_prefix(map["splats"], "splat"));
    info.set("teams", std::move(teams));
    return info;
}

} // namespace hg::formats
