// Documents and measures that the tests of scenes share.
#pragma once

#include "formats/file_set.h"
#include "support/files.h"

#include <highground/document.hpp>
#include <highground/error.hpp>

#include <gmock/gmock.h>

namespace hg::test {

/// 256 m of grass and sand, 20 m high.
Document small_map();

/// Uses every tool once, each in a step of its own. Returns the number of steps.
int edit_everything(Document& document, const std::filesystem::path& picture_file);

/// Writes a small Supreme Commander map with a hill, water, props, decals and markers, and returns its folder.
std::filesystem::path write_supcom_map(const std::filesystem::path& parent);

std::filesystem::path write_picture(const std::filesystem::path& path);
void write_text(const std::filesystem::path& path, std::string_view text);
std::string read_text(const std::filesystem::path& path);
formats::FileSet read_folder(const std::filesystem::path& folder);

/// A still of a fresh scene, and of one that has followed edits.
Picture draw(const Document& document);
Picture draw(Stage& stage, Scene& scene);

/// Stands in for a renderer in exports.
Picture grey_preview(Size size);

template <typename... Parts> auto throws_error(const Parts&... parts) {
    return testing::ThrowsMessage<Error>(testing::AllOf(testing::HasSubstr(""), testing::HasSubstr(parts)...));
}

} // namespace hg::test
