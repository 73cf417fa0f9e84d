#pragma once

#include "core/math.h"

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace hg::formats::gltf {

/// A value in a JSON document, or the lack of one. Asking for the wrong type fails with the file's name and the key.
/// It also keeps the parser's large header out of the rest of the reader.
class Json {
public:
    static Json parse(std::string_view text, const std::string& file);

    explicit operator bool() const { return value_ != nullptr; }

    /// The key must outlive the result.
    Json operator[](const char* key) const;
    Json extension(const char* name) const { return (*this)["extensions"][name]; }

    /// An absent array is empty.
    size_t size() const;
    std::vector<Json> items() const;
    Json at(size_t index) const;

    /// The element that another value refers to.
    Json at(const Json& index) const { return at(index.whole()); }

    bool is_number() const;
    size_t whole() const; ///< Below 2³².
    size_t whole(size_t fallback) const { return *this ? whole() : fallback; }
    float number(float fallback) const;
    bool flag() const;
    std::string_view text(std::string_view fallback = "") const;

    template <int Size> glm::vec<Size, float> numbers(glm::vec<Size, float> values) const {
        for (int i = 0; *this && i < Size; ++i) values[i] = at(size_t(i)).number(0);
        return values;
    }

    const std::string& file() const;

private:
    struct Source;

    Json child(const nlohmann::json* value, const char* key) const;
    [[noreturn]] void expected(std::string_view what) const;

    std::shared_ptr<const Source> source_;
    const nlohmann::json* value_ = nullptr;
    const char* key_ = "the document";
};

} // namespace hg::formats::gltf
