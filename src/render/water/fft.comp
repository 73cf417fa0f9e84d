#version 460
// A workgroup transforms one line of two complex fields, and stores it transposed. The first half makes its lines from
// the spectrum; the second leaves the displacement in x, y and z, and the height of a quarter of a period ago.
#include "gpu/bindless.glsl"
#include "render/water/waves.layout.h"

layout(local_size_x = fft_threads) in;
PARAMS(FftParams);

shared vec4 line[max_fft_size];

vec2 multiply(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/// The angle stays within ±π, where sines are precise.
vec2 phasor(float turns) {
    const float angle = 2.0 * pi * (turns - round(turns));
    return vec2(cos(angle), sin(angle));
}

vec3 wave_at(ivec2 n) {
    return params.waves.at[(n.y + params.reach) * (2 * params.reach + 1) + n.x + params.reach];
}

/// The height, and the two level displacements as one number: both are real, so they share a transform.
vec4 evolve(ivec2 n, int frame) {
    const vec3 wave = wave_at(n);
    const vec2 phase = phasor(-wave.z * (params.first_loop + float(frame) * params.loop_step));
    const vec2 height = multiply(wave.xy, phase);
    const vec2 symmetric = 0.5 * (height + multiply(wave_at(-n).xy, phase) * vec2(1.0, -1.0));
    const vec2 direction = vec2(n) / max(length(vec2(n)), 1.0);
    return vec4(height, params.choppiness * multiply(vec2(-direction.y, direction.x), symmetric));
}

void main() {
    const int size = params.size, row = int(gl_WorkGroupID.y), frame = int(gl_WorkGroupID.z);
    const int thread = int(gl_LocalInvocationID.x), bits = findMSB(size);
    for (int i = thread; i < size; i += fft_threads) {
        const int n = i < size / 2 ? i : i - size;
        vec4 value = vec4(0.0);
        if (abs(n) <= params.reach) {
            value = params.rows == 0 ? evolve(ivec2(n, row - params.reach), frame)
                                     : fetch(params.rows, ivec2(n + params.reach, frame * size + row));
        }
        line[bitfieldReverse(uint(i)) >> (32 - bits)] = value;
    }
    barrier();

    for (int span = 1; span < size; span *= 2) {
        for (int pair = thread; pair < size / 2; pair += fft_threads) {
            const int within = pair & (span - 1), low = 2 * pair - within;
            const vec2 twiddle = phasor(float(within) / float(2 * span));
            const vec4 even = line[low], odd = line[low + span];
            const vec4 turned = vec4(multiply(odd.xy, twiddle), multiply(odd.zw, twiddle));
            line[low] = even + turned;
            line[low + span] = even - turned;
        }
        barrier();
    }

    for (int i = thread; i < size; i += fft_threads)
        store(params.target, ivec2(row, frame * size + i), params.rows == 0 ? line[i] : line[i].zxwy);
}
