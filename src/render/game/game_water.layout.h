#ifndef HG_RENDER_GAME_GAME_WATER_LAYOUT_H
#define HG_RENDER_GAME_GAME_WATER_LAYOUT_H

#include "render/common/lighting.layout.h"
#include "render/common/view.layout.h"

BEGIN_SHARED

struct GameWaterParams {
    Lighting lighting;
    View view;
    Texture color;
    Texture submerged;
    Texture bed_depth;
    StorageImage target;
};

END_SHARED

#endif
