// What every shader starts with: its parameters, and the table of images.
#ifndef HG_GPU_BINDLESS_GLSL
#define HG_GPU_BINDLESS_GLSL

#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require

#include "gpu/shared.h"

/// Declares the shader's `params`.
#define PARAMS(Type)                                                                                                   \
    layout(set = 1, binding = 0, scalar) uniform Params {                                                              \
        Type params;                                                                                                   \
    }

/// Makes each workgroup one subgroup wide.
#define SUBGROUP_SIZED layout(local_size_x_id = constant_subgroup_size) in

/// Makes each workgroup a team of subgroups, or just one on a CPU. A GPU starts only about one workgroup in each cycle,
/// and small ones would leave it idle.
#define TEAM_SIZED layout(local_size_x_id = constant_team_size) in

/// For kernels with one independent thread for each pixel; large, for the same reason.
#define PIXEL_GROUPS layout(local_size_x = 8, local_size_y = 16) in

/// For the few places where a software device wants other code than a GPU; measure before adding one.
layout(constant_id = constant_is_cpu) const bool device_is_cpu = false;

/// Goes between the head and the body of a loop that is not unrolled. lavapipe runs a body once more after the last
/// lane has left, which wastes time, and performs that round's loads wherever their address is the same for all lanes,
/// which can crash. It does skip a branch that no lane takes; the condition must only be one that it cannot fold.
#ifdef GL_COMPUTE_SHADER
#define GUARDED if (!device_is_cpu || gl_NumWorkGroups.z != 1u << 20)
#else
#define GUARDED if (!device_is_cpu || subgroupBallot(true) != uvec4(0))
#endif

layout(set = 0, binding = 0) uniform texture2D textures[];
layout(set = 0, binding = 0) uniform utexture2D uint_textures[];
layout(set = 0, binding = 0) uniform texture2DArray array_textures[];
layout(set = 0, binding = 1) uniform writeonly image2D storage_images[];
layout(set = 0, binding = 1) uniform writeonly uimage2D uint_storage_images[];
layout(set = 0, binding = 1) uniform writeonly image2DArray array_storage_images[];
layout(set = 0, binding = 2) uniform sampler samplers[sampler_count];

const float pi = 3.14159265;

// These take indices that are the same for the whole dispatch.

ivec2 texture_size(Texture source) {
    return textureSize(textures[source], 0);
}

vec4 fetch(Texture source, ivec2 texel) {
    return texelFetch(textures[source], texel, 0);
}

vec4 sample_clamped(Texture source, vec2 uv, float lod) {
    return textureLod(sampler2D(textures[source], samplers[sampler_clamp]), uv, lod);
}

vec4 sample_repeated(Texture source, vec2 uv, float lod) {
    return textureLod(sampler2D(textures[source], samplers[sampler_repeat]), uv, lod);
}

void store(StorageImage target, ivec2 texel, vec4 value) {
    imageStore(storage_images[target], texel, value);
}

/// lavapipe moves each component of a vector by itself, so pairs of words cost it half as much.
void store_words(Uvec4s target, uint index, uvec4 words) {
    if (device_is_cpu) {
        Uint64s(target).at[2 * index] = packUint2x32(words.xy);
        Uint64s(target).at[2 * index + 1] = packUint2x32(words.zw);
    } else {
        target.at[index] = words;
    }
}

bool is_outside(ivec2 texel, ivec2 size) {
    return any(greaterThanEqual(uvec2(texel), uvec2(size)));
}

#define saturate(value) clamp(value, 0.0, 1.0)

#endif
