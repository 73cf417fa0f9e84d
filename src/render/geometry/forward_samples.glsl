// Multisampled images, and the classes in their stencil.
#ifndef HG_RENDER_GEOMETRY_FORWARD_SAMPLES_GLSL
#define HG_RENDER_GEOMETRY_FORWARD_SAMPLES_GLSL

#include "render/geometry/forward.layout.h"
#include "render/geometry/variant.glsl"

layout(set = 0, binding = 0) uniform texture2DMS sample_textures[];
layout(set = 0, binding = 0) uniform utexture2DMS uint_sample_textures[];

vec4 fetch_sample(Texture source, ivec2 pixel, int index) {
    return texelFetch(sample_textures[source], pixel, index);
}

vec4 fetch_depths(Texture source, ivec2 pixel) {
    vec4 depths;
    [[unroll]] for (int i = 0; i < 4; ++i)
        depths[i] = fetch_sample(source, pixel, i).r;
    return depths;
}

uint class_index(uint surface_class) {
    uint index = 0;
    [[unroll]] for (uint i = 1; i < class_count; ++i)
        index = stencil_classes[i] == surface_class ? i : index;
    return index;
}

#endif
