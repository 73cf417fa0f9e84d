#version 460
#include "gpu/bindless.glsl"
#include "render/common/work_list.glsl"
#include "render/geometry/cull.layout.h"

layout(local_size_x = 64) in;
PARAMS(CullParams);

#include "render/geometry/chunk.glsl"

void main() {
    const uint index = gl_GlobalInvocationID.x, chunk = params.first_chunk + index;
    if (index >= params.chunk_count) return;
    if (params.step != cull_step_append) params.chunk_offsets.at[index] = 0;

    const Chunk bounds = load_chunk(chunk);
    if (bounds.reach_m == 0.0 || (params.tests_frustum != 0 && !view_sees(bounds.centre, bounds.radius_m))) return;
    params.visible_chunks.at[reserve(WorkLists(params.counts), 1, 1)] = chunk;
}
