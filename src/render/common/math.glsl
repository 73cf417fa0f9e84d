#ifndef HG_RENDER_COMMON_MATH_GLSL
#define HG_RENDER_COMMON_MATH_GLSL

vec3 rotate(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

mat3 matrix_of(vec4 quaternion) {
    const vec3 q = quaternion.xyz, twice = 2.0 * q, square = q * twice, mixed = q.yzx * twice.zxy;
    const vec3 turn = quaternion.w * twice;
    return mat3(1.0 - square.y - square.z, mixed.z + turn.z, mixed.y - turn.y, //
                mixed.z - turn.z, 1.0 - square.x - square.z, mixed.x + turn.x, //
                mixed.y + turn.y, mixed.x - turn.x, 1.0 - square.x - square.y);
}

vec4 unpack_halves(uvec2 words) {
    return vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
}

/// Cheaper than unpackSnorm2x16, which also clamps.
vec2 unpack_snorms(uint word) {
    return vec2(int(word << 16) >> 16, int(word) >> 16) * (1.0 / 32767.0);
}

vec4 unpack_snorms(uvec2 words) {
    return vec4(unpack_snorms(words.x), unpack_snorms(words.y));
}

/// Not normalised.
vec3 unpack_octahedral(uint word) {
    const vec2 folded = unpack_snorms(word);
    const float z = 1.0 - abs(folded.x) - abs(folded.y), spill = max(-z, 0.0);
    return vec3(folded + mix(vec2(spill), vec2(-spill), greaterThanEqual(folded, vec2(0.0))), z);
}

/// The third component of a unit vector, taken as positive.
float third_component(vec2 others) {
    return sqrt(max(1.0 - dot(others, others), 0.0));
}

/// Jarzynski and Olano, "Hash Functions for GPU Rendering": PCG.
uint hash(uint value) {
    const uint state = value * 747796405u + 2891336453u;
    const uint word = ((state >> ((state >> 28) + 4u)) ^ state) * 277803737u;
    return (word >> 22) ^ word;
}

uint hash(ivec2 cell) {
    return hash(uint(cell.x) + 0x9E3779B9u * uint(cell.y));
}

/// From 0 to just below 1.
float unit_from_hash(uint word) {
    return float(word >> 8) / 16777216.0;
}

/// Smooth noise from −1 to 1, with features a unit apart.
float value_noise(vec2 position) {
    const ivec2 cell = ivec2(floor(position));
    const vec2 blend = smoothstep(0.0, 1.0, fract(position));
    const vec4 corners = vec4(unit_from_hash(hash(cell)), unit_from_hash(hash(cell + ivec2(1, 0))),
                              unit_from_hash(hash(cell + ivec2(0, 1))), unit_from_hash(hash(cell + 1)));
    const vec2 columns = mix(corners.xy, corners.zw, blend.y);
    return 2.0 * mix(columns.x, columns.y, blend.x) - 1.0;
}

#endif
