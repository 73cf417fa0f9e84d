#include "formats/lua/literal_parser.h"

#include "core/error.h"
#include "core/text.h"

#include <algorithm>
#include <charconv>

namespace hg::formats {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

LuaValue combine(char operation, const LuaValue& left, const LuaValue& right) {
    if (!left.number() || !right.number()) return {};
    const double a = *left.number(), b = *right.number();
    return LuaValue(operation == '+' ? a + b : operation == '-' ? a - b : operation == '*' ? a * b : a / b);
}

/// Every method leaves the position on a token, never on a space or a comment.
class Parser {
public:
    Parser(std::string_view text, const std::string& name) : text_(text), name_(name) {}

    LuaValue file() {
        LuaValue globals = LuaValue::table();
        advance(0);
        while (at_ < text_.size()) {
            if (!is_letter(peek())) {
                primary();
                continue;
            }
            const std::string name(identifier());
            if (accept('='))
                globals.set(name, expression());
            else if (peek() == '{' || peek() == '(')
                globals.set(name, primary());
        }
        return globals;
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const {
        fail("{}: line {}: {}", name_, 1 + std::ranges::count(text_.substr(0, at_), '\n'), cause);
    }

    char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

    void advance(size_t count) {
        if (count > 0) token_end_ = at_ + count;
        for (at_ += count; at_ < text_.size();) {
            if (uint8_t(peek()) <= ' ') {
                ++at_;
            } else if (peek() == '#' || (peek() == '-' && peek(1) == '-')) {
                at_ += peek() == '#' ? 0 : 2;
                if (!long_string()) at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
            } else {
                break;
            }
        }
    }

    bool accept(char token) {
        if (peek() != token) return false;
        advance(1);
        return true;
    }

    /// Text in [[ ]] or [=[ ]=]. Alone of all methods, it stops right behind what it read.
    std::optional<std::string_view> long_string() {
        if (peek() != '[') return std::nullopt;
        size_t level = 0;
        while (peek(1 + level) == '=') ++level;
        if (peek(1 + level) != '[') return std::nullopt;
        const size_t start = at_ + level + 2;
        const size_t end = text_.find("]" + std::string(level, '=') + "]", start);
        if (end == std::string_view::npos) refuse("this long string or comment never ends");
        at_ = end + level + 2;
        return text_.substr(start, end - start);
    }

    /// With its dots, as in `categories.NAVAL`.
    std::string_view identifier() {
        size_t length = 0;
        while (is_letter(peek(length)) || is_digit(peek(length)) ||
               (peek(length) == '.' && is_letter(peek(length + 1))))
            length += peek(length) == '.' ? 2 : 1;
        const std::string_view name = text_.substr(at_, length);
        advance(length);
        return name;
    }

    std::string quoted() {
        std::string value;
        size_t length = 1;
        for (; peek(length) != peek(); ++length) {
            if (at_ + length >= text_.size()) refuse("this string never ends");
            if (peek(length) != '\\') {
                value += peek(length);
                continue;
            }
            const char escaped = peek(++length);

            // Any other backslash is kept, since people type them in paths.
            if (escaped != 'n' && escaped != '\\' && escaped != '"' && escaped != '\'') value += '\\';
            value += escaped == 'n' ? '\n' : escaped;
        }
        advance(length + 1);
        return value;
    }

    double number() {
        const bool is_hex = peek() == '0' && (peek(1) == 'x' || peek(1) == 'X');
        const char* start = text_.data() + at_;
        double value = 0;
        const auto result = std::from_chars(start + (is_hex ? 2 : 0), text_.data() + text_.size(), value,
                                            is_hex ? std::chars_format::hex : std::chars_format::general);
        advance(size_t(result.ptr - start));
        return value;
    }

    LuaValue list(char closer) {
        const size_t start = at_;
        advance(1);
        LuaValue table = LuaValue::table();
        while (!accept(closer)) {
            if (at_ >= text_.size()) {
                at_ = start;
                refuse(fmt::format("the file ends before this {} is closed", peek()));
            }
            if (accept(',') || accept(';')) continue;
            const size_t key_start = at_;
            if (std::optional<std::string> name = key()) {
                LuaValue value = expression();
                value.key_start = key_start;
                table.set(std::move(*name), std::move(value));
            } else {
                table.append(expression());
            }
        }
        return table;
    }

    std::optional<std::string> key() {
        if (peek() == '[' && peek(1) != '[' && peek(1) != '=') {
            advance(1);
            const LuaValue name = expression();
            accept(']');
            accept('=');
            return name.as_key();
        }
        if (!is_letter(peek())) return std::nullopt;
        const size_t start = at_;
        const std::string_view name = identifier();
        if (accept('=')) return std::string(name);
        at_ = start;
        return std::nullopt;
    }

    LuaValue named_value() {
        const std::string_view name = identifier();
        if (name == "true" || name == "false") return LuaValue(name == "true");
        return peek() == '{' || peek() == '(' ? primary() : LuaValue();
    }

    LuaValue arguments() {
        LuaValue values = list(')');
        return values.items().size() == 1 ? values.take_last() : std::move(values);
    }

    LuaValue primary() {
        if (++depth_ > max_lua_depth) refuse(fmt::format("values are nested more than {} deep", max_lua_depth));
        if (++count_ > max_lua_values) refuse(fmt::format("the file holds more than {} values", max_lua_values));
        LuaValue value;
        const char first = peek();
        if (first == '{')
            value = list('}');
        else if (first == '(')
            value = arguments();
        else if (first == '"' || first == '\'')
            value = LuaValue(quoted());
        else if (is_digit(first) || (first == '.' && is_digit(peek(1))))
            value = LuaValue(number());
        else if (is_letter(first))
            value = named_value();
        else if (accept('-'))
            value = combine('*', LuaValue(-1.0), primary());
        else if (const std::optional<std::string_view> text = long_string())
            value = LuaValue(std::string(*text)), token_end_ = at_;
        else if (first == '}' || at_ >= text_.size())
            refuse("expected a value");
        else
            ++at_;
        advance(0);
        --depth_;
        return value;
    }

    LuaValue product() {
        LuaValue value = primary();
        for (char sign = peek(); accept('*') || accept('/'); sign = peek()) value = combine(sign, value, primary());
        return value;
    }

    LuaValue expression() {
        const size_t start = at_;
        LuaValue value = sum();
        value.span = {start, std::max(token_end_, start)};
        return value;
    }

    LuaValue sum() {
        LuaValue value = product();
        for (char sign = peek(); accept('+') || accept('-'); sign = peek()) value = combine(sign, value, product());
        if (peek() != '.' || peek(1) != '.') return value;

        std::string joined = value.text();
        while (peek() == '.' && peek(1) == '.') {
            advance(2);
            joined += product().text();
        }
        return LuaValue(std::move(joined));
    }

    std::string_view text_;
    const std::string& name_;
    size_t at_ = 0;
    size_t token_end_ = 0; ///< Of the last that was read.
    int depth_ = 0;
    size_t count_ = 0;
};

} // namespace

LuaValue parse_lua_literals(ByteSpan bytes, const std::string& name) {
    return Parser(as_text(bytes), name).file();
}

std::string without_loc_tag(std::string_view text) {
    if (text.starts_with("<LOC ")) text.remove_prefix(text.find('>') + 1);
    return std::string(text);
}

} // namespace hg::formats
