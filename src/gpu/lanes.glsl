// Forms of common operations that cost a GPU nothing more, and lavapipe far less. It turns a conversion to an integer,
// an invocation's ID and any load whose address differs between lanes into scalar code for each of its eight lanes.
#ifndef HG_GPU_LANES_GLSL
#define HG_GPU_LANES_GLSL

#include "gpu/bindless.glsl"

/// As PARAMS, for a kernel that loops. `main` starts with `params = given_params`, since lavapipe checks the bounds of
/// each load from a uniform buffer.
#define COPIED_PARAMS(Type)                                                                                            \
    layout(set = 1, binding = 0, scalar) uniform Params {                                                              \
        Type given_params;                                                                                             \
    };                                                                                                                 \
    Type params

// Adding this leaves a number under 2^22 in the last bits of a float, rounded to the nearest.
const float integer_bias = 12582912.0;

int round_to_int(float value) {
    precise const float biased = value + integer_bias;
    return floatBitsToInt(biased) - floatBitsToInt(integer_bias);
}

ivec2 round_to_int(vec2 value) {
    return ivec2(round_to_int(value.x), round_to_int(value.y));
}

/// Of a positive number.
int floor_log2(float value) {
    return (floatBitsToInt(value) >> 23) - 127;
}

/// The level of detail where a pixel spans the root of so many texels. A CPU takes the nearest level, at half the cost.
float cheap_lod(float squared_texels) {
    return device_is_cpu ? float(floor_log2(squared_texels) + 1 >> 1) : 0.5 * log2(squared_texels);
}

#ifndef GL_COMPUTE_SHADER

#define GATHERER(Type, Array, name)                                                                                    \
    Type name(Array array, uint index) {                                                                               \
        return array.at[index];                                                                                        \
    }

#else

layout(constant_id = constant_subgroup_size) const int device_lanes = 8;
const int row_lanes = 8;

/// Whether each subgroup is one row of a workgroup that is `row_lanes` wide.
const bool subgroups_are_rows = device_is_cpu && device_lanes == row_lanes;

/// The invocation's global ID, in workgroups of `row_lanes` columns and `rows` rows.
ivec2 own_pixel(uint rows) {
    if (!subgroups_are_rows) return ivec2(gl_GlobalInvocationID.xy);
    return ivec2(gl_WorkGroupID.xy * uvec2(row_lanes, rows) + uvec2(gl_SubgroupInvocationID, gl_SubgroupID));
}

// The loads below read each lane's element from an address that all lanes share, which lavapipe does without tests.
#define FOR_OTHER_LANES [[unroll]] for (uint lane_ = 1; lane_ < (subgroups_are_rows ? row_lanes : 1); ++lane_)

/// The address of the first lane's element, if those of the others follow `stride_bytes` apart.
uint64_t row_address(uint64_t array, uint index, uint stride_bytes) {
    const uint first = subgroups_are_rows ? subgroupBroadcastFirst(index - gl_SubgroupInvocationID) : index;
    return array + uint64_t(first) * stride_bytes;
}

/// Word `offset` of each lane's `stride` words at a `row_address`. Those of inactive lanes must exist too.
uint load_in_row(uint64_t row, uint offset, uint stride) {
    uint word = Uints(row).at[offset];
    FOR_OTHER_LANES word = mix(word, Uints(row).at[offset + lane_ * stride], gl_SubgroupInvocationID == lane_);
    return word;
}

/// Vulkan leaves an inactive lane's values undefined, but lavapipe, the one CPU device with eight lanes, computes them.
/// This gives them an index that is safe to load.
uint zero_if_inactive(uint index) {
    const uint own = 1u << gl_SubgroupInvocationID;
    return (subgroupOr(own) & own) != 0 ? index : 0u;
}

/// Declares `Type name(Array array, uint index)`, which returns `array.at[index]`.
#define GATHERER(Type, Array, name)                                                                                    \
    Type name(Array array, uint index) {                                                                               \
        if (!subgroups_are_rows) return array.at[index];                                                               \
        index = zero_if_inactive(index);                                                                               \
        Type value = array.at[subgroupBroadcast(index, 0)];                                                            \
        FOR_OTHER_LANES {                                                                                              \
            const Type other = array.at[subgroupBroadcast(index, lane_)];                                              \
            value = gl_SubgroupInvocationID == lane_ ? other : value;                                                  \
        }                                                                                                              \
        return value;                                                                                                  \
    }

#endif

GATHERER(uint, Uints, gather_word)
GATHERER(uvec2, Uvec2s, gather_pair)
GATHERER(vec4, Vec4s, gather_vec4)

#endif
