#version 460
#include "gpu/bindless.glsl"
#include "render/common/color.glsl"
#include "render/geometry/shade_slot.glsl"
#include "render/geometry/shading.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(ResolveParams);

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.size)) return;
    const uint index = uint(pixel.y * params.target.pitch + pixel.x), owners = params.owners.at[index];

    const float occluded = params.occlusion != 0 ? 1.0 - fetch(params.occlusion, pixel).r : 0.0;
    const uint64_t first = params.target.samples.at[4 * index];
    vec4 dry = unpack_shade(first, occluded), submerged = vec4(0.0);
    if (owners != 0) {
        // Weighting by brightness keeps an edge smooth once it is tone mapped (Karis, "High Quality Temporal
        // Supersampling").
        vec4 sum = vec4(0.0);
        float weights = 1e-9;
        [[unroll]] for (uint i = 0; i < 4; ++i) {
            const uint64_t slot = i == 0 ? first : params.target.samples.at[4 * index + ((owners >> 2 * i) & 3u)];
            const vec4 shade = i == 0 ? dry : unpack_shade(slot, occluded);
            const bool is_submerged = (owners & (0x100u << i)) != 0 && !is_deck(slot);
            const float weight = is_submerged ? 0.0 : 1.0 / (1.0 + luminance(shade.rgb));
            sum += shade * weight;
            weights += weight;
            submerged += is_submerged ? vec4(shade.rgb, 1.0) : vec4(0.0);
        }
        dry = sum * ((1.0 - submerged.a / 4.0) / weights);
    }
    store(params.color, pixel, dry);
    if (params.submerged != 0)
        store(params.submerged, pixel, vec4(submerged.rgb / max(submerged.a, 1.0), submerged.a / 4.0));
}
