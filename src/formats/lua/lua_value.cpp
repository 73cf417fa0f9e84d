#include "formats/lua/lua_value.h"

#include "core/text.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <ranges>

namespace hg::formats {
namespace {

template <typename T> const T& nothing() {
    static const T empty;
    return empty;
}

} // namespace

LuaValue::LuaValue() = default;
LuaValue::LuaValue(bool value) : value_(value) {}
LuaValue::LuaValue(double value) : value_(value) {}
LuaValue::LuaValue(std::string value) : value_(std::move(value)) {}
LuaValue::LuaValue(const LuaValue&) = default;
LuaValue::LuaValue(LuaValue&&) noexcept = default;
LuaValue& LuaValue::operator=(const LuaValue&) = default;
LuaValue& LuaValue::operator=(LuaValue&&) noexcept = default;
LuaValue::~LuaValue() = default;

LuaValue LuaValue::table() {
    LuaValue value;
    value.as_table();
    return value;
}

bool LuaValue::is_nil() const {
    return std::holds_alternative<std::monostate>(value_);
}

bool LuaValue::is_table() const {
    return std::holds_alternative<Table>(value_);
}

const LuaValue& LuaValue::operator[](std::string_view key) const {
    const std::string wanted = lower_case(key);
    for (const Field& field : fields() | std::views::reverse) {
        if (field.key.size() == wanted.size() && lower_case(field.key) == wanted) return field.value;
    }
    return nothing<LuaValue>();
}

const LuaValue& LuaValue::operator[](int index) const {
    if (index >= 1 && size_t(index) <= items().size()) return items()[size_t(index) - 1];
    return (*this)[std::to_string(index)];
}

const std::vector<LuaValue>& LuaValue::items() const {
    return is_table() ? std::get<Table>(value_).items : nothing<Table>().items;
}

const std::vector<LuaValue::Field>& LuaValue::fields() const {
    return is_table() ? std::get<Table>(value_).fields : nothing<Table>().fields;
}

std::optional<double> LuaValue::number() const {
    double value = NAN;
    if (const double* stored = std::get_if<double>(&value_)) value = *stored;
    if (const size_t start = text().find_first_not_of(" \t+"); start != std::string::npos)
        std::from_chars(text().data() + start, text().data() + text().size(), value);

    // Most callers keep a float, which must be finite too.
    return std::abs(value) <= std::numeric_limits<float>::max() ? std::optional(value) : std::nullopt;
}

float LuaValue::number_or(float otherwise) const {
    return float(number().value_or(otherwise));
}

const std::string& LuaValue::text() const {
    const std::string* stored = std::get_if<std::string>(&value_);
    return stored ? *stored : nothing<std::string>();
}

std::string LuaValue::as_key() const {
    const double* stored = std::get_if<double>(&value_);
    return stored ? fmt::format("{}", *stored) : text();
}

bool LuaValue::is_true() const {
    if (const bool* stored = std::get_if<bool>(&value_)) return *stored;
    return number_or(0) != 0 || lower_case(text()) == "true";
}

std::optional<vec3> LuaValue::vector() const {
    const std::optional<double> x = (*this)[1].number(), y = (*this)[2].number(), z = (*this)[3].number();
    return x && y && z ? std::optional(vec3(*x, *y, *z)) : std::nullopt;
}

void LuaValue::append(LuaValue value) {
    as_table().items.push_back(std::move(value));
}

void LuaValue::set(std::string key, LuaValue value) {
    if (key == std::to_string(items().size() + 1)) return append(std::move(value));
    as_table().fields.push_back({std::move(key), std::move(value)});
}

LuaValue LuaValue::take_last() {
    LuaValue last = std::move(as_table().items.back());
    as_table().items.pop_back();
    return last;
}

LuaValue::Table& LuaValue::as_table() {
    if (!is_table()) value_ = Table();
    return std::get<Table>(value_);
}

} // namespace hg::formats
