#version 460
#include "gpu/bindless.glsl"
#include "gpu/lanes.glsl"
#include "render/geometry/shading.layout.h"

layout(local_size_x = surfaces_per_group) in;
COPIED_PARAMS(ShadingParams);

#include "render/geometry/shade.glsl"

void shade_listed(uint entry) {
    const uint mask = (entry >> 26) & 15u;
    const ivec2 pixel = ivec2(entry & 0x1FFFu, (entry >> 13) & 0x1FFFu);
    const uvec2 first = device_is_cpu ? gather_pair(Uvec2s(params.target.samples), first_sample(pixel) + findLSB(mask))
                                      : Uvec2s(slot_of(pixel, mask)).at[0];
    const uint id = (entry & listed_is_sea) != 0 ? sea_id : first.x;

    // Ground is placed by its depth, which is known only at its first sample.
    const vec2 centre = centroid_of(pixel, sample_shares(is_terrain(id) ? mask & -mask : mask));
    const float depth = id == sea_id ? dot(params.sea_depth, vec3(centre, 1.0)) : uintBitsToFloat(first.y);
    shade(pixel, mask, id, vec3(centre, depth), (entry & listed_is_nearest) != 0, true);
}

void main() {
    take_params();
    if (!device_is_cpu) {
        const uint count = params.list.at[0].count, stride = gl_NumWorkGroups.x * surfaces_per_group;
        for (uint index = gl_GlobalInvocationID.x; index < count; index += stride)
            shade_listed(params.listed.at[index]);
    } else if (gl_SubgroupID == 0) {
        const uint count = params.listed.at[strip_list()];
        for (uint first = 0; first < count; first += gl_SubgroupSize) GUARDED {
            const uint index = first + gl_SubgroupInvocationID;
            const uint entry = load_in_row(row_address(uint64_t(params.listed), strip_list() + 1 + index, 4), 0, 1);
            if (index < count) shade_listed(entry);
        }
    }
}
