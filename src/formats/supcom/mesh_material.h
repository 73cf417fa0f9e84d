#pragma once

#include "content/material.h"
#include "formats/model_source.h"

namespace hg::formats {

/// What a blueprint says of one level's surface. Pictures are references as the blueprint makes them, or empty.
struct MeshSurface {
    std::string albedo;
    std::string normals;
    std::string spec_team;
    std::string shader; ///< In lower case.
    bool is_prop = false;
    bool is_plant = false;
    bool scrolls = false;

    bool cuts_out() const { return shader.find("alpha") != std::string::npos; }
};

content::Material read_mesh_material(ModelSource& source, const MeshSurface& surface);

} // namespace hg::formats
