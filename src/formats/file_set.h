// Several files that belong together.
#pragma once

#include "core/files.h"

#include <map>
#include <string>

namespace hg::formats {

/// By their paths within a folder, with forward slashes.
using FileSet = std::map<std::string, Bytes>;

/// Puts every file on the disk under a draft's name before it replaces any, so that a full disk changes nothing.
/// Files that already hold their bytes are left alone. Once it returns, a power cut loses nothing.
void write_files(const std::filesystem::path& folder, const FileSet& files);

bool holds_bytes(const std::filesystem::path& path, ByteSpan bytes);

/// Lower-case letters and digits with single underscores between them, or `otherwise` if that leaves nothing.
std::string plain_stem(std::string_view text, std::string_view otherwise);

} // namespace hg::formats
