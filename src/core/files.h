#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace hg {

using Bytes = std::vector<uint8_t>;
using ByteSpan = std::span<const uint8_t>;

/// Throws an Error that names the file and the cause.
Bytes read_file(const std::filesystem::path& path);

/// Replaces the file in one step: a failure leaves no partial file and keeps an earlier one.
void write_file(const std::filesystem::path& path, ByteSpan bytes);

/// The user's folder for data that can be made again. It may not exist yet, or be read-only.
std::filesystem::path cache_folder();

} // namespace hg
