// Measurements of models, for the tests of every format.
#pragma once

#include "formats/model_file.h"
#include "support/files.h"

#include <gmock/gmock.h>

namespace hg::test {

/// The corners of the first level's triangles, three by three, posed at rest or at a time in a clip.
std::vector<content::Vertex> posed_corners(const content::Model& model, int clip = -1, double time_s = 0);

Box bounds_of(const std::vector<content::Vertex>& vertices);

/// The share of the surface whose winding agrees with its normals.
double facing_share(const content::Model& model);

/// The first promise of content/model.h that the model breaks, or nothing.
std::string broken_promise(const content::Model& model);

/// The message of the Error that reading the file gives, or nothing.
std::string error_of(const std::filesystem::path& path);

/// Makes the folders that it needs, and returns the path.
std::filesystem::path put_file(const std::filesystem::path& path, ByteSpan bytes);
std::filesystem::path put_file(const std::filesystem::path& path, std::string_view text);

/// A PNG file of one column of texels, from the top.
Bytes png_column(std::vector<u8vec4> texels);

/// Every shorter version of the file must be refused, and versions with changed bytes refused or sound.
void expect_damage_is_caught(const std::filesystem::path& model, const std::filesystem::path& damaged);

template <typename... Values> void append(Bytes& bytes, const Values&... values) {
    const auto append_one = [&](const auto& value) {
        const auto* first = reinterpret_cast<const uint8_t*>(&value);
        for (const uint8_t byte : std::span(first, sizeof(value))) bytes.push_back(byte);
    };
    (append_one(values), ...);
}

testing::AssertionResult is_near(vec3 actual, vec3 expected, float tolerance = 1e-4f);

} // namespace hg::test
