#version 460
#include "gpu/bindless.glsl"
#include "render/geometry/forward_samples.glsl"

PIXEL_GROUPS;
PARAMS(ForwardResolveParams);

#include "render/common/resolve.glsl"

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.size)) return;
    uint submerged_mask = 0;
    if (params.submerged != 0) {
        submerged_mask = mask_of(greaterThan(sea_samples(params.sea_depth, params.sea_surface, pixel),
                                             fetch_depths(params.sample_depths, pixel)));
    }
    mat4 shades;
    [[unroll]] for (int i = 0; i < 4; ++i) {
        shades[i] = fetch_sample(params.sample_colors, pixel, i);
        if (shades[i].a < 0.0) submerged_mask &= ~(1u << i);
        shades[i].a = max(shades[i].a, -1.0 - shades[i].a);
    }

    vec4 submerged;
    store(params.color, pixel, resolve_samples(shades, submerged_mask, submerged));
    if (params.submerged != 0) store(params.submerged, pixel, submerged);
}
