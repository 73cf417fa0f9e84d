// One thread for each cell: blurs the team's bits into a level, and moves the level that is shown towards it.
#version 460
#include "gpu/bindless.glsl"
#include "render/fog/fog_passes.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(FadeFogParams);

const float weights[5] = float[](2.0 / 16.0, 4.0 / 16.0, 4.0 / 16.0, 4.0 / 16.0, 2.0 / 16.0);

float level_of(ivec2 near) {
    SightPlane plane = params.visible;
    const ivec2 cell = clamp(near, ivec2(0), plane.size - 1);
    const uint word = cell.y * plane.row_words + cell.x / 32;
    const uvec2 words = uvec2(plane.words.at[word], plane.words.at[word + plane.size.y * plane.row_words]);
    return dot(vec2(words >> (cell.x % 32) & 1u), vec2(0.5));
}

void main() {
    const ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(cell, params.visible.size)) return;
    float level = 0.0;
    [[unroll]] for (int i = 0; i < 25; ++i) {
        level += weights[i % 5] * weights[i / 5] * level_of(cell + ivec2(i % 5, i / 5) - 2);
    }
    if (params.before != 0) {
        const float before = fetch(params.before, cell).r;
        level = clamp(level, before - params.step, before + params.step);
    }
    store(params.levels, cell, vec4(level));
}
