#version 460
#include "gpu/bindless.glsl"
#include "render/common/heights.glsl"
#include "render/shadow/ground_moments.layout.h"

layout(local_size_x = moments_threads, local_size_y = moments_threads) in;
PARAMS(GroundMomentsParams);

// The binomial 5×5 Gaussian.
const int radius = 2;
const float weights[] = {1.0 / 16.0, 4.0 / 16.0, 6.0 / 16.0, 4.0 / 16.0, 1.0 / 16.0};

const int span = moments_tile + 2 * radius;
const int thread_count = moments_threads * moments_threads;

// Pairs of halves.
shared uint sharp[span * span];
shared uint blurred_rows[span * moments_tile];

/// From 0 to 1. A caster in the ground's own shadow has none: its sunbeam has met the ground already.
float caster_height(vec2 texel, float depth) {
    const vec4 unprojected = params.relative_from_texel * vec4(texel, depth, 1.0);
    const vec3 position = unprojected.xyz / unprojected.w;
    const vec2 uv = saturate(position.xz * params.shadows.horizon_scale + params.shadows.horizon_offset);
    const vec2 in_cells = uv * vec2(params.cells);
    const float height_m = position.y + params.shadows.origin_height_m;

    float ground_m = coarse_height(params.heights, params.cells, in_cells);
    if (height_m - ground_m < 0.5 * params.highest_m) {
        ground_m = smooth_height(cell_surroundings(params.heights, params.cells, ivec2(in_cells)), fract(in_cells));
    }
    const float horizon_m = sample_clamped(params.shadows.horizon, uv, 0.0).r - params.shadows.horizon_softness_m;
    return saturate((height_m - max(ground_m, horizon_m)) / params.highest_m);
}

/// Of four texels of the atlas. The highest caster stands for all of them.
vec2 moments_at(ivec2 half_texel) {
    const int size = params.shadows.size;
    const ivec2 wrapped = (2 * half_texel + params.wrap_offset) & (size - 1);
    const int pair = (int(params.first_texel) + wrapped.y * size + wrapped.x) / 2;
    Uint64s pairs = Uint64s(params.shadows.atlas);
    const vec4 depths =
        uintBitsToFloat(uvec4(unpackUint2x32(pairs.at[pair]), unpackUint2x32(pairs.at[pair + size / 2])));

    const float highest = max(max(depths.x, depths.y), max(depths.z, depths.w));
    if (highest == 0.0) return vec2(0.0);
    const float height = caster_height(vec2(2 * half_texel + 1), highest);
    return dot(sign(depths), vec4(0.25)) * vec2(height, height * height);
}

void main() {
    const ivec2 corner = ivec2(gl_WorkGroupID.xy) * moments_tile;
    const int thread = int(gl_LocalInvocationIndex);
    for (int i = thread; i < span * span; i += thread_count) GUARDED {
        sharp[i] = packHalf2x16(moments_at(corner - radius + ivec2(i % span, i / span)));
    }
    barrier();

    for (int i = thread; i < span * moments_tile; i += thread_count) GUARDED {
        const int first = i / moments_tile * span + i % moments_tile;
        vec2 sum = vec2(0.0);
        [[unroll]] for (int tap = 0; tap <= 2 * radius; ++tap)
            sum += weights[tap] * unpackHalf2x16(sharp[first + tap]);
        blurred_rows[i] = packHalf2x16(sum);
    }
    barrier();

    const ivec2 target_corner = corner + ivec2(0, params.first_texel == 0 ? 0 : params.shadows.size / 2);
    for (int i = thread; i < moments_tile * moments_tile; i += thread_count) GUARDED {
        vec2 sum = vec2(0.0);
        [[unroll]] for (int tap = 0; tap <= 2 * radius; ++tap)
            sum += weights[tap] * unpackHalf2x16(blurred_rows[i + tap * moments_tile]);
        store(params.target, target_corner + ivec2(i % moments_tile, i / moments_tile), vec4(sum, 0.0, 0.0));
    }
}
