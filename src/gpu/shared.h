// The preamble of every .layout.h file, which is compiled as both C++ and GLSL with scalar layout.
#ifndef HG_GPU_SHARED_H
#define HG_GPU_SHARED_H

#ifdef __cplusplus

#include "gpu/types.h"

#define BEGIN_SHARED namespace hg::glsl {
#define END_SHARED }
#define SHARED_FUNCTION inline

/// Declares the address of an array of `Element`, which shaders index as `name.at[i]`.
#define SHARED_ARRAY(Name, Element) using Name = gpu::Address // NOLINT(bugprone-macro-parentheses)

namespace hg::glsl {
using uint = uint32_t;
using Texture = uint32_t;      ///< A sampled image in the bindless table; zero is none.
using StorageImage = uint32_t; ///< One level of an image that shaders write.
} // namespace hg::glsl

#else

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

#define BEGIN_SHARED
#define END_SHARED
#define SHARED_FUNCTION
#define SHARED_ALIGNED_ARRAY(Name, Element, alignment)                                                                 \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) restrict buffer Name {                        \
        Element at[];                                                                                                  \
    }
#define SHARED_ARRAY(Name, Element) SHARED_ALIGNED_ARRAY(Name, Element, 4)
#define Texture uint
#define StorageImage uint

#endif

#ifdef __cplusplus
/// For elements whose size is a multiple of `alignment`, which lets a GPU fetch that many bytes at once.
#define SHARED_ALIGNED_ARRAY(Name, Element, alignment)                                                                 \
    static_assert(sizeof(Element) % (alignment) == 0);                                                                 \
    SHARED_ARRAY(Name, Element)
#endif

BEGIN_SHARED

SHARED_ARRAY(Uints, uint);
SHARED_ARRAY(Floats, float);
SHARED_ALIGNED_ARRAY(Uint64s, uint64_t, 8);
SHARED_ALIGNED_ARRAY(Uvec2s, uvec2, 8);
SHARED_ALIGNED_ARRAY(Uvec4s, uvec4, 16);
SHARED_ALIGNED_ARRAY(Vec4s, vec4, 16);

// The samplers of the bindless table. All filter trilinearly.
const uint sampler_repeat = 0;
const uint sampler_clamp = 1;
const uint sampler_mirror = 2;
const uint sampler_anisotropic = 3; ///< Added to one of the above.
const uint sampler_count = 6;

// Specialisation constants that every shader may use.
const uint constant_subgroup_size = 100;
const uint constant_is_cpu = 101;
const uint constant_team_size = 102;

END_SHARED

#endif
