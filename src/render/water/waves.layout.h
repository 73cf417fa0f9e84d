#ifndef HG_RENDER_WATER_WAVES_LAYOUT_H
#define HG_RENDER_WATER_WAVES_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

const int max_fft_size = 512;
const int fft_threads = 64;
const int chop_frames = 32;

/// The chop's loop holds displacements up to this, either way.
const float chop_range_m = 0.4f;

const int foam_pattern_size = 256;

SHARED_ARRAY(SpectrumWaves, vec3); ///< As world::Spectrum::Wave.

/// One of the two halves of a transform. Frames lie one below another.
struct FftParams {
    SpectrumWaves waves;
    int reach;
    int size;
    float first_loop; ///< The first frame's time, as a share of the spectrum's period.
    float loop_step;
    float choppiness;
    Texture rows; ///< What the first half left; zero in the first half.
    StorageImage target;
    uint padding;
};

struct EncodeChopParams {
    Uvec4s level_blocks;
    Uvec4s height_blocks;
    Texture displacement;
    int blocks_across;
};

struct DecodeChopParams {
    Texture level_loop;
    Texture height_loop;
    int size;
    float frame;
    StorageImage displacement;
};

struct WaveGradientParams {
    Texture displacement;
    int size;
    float side_m;
    StorageImage target;
};

struct FoamPatternParams {
    StorageImage target;
};

END_SHARED

#endif
