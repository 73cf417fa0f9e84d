#ifndef HG_RENDER_COMMON_SHADES_LAYOUT_H
#define HG_RENDER_COMMON_SHADES_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

/// A picture whose surfaces are shaded, but not yet blended. A surface is those samples of a pixel that share one
/// shade, which lies in the slot of the first of them.
struct Shades {
    Uint64s first_slots; ///< Apart, since most pixels have no other.
    Uint64s slots;       ///< Four to the pixel, of which the first is unused.
    Uints owners;        ///< Two bits for each sample name its surface's slot. Then comes a bit for each under the sea.
    int pitch;
    Texture occlusion; ///< May be zero.
};

END_SHARED

#endif
