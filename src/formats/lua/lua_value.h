#pragma once

#include "core/math.h"

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace hg::formats {

inline constexpr int max_lua_depth = 100;
inline constexpr size_t max_lua_values = 2'000'000;

/// Data from a game's description file. A look-up never fails: what is absent is nil, so look-ups can be chained.
class LuaValue {
public:
    struct Field;

    /// Offsets into a file's text, behind any byte-order mark.
    struct Span {
        size_t start = 0, end = 0;
    };
    Span span;            ///< Where `parse_lua_literals` found it.
    size_t key_start = 0; ///< Likewise of its key, if it is a table's field.

    // None can be inline, since Field is incomplete here.
    LuaValue();
    explicit LuaValue(bool value);
    explicit LuaValue(double value);
    explicit LuaValue(std::string value);
    LuaValue(const LuaValue&);
    LuaValue(LuaValue&&) noexcept;
    LuaValue& operator=(const LuaValue&);
    LuaValue& operator=(LuaValue&&) noexcept;
    ~LuaValue();

    static LuaValue table();

    bool is_nil() const;
    bool is_table() const;

    /// Matches in any letter case, and the last of equal keys wins. It searches: to visit many, use `fields`.
    const LuaValue& operator[](std::string_view key) const;

    /// Counts from 1, as Lua does, and also finds keys such as `[0]`.
    const LuaValue& operator[](int index) const;

    /// The values of keys 1, 2, 3…
    const std::vector<LuaValue>& items() const;

    /// The other keys, in the file's order and letter case.
    const std::vector<Field>& fields() const;

    /// A finite number, or text that holds one.
    std::optional<double> number() const;
    float number_or(float otherwise) const;

    /// Empty unless this is text.
    const std::string& text() const;

    /// Text as it is, and a number in its shortest form.
    std::string as_key() const;

    /// True for `true`, for "true" and for numbers other than zero.
    bool is_true() const;

    /// The first three items, if they are numbers.
    std::optional<vec3> vector() const;

    /// Both make this a table.
    void append(LuaValue value);
    void set(std::string key, LuaValue value);

    /// Removes the last item, which must exist.
    LuaValue take_last();

private:
    struct Table {
        std::vector<LuaValue> items;
        std::vector<Field> fields;
    };

    Table& as_table();

    std::variant<std::monostate, bool, double, std::string, Table> value_;
};

struct LuaValue::Field {
    std::string key;
    LuaValue value;
};

} // namespace hg::formats
