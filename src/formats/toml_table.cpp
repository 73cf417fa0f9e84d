#include "formats/toml_table.h"

#include "core/color.h"
#include "core/text.h"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace hg::formats {

namespace fs = std::filesystem;

namespace {

// The parser follows the parts of a dotted key by recursion, without a limit of its own.
constexpr ptrdiff_t max_key_parts = 256;

struct Document {
    fs::path path;
    toml::table root;
    Storage storage;
};

/// Levenshtein's distance.
size_t edits_between(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= b.size(); ++i)
            diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter != b[i - 1])}));
    }
    return row.back();
}

/// A key whose unit was left out is nearest to the one that has it.
const std::string& nearest_key(std::string_view typed, const std::vector<std::string>& keys) {
    const std::string word = lower_case(typed.substr(0, 64));
    return *std::ranges::min_element(
        keys, {}, [&](const std::string& key) { return key.starts_with(word + "_") ? 0 : edits_between(word, key); });
}

void refuse_long_keys(std::string_view text, const fs::path& path) {
    ptrdiff_t dots = 0;
    for (const char letter : text) {
        dots = letter == '\n' || letter == ',' ? 0 : dots + (letter == '.');
        if (dots >= max_key_parts) fail("{}: a key can have at most {} parts", path.string(), max_key_parts);
    }
}

} // namespace

struct TomlValue::Node {
    std::shared_ptr<const Document> document;
    const toml::node& value;
    std::string key;

    TomlValue child(const toml::node& inner, std::string_view name) const {
        return TomlValue(std::make_shared<const Node>(Node{document, inner, std::string(name)}));
    }
};

TomlValue TomlValue::read(const fs::path& path, const Storage& storage) {
    const Bytes bytes = storage.read(path);
    if (bytes.size() > max_toml_bytes)
        fail("{}: a TOML file can be at most {} MiB", path.string(), max_toml_bytes >> 20);
    refuse_long_keys(as_text(bytes), path);
    try {
        const auto document = std::make_shared<const Document>(Document{path, toml::parse(as_text(bytes)), storage});
        return TomlValue(std::make_shared<const Node>(Node{document, document->root, "the file"}));
    } catch (const toml::parse_error& error) {
        fail("{}:{}: not valid TOML in UTF-8: {}", path.string(), error.source().begin.line, error.description());
    }
}

void TomlValue::refuse(std::string_view cause) const {
    fail("{}:{}: {}", node_->document->path.string(), node_->value.source().begin.line, cause);
}

bool TomlValue::is_text() const {
    return node_->value.is_string();
}

bool TomlValue::is_list() const {
    return node_->value.is_array();
}

bool TomlValue::is_table() const {
    return node_->value.is_table();
}

bool TomlValue::flag() const {
    if (!node_->value.is_boolean()) refuse(fmt::format("{} must be true or false", node_->key));
    return node_->value.value_or(false);
}

double TomlValue::number() const {
    const double value = node_->value.value_or(std::nan(""));
    if (!node_->value.is_number() || !(std::abs(value) <= std::numeric_limits<float>::max()))
        refuse(fmt::format("{} must be a finite number", node_->key));
    return value;
}

int TomlValue::whole_number() const {
    const double value = number();
    if (value != std::round(value) || std::abs(value) > 1e9)
        refuse(fmt::format("{} must be a whole number of at most nine digits", node_->key));
    return int(value);
}

std::string TomlValue::text() const {
    if (!is_text()) refuse(fmt::format("{} must be text in quotes", node_->key));
    return node_->value.as_string()->get();
}

std::vector<TomlValue> TomlValue::list() const {
    if (!is_list()) refuse(fmt::format("{} must be a list in square brackets", node_->key));
    std::vector<TomlValue> items;
    for (const toml::node& item : *node_->value.as_array()) items.push_back(node_->child(item, node_->key));
    return items;
}

std::vector<TomlValue> TomlValue::one_or_more() const {
    return is_list() ? list() : std::vector{*this};
}

std::vector<double> TomlValue::numbers(size_t count) const {
    const std::vector<TomlValue> items = one_or_more();
    if (items.size() != count) refuse(fmt::format("{} must be a list of {} numbers", node_->key, count));
    std::vector<double> values(count);
    std::ranges::transform(items, values.begin(), &TomlValue::number);
    return values;
}

Vec3 TomlValue::vector() const {
    const std::vector<double> values = numbers(3);
    return {float(values[0]), float(values[1]), float(values[2])};
}

Color TomlValue::color() const {
    if (is_list() && (list().size() == 3 || list().size() == 4)) {
        const std::vector<double> values = numbers(list().size());
        return {float(values[0]), float(values[1]), float(values[2]), values.size() == 4 ? float(values[3]) : 1};
    }
    std::string digits(trimmed(node_->value.value_or(std::string())));
    if (digits.starts_with('#')) digits.erase(0, 1);
    if (digits.size() == 6) digits += "ff";
    uint32_t rgba = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 8 || std::from_chars(digits.data(), end, rgba, 16).ptr != end)
        refuse(fmt::format(R"({} must be "#RRGGBB", "#RRGGBBAA", or a list of three or four numbers)", node_->key));
    const vec3 linear = hex_color(rgba >> 8);
    return {linear.r, linear.g, linear.b, float(rgba & 255) / 255};
}

size_t TomlValue::choice(std::span<const std::string_view> words) const {
    const auto found = std::ranges::find(words, lower_case(trimmed(text())));
    if (found == words.end())
        refuse(fmt::format("{} must be one of {}, not {:?}", node_->key, fmt::join(words, ", "), text()));
    return size_t(found - words.begin());
}

fs::path TomlValue::path() const {
    std::string name(trimmed(text()));
    std::ranges::replace(name, '\\', '/');
    return node_->document->storage.find(node_->document->path.parent_path(), name);
}

fs::path TomlValue::file() const {
    fs::path found = path();
    if (!node_->document->storage.is_file(found)) refuse(fmt::format("there is no file {:?}", found.string()));
    return found;
}

void TomlValue::read_table(const std::function<void(TomlTable&)>& read) const {
    if (!is_table()) refuse(fmt::format("{} must be a table", node_->key));
    TomlTable table(*this);
    read(table);
    for (const auto& [key, value] : *node_->value.as_table()) {
        if (std::ranges::find(table.known_, key.str()) != table.known_.end()) continue;
        node_->child(value, key.str())
            .refuse(fmt::format("unknown key {:?}; the nearest valid one is {:?}", key.str(),
                                nearest_key(key.str(), table.known_)));
    }
}

std::optional<TomlValue> TomlTable::find(std::string_view key) {
    known_.emplace_back(key);
    const toml::node* value = table_.node_->value.as_table()->get(key);
    if (!value) return {};
    return table_.node_->child(*value, key);
}

} // namespace hg::formats
