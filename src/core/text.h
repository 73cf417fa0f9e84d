#pragma once

#include "core/files.h"

#include <string>
#include <string_view>

namespace hg {

/// Lowers A to Z only, as the games do when they compare names.
std::string lower_case(std::string_view text);

/// Whether the extension, in any letter case, is one of these.
bool has_extension(const std::filesystem::path& path, std::span<const std::string_view> extensions);

/// Without white space at either end.
std::string_view trimmed(std::string_view text);

/// The bytes as text, without a UTF-8 byte-order mark.
std::string_view as_text(ByteSpan bytes);

inline ByteSpan as_bytes(std::string_view text) {
    return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

} // namespace hg
