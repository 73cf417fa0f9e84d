#pragma once

#include "content/material.h"
#include "formats/gltf/document.h"

namespace hg::formats::gltf {

/// Where a material's pictures get their coordinates.
struct UvMapping {
    size_t set = 0;
    glm::mat3x2 transform{1};
};

struct MappedMaterial {
    content::Material material;
    UvMapping mapping;
};

/// An absent `json` gives a plain grey material.
MappedMaterial read_material(Document& document, const Json& json);

} // namespace hg::formats::gltf
