#pragma once

#include "core/files.h"

#include <highground/error.hpp>

#include <gmock/gmock.h>

#include <algorithm>

namespace hg::test {

/// The values' little-endian bytes, one after the other.
template <typename... T> Bytes pack(const T&... values) {
    Bytes bytes;
    const auto append = [&]<typename V>(const V& value) {
        if constexpr (std::ranges::range<V>) {
            const auto* first = reinterpret_cast<const uint8_t*>(value.data());
            std::copy_n(first, value.size() * sizeof(value[0]), std::back_inserter(bytes));
        } else {
            std::copy_n(reinterpret_cast<const uint8_t*>(&value), sizeof(V), std::back_inserter(bytes));
        }
    };
    (append(values), ...);
    return bytes;
}

/// Matches a call that throws an Error of one line with both texts.
inline auto fails_with(const std::string& file, const std::string& cause) {
    using testing::HasSubstr;
    return testing::ThrowsMessage<Error>(
        testing::AllOf(HasSubstr(file), HasSubstr(cause), testing::Not(HasSubstr("\n"))));
}

} // namespace hg::test
