#version 460
#include "gpu/bindless.glsl"
#include "render/geometry/shading.layout.h"

layout(local_size_x = surfaces_per_group) in;
PARAMS(ShadingParams);

#include "render/geometry/shade.glsl"

void main() {
    const uint count = params.list.at[0].count, stride = gl_NumWorkGroups.x * surfaces_per_group;
    for (uint index = gl_GlobalInvocationID.x; index < count; index += stride) GUARDED {
            const uint entry = params.listed.at[index], mask = entry >> 28;
            const ivec2 pixel = ivec2(entry & 0x3FFFu, (entry >> 14) & 0x3FFFu);

            // The depth's lowest bit says whether this is the pixel's nearest surface.
            const uvec2 slot = unpackUint2x32(params.target.samples.at[first_sample(pixel) + findLSB(mask)]);
            shade(pixel, mask, slot.x, uintBitsToFloat(slot.y), (slot.y & 1u) != 0, true);
        }
}
