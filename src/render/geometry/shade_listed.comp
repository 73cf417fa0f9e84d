#version 460
#include "gpu/bindless.glsl"
#include "render/geometry/shading.layout.h"

layout(local_size_x = surfaces_per_group) in;
PARAMS(ShadingParams);

#include "render/geometry/shade.glsl"

void main() {
    const uint count = params.list.at[0].count, stride = gl_NumWorkGroups.x * surfaces_per_group;
    for (uint index = gl_GlobalInvocationID.x; index < count; index += stride) GUARDED {
        const uint entry = params.listed.at[index], mask = (entry >> 26) & 15u;
        const ivec2 pixel = ivec2(entry & 0x1FFFu, (entry >> 13) & 0x1FFFu);
        const uvec2 first = unpackUint2x32(params.target.samples.at[first_sample(pixel) + findLSB(mask)]);
        const uint id = (entry & listed_is_sea) != 0 ? sea_id : first.x;

        // Ground is placed by its depth, which is known only at its first sample.
        const vec2 centre = centroid_of(pixel, sample_shares(is_terrain(id) ? mask & -mask : mask));
        const float depth = id == sea_id ? dot(params.sea_depth, vec3(centre, 1.0)) : uintBitsToFloat(first.y);
        shade(pixel, mask, id, vec3(centre, depth), (entry & listed_is_nearest) != 0, true);
    }
}
