#pragma once

#include "content/cook/views.h"

namespace hg::content {

/// Gives one flat colour to each triangle whose paint is not whole, or far from what the full model shows in its place.
/// The colours are texels of the model's own materials, darkened by the vertex colour, and together they keep the
/// model's mean albedo and team colour. One triangle may be cut in two for that. `hits` are the views of `soup`.
void paint(Soup& soup, const Hits& hits, const Portrait& full);

} // namespace hg::content
