#pragma once

#include "render/common/graph_names.h"

namespace hg::render {

/// What opaque shading leaves for every later pass. All but the first are empty unless asked for.
struct SceneImages {
    ImageId color;      ///< Exposed radiance and glow of the samples above the sea, times their share of the pixel.
    ImageId submerged;  ///< The mean radiance of the samples under the sea, and their share.
    ImageId bed_depth;  ///< The depth of the farthest sample, sea aside.
    ImageId depth;      ///< The depth of the nearest sample, sea included.
    ImageId attributes; ///< That sample's normal and class.
};

} // namespace hg::render
