#ifndef HG_RENDER_POST_POST_LAYOUT_H
#define HG_RENDER_POST_POST_LAYOUT_H

#include "render/common/view.layout.h"

BEGIN_SHARED

struct CompositeParams {
    Texture color;
    StorageImage target;
    ivec2 size;
};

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
