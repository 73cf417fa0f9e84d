// Small pictures of models, drawn with no device.
#pragma once

#include "content/model.h"

#include <functional>

namespace hg::procgen {

struct IconRecipe {
    int side_px = 128;
    float pitch = 0.5f;         ///< How far the eye looks down.
    float lowest_m = -infinity; ///< What lies below is left out.

    /// The linear colour of a point, whose normal has x to the picture's right and z towards the eye.
    std::function<vec3(const content::Material&, const content::Vertex&)> shade;
};

/// Shows the model's +z and +x sides, on a clear background. Edges are hard, so paint it at twice the size at which it
/// shows.
content::Image paint_icon(const content::Model& model, const IconRecipe& recipe);

} // namespace hg::procgen
