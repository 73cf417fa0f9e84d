#ifndef HG_RENDER_SKY_SKY_PASSES_LAYOUT_H
#define HG_RENDER_SKY_SKY_PASSES_LAYOUT_H

#include "render/common/sky.layout.h"

BEGIN_SHARED

/// All that the cube depends on.
struct Dome {
    vec3 toward_sun;
    vec3 toward_moon;
    vec3 toward_disc;
    vec3 toward_light;
    float moon_share;
    float overcast; ///< From 0 to 1; greys the sky.
    float level;    ///< The luminance of white, level ground under the clear sky alone.
    vec3 above;     ///< Its radiance with the light of clouds and stars added.
    vec3 below;
};

struct DomeParams {
    Vec4s summary;
    Dome dome;
    Texture scattered;
    StorageImage target;
    int level;
};

const int cloud_noise_size = 256;

struct CloudNoiseParams {
    StorageImage target;
};

END_SHARED

#endif
