#pragma once

#include "apps/cli/setup.h"

namespace hg::cli {

struct PlacedMarker {
    Marker marker;
    Vec2 pixel; ///< Pixel (0, 0) spans 0 to 1 at the top left.
};

struct Preview {
    Picture picture;
    std::vector<PlacedMarker> markers;
};

/// From above unless the options name a camera, and then as large as the map's aspect allows within their size.
Preview draw_preview(Renderer& renderer, Stage& stage, const Options& options);

} // namespace hg::cli
