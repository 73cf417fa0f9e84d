// Fills or copies part of a buffer.
#version 460
#include "gpu/bindless.glsl"
#include "gpu/move_words.layout.h"

layout(local_size_x = move_group_size) in;
PARAMS(MoveWordsParams);

void main() {
    const bool fills = uint64_t(params.source) == 0;
    for (uint i = gl_GlobalInvocationID.x; i < params.count; i += gl_NumWorkGroups.x * move_group_size) {
        if (params.words_per_step == 4) {
            Uvec4s(params.target).at[i] = fills ? uvec4(params.word) : Uvec4s(params.source).at[i];
        } else {
            params.target.at[i] = fills ? params.word : params.source.at[i];
        }
    }
}
