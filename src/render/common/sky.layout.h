#ifndef HG_RENDER_COMMON_SKY_LAYOUT_H
#define HG_RENDER_COMMON_SKY_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

// The sky's cube is six layers: +x, −x, +y, −y, +z and −z. The centres of its outer texels lie on the cube's edges,
// so that faces meet without a seam. Alpha is the disc of the sun, as a multiple of `Sky::sun`.
/// The sine of the least height from which the sun or the moon casts shadows.
const float lowest_light_height = 0.28f;

const int sky_cube_size = 64;
const int sky_cube_levels = 3;

// What is measured of the cube: the weights of `harmonics` in the irradiance, and then these.
const int harmonic_count = 9;
const int summary_haze_away = 9;
const int summary_haze_toward = 10;
const int summary_gain = 11; ///< From scattered to exposed radiance.
const int summary_count = 12;

struct Clouds {
    Texture noise; ///< Tiles, and is spread evenly from 0 to 1.
    float cover;
    vec2 offset; ///< From relative x and z to its uv.
    float scale;
    float shadow; ///< How much of the sun a cloud takes.
    vec3 lit;
    vec3 shaded;
};

/// Colours are the radiance of a white surface under that light alone, with exposure applied.
struct Sky {
    Vec4s summary;
    Texture cube;    ///< Zero for a plain light, which has no more than the members down to `horizon`.
    vec3 toward_sun; ///< The light that casts shadows: at night, the moon.
    float night;     ///< From 0 to 1; lights the windows.
    vec3 sun;
    vec3 above;
    vec3 below;
    vec3 horizon; ///< The radiance of a plain light's background; otherwise roughly that of the haze.
    float haze_per_m;
    float haze_start_m;
    vec3 toward_disc; ///< Where the sun or the moon is seen. A low one casts its shadows from higher up.
    float stars;      ///< From 0 to 1. Above 0 the disc is the moon's.
    Clouds clouds;
    uint unused;
};

END_SHARED

#endif
