// One thread for each pixel around a pick: names what shows there, as of this frame.
#version 460
#include "gpu/bindless.glsl"
#include "render/picking/picking.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(NameHitsParams);

#include "render/common/icons.glsl"

/// The key of an icon that is at least half faded in, or zero.
uint icon_at(ivec2 pixel) {
    TopIcons top;
    if (uint64_t(params.grid.icons) == 0 || !find_icons(pixel, top)) return 0;
    uint key = 0;
    [[unroll]] for (int i = 1; i >= 0; --i) {
        if (top.colors[i] >> 24 >= 128 && top.distances_px[i] <= 0.0) key = top.keys[i];
    }
    return key;
}

void main() {
    const ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(at, params.size)) return;
    const uint index = at.y * params.size.x + at.x, instance = params.instances.at[index];
    Hit hit = Hit(hit_nothing, 0, 0, uintBitsToFloat(params.depths.at[index]));
    const uint icon = icon_at(params.first_pixel + at);
    if (icon != 0) {
        hit.kind = hit_icon;
        hit.slot = icon & 0xFFFFFFu;
    } else if (instance != 0) {
        hit.kind = (instance & 1u) != 0 ? hit_prop : hit_unit;
        hit.slot = (instance - 1) / 2;
    }
    if (hit.kind != hit_nothing) {
        Uints generations = hit.kind == hit_prop ? params.prop_generations : params.unit_generations;
        hit.generation = generations.at[hit.slot];
    }
    params.hits.at[index] = hit;
}
