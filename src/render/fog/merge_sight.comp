// One thread for each word of each team: gathers what it and its allies see, and adds that to what it has explored.
#version 460
#include "gpu/bindless.glsl"
#include "render/fog/fog_passes.layout.h"

layout(local_size_x = 64) in;
PARAMS(MergeSightParams);

void main() {
    const uint word = gl_GlobalInvocationID.x, team = gl_GlobalInvocationID.y, plane = params.plane_words;
    if (word >= plane) return;
    uint visible = 0, explored = 0;
    for (uint allies = params.allies.at[team]; allies != 0; allies &= allies - 1) GUARDED {
        const uint ally = findLSB(allies);
        visible |= params.circles.at[ally * plane + word] | params.given.at[2 * ally * plane + word];
        explored |= params.given.at[(2 * ally + 1) * plane + word];
    }
    params.planes.at[2 * team * plane + word] = visible;
    params.planes.at[(2 * team + 1) * plane + word] |= visible | explored;
}
