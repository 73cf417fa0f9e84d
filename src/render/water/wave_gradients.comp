#version 460
// From where each drop has moved to what lies at each place: height, slope in x and z, and how far the surface is
// squeezed. One fetch then serves a pixel, and mips of it are right.
#include "gpu/bindless.glsl"
#include "render/water/waves.layout.h"

PIXEL_GROUPS;
PARAMS(WaveGradientParams);

vec4 displacement_at(vec2 texel) {
    return sample_repeated(params.displacement, (texel + 0.5) / float(params.size), 0.0);
}

void main() {
    const vec2 texel = vec2(gl_GlobalInvocationID.xy);
    const float texel_m = params.side_m / float(params.size);
    vec2 source = texel;
    [[unroll]] for (int i = 0; i < 2; ++i)
        source = texel - displacement_at(source).xz / texel_m;

    const vec4 here = displacement_at(source);
    const vec2 step = vec2(0.75, 0.0);
    const vec3 along_x = (displacement_at(source + step.xy) - displacement_at(source - step.xy)).xyz / (1.5 * texel_m);
    const vec3 along_z = (displacement_at(source + step.yx) - displacement_at(source - step.yx)).xyz / (1.5 * texel_m);
    const vec2 stretch = max(1.0 + vec2(along_x.x, along_z.z), 0.4);

    // Foam stays behind the crest that made it.
    const float squeeze = -along_x.x - along_z.z, trail = -0.09 * here.w;
    store(params.target, ivec2(texel), vec4(here.y, vec2(along_x.y, along_z.y) / stretch, squeeze + trail));
}
