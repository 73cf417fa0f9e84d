// Files for the map tests to read.
#pragma once

#include "content/grid.h"
#include "core/files.h"
#include "core/text.h"
#include "support/files.h"

#include <highground/error.hpp>

#include <gmock/gmock.h>

#include <cstring>
#include <map>

namespace hg::test {

using Files = std::map<std::string, Bytes>;

inline Bytes bytes_of(std::string_view text) {
    return {text.begin(), text.end()};
}

template <typename... Ts> void append(Bytes& bytes, const Ts&... values) {
    const auto one = [&](const auto& value) {
        bytes.resize(bytes.size() + sizeof(value));
        std::memcpy(&bytes[bytes.size() - sizeof(value)], &value, sizeof(value));
    };
    (one(values), ...);
}

/// Uncompressed BGRA, as the map editors write it.
Bytes dds_of(const content::Image& image);

inline Bytes plain_dds(u8vec4 color) {
    return dds_of(content::Image({4, 4}, color));
}

/// Writes a solid 7-Zip archive for ".sd7", a folder for ".sdd" or no extension, and else a zip. Returns `path`.
std::filesystem::path write_package(const std::filesystem::path& path, const Files& files, const char* options = "");

Files inside(const std::string& folder, const Files& files);

/// Matches a function that throws an Error of one line, which holds each of the parts.
template <typename... Parts> auto fails_with(const Parts&... parts) {
    using testing::HasSubstr;
    return testing::ThrowsMessage<Error>(testing::AllOf(testing::Not(HasSubstr("\n")), HasSubstr(parts)...));
}

/// Matches a vector within `tolerance` of this one.
template <typename Vector> auto is_near(Vector expected, double tolerance = 1e-3) {
    return testing::ResultOf([=](const Vector& actual) { return double(glm::distance(actual, expected)); },
                             testing::Le(tolerance));
}

} // namespace hg::test
