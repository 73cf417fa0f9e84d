#ifndef HG_RENDER_POST_LAYER_LAYOUT_H
#define HG_RENDER_POST_LAYER_LAYOUT_H

#include "render/common/view.layout.h"

BEGIN_SHARED

// As hg::Layer.
const uint layer_radiance = 1;
const uint layer_height = 2;
const uint layer_class = 3;
const uint layer_normal = 4;
const uint layer_depth = 5;

struct LayerParams {
    View view;
    uint layer;
    Texture color;
    Texture depth;
    Texture attributes;
    StorageImage target;
};

END_SHARED

#endif
