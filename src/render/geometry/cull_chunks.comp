#version 460
#include "gpu/bindless.glsl"
#include "render/common/work_list.glsl"
#include "render/geometry/cull.layout.h"

layout(local_size_x = 64) in;
PARAMS(CullParams);

#include "render/common/view.glsl"

void main() {
    const uint index = gl_GlobalInvocationID.x, chunk = params.first_chunk + index;
    if (index >= params.chunk_count) return;
    if (params.step != cull_step_append) params.chunk_offsets.at[index] = 0;

    // Units move, so their chunks have no bounds.
    if (chunk < params.tables.prop_chunk_count && params.tests_frustum != 0) {
        const PropChunk props = params.tables.prop_chunks.at[chunk];
        if (!view_sees(relative_from_fixed(props.origin) + props.bounds.xyz, props.bounds.w)) return;
    }
    params.visible_chunks.at[reserve(WorkLists(params.counts), 1, 1)] = chunk;
}
