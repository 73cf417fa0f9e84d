#version 460
#include "gpu/bindless.glsl"
#include "render/geometry/resolve.glsl"
#include "render/geometry/shade_slot.glsl"
#include "render/geometry/shading.layout.h"

PIXEL_GROUPS;
PARAMS(ResolveParams);

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.size)) return;
    const uint index = uint(pixel.y * params.target.pitch + pixel.x), owners = params.owners.at[index];

    const float occluded = params.occlusion != 0 ? 1.0 - fetch(params.occlusion, pixel).r : 0.0;
    const uint64_t first = params.target.samples.at[4 * index];
    vec4 dry = unpack_shade(first, occluded), submerged = vec4(0.0);
    if (owners != 0) {
        mat4 shades;
        uint decks = 0;
        [[unroll]] for (uint i = 0; i < 4; ++i) {
            const uint64_t slot = i == 0 ? first : params.target.samples.at[4 * index + ((owners >> 2 * i) & 3u)];
            shades[i] = i == 0 ? dry : unpack_shade(slot, occluded);
            decks |= is_deck(slot) ? 1u << i : 0u;
        }
        dry = resolve_samples(shades, owners >> 8 & ~decks, submerged);
    }
    store(params.color, pixel, dry);
    if (params.submerged != 0) store(params.submerged, pixel, submerged);
}
