#pragma once

#include "formats/gltf/document.h"

#include <optional>

namespace hg::formats::gltf {

/// The attributes that the reader uses. Others are never decoded.
inline constexpr const char* attribute_names[] = {"POSITION",   "NORMAL",     "TEXCOORD_0", "TEXCOORD_1",
                                                  "TEXCOORD_2", "TEXCOORD_3", "COLOR_0",    "JOINTS_0",
                                                  "WEIGHTS_0",  "JOINTS_1",   "WEIGHTS_1"};

struct PrimitiveData {
    std::map<std::string, Accessor, std::less<>> attributes;
    std::optional<Accessor> indices;
};

/// Unpacks a primitive's KHR_draco_mesh_compression into a list of triangles, in memory that the document owns.
PrimitiveData decode_draco(Document& document, const Json& primitive, const Json& compression);

} // namespace hg::formats::gltf
