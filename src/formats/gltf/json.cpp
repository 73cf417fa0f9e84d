#include "formats/gltf/json.h"

#include "core/error.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace hg::formats::gltf {

struct Json::Source {
    nlohmann::json root;
    std::string file;
};

Json Json::parse(std::string_view text, const std::string& file) {
    // A value of two bytes can take a hundred once it is parsed.
    constexpr ptrdiff_t max_values = 10'000'000;
    if (std::ranges::count_if(text, [](char letter) { return letter == ',' || letter == '[' || letter == '{'; }) >
        max_values)
        fail("{}: its JSON holds more than {} values", file, max_values);

    Json json;
    try {
        json.source_ = std::make_shared<Source>(nlohmann::json::parse(text), file);
    } catch (const nlohmann::json::parse_error& error) {
        fail("{}: its JSON is malformed at byte {}", file, error.byte);
    } catch (const nlohmann::json::out_of_range&) {
        fail("{}: its JSON holds a number that is too large", file);
    }
    json.value_ = &json.source_->root;
    return json;
}

Json Json::operator[](const char* key) const {
    if (!value_) return child(nullptr, key);
    const auto found = value_->find(key);
    // Applications may put anything in "extras".
    if (!value_->is_object() && std::string_view(key_) != "extras") expected("an object");
    return child(found == value_->end() || found->is_null() ? nullptr : &*found, key);
}

size_t Json::size() const {
    if (value_ && !value_->is_array()) expected("an array");
    return value_ ? value_->size() : 0;
}

std::vector<Json> Json::items() const {
    std::vector<Json> items(size());
    for (size_t i = 0; i < items.size(); ++i) items[i] = at(i);
    return items;
}

Json Json::at(size_t index) const {
    if (index >= size()) fail("{}: \"{}\" has no element {}", file(), key_, index);
    return child(&(*value_)[index], key_);
}

bool Json::is_number() const {
    return value_ && value_->is_number();
}

size_t Json::whole() const {
    const double number = is_number() ? value_->get<double>() : -1;
    if (number < 0 || number > UINT32_MAX || number != std::floor(number)) expected("a whole number below 2^32");
    return size_t(number);
}

float Json::number(float fallback) const {
    if (!value_) return fallback;
    if (!is_number() || std::abs(value_->get<double>()) > std::numeric_limits<float>::max()) expected("a number");
    return value_->get<float>();
}

bool Json::flag() const {
    if (value_ && !value_->is_boolean()) expected("true or false");
    return value_ && value_->get<bool>();
}

std::string_view Json::text(std::string_view fallback) const {
    if (!value_) return fallback;
    if (!value_->is_string()) expected("a string");
    return value_->get_ref<const std::string&>();
}

const std::string& Json::file() const {
    return source_->file;
}

Json Json::child(const nlohmann::json* value, const char* key) const {
    Json json = *this;
    json.value_ = value;
    json.key_ = key;
    return json;
}

void Json::expected(std::string_view what) const {
    fail("{}: expected {} for \"{}\"", file(), what, key_);
}

} // namespace hg::formats::gltf
