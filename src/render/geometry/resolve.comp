#version 460
#include "gpu/bindless.glsl"
#include "render/common/shades.glsl"
#include "render/geometry/shading.layout.h"

PIXEL_GROUPS;
PARAMS(ResolveParams);

void main() {
    const ivec2 pixel = own_pixel(gl_WorkGroupSize.y);
    if (is_outside(pixel, params.size)) return;
    vec4 submerged;
    store(params.color, pixel, resolve_pixel(params.shades, pixel, submerged));
    if (params.submerged != 0) store(params.submerged, pixel, submerged);
}
