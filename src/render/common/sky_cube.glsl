// The geometry of the sky's cube and of its irradiance.
#ifndef HG_RENDER_COMMON_SKY_CUBE_GLSL
#define HG_RENDER_COMMON_SKY_CUBE_GLSL

#include "render/common/sky.layout.h"

/// Not normalised: it ends on the cube. The texel's third coordinate is the face.
vec3 cube_direction(ivec3 texel, int size) {
    const vec3 on_face = vec3((texel.z & 1) == 0 ? 1.0 : -1.0, vec2(texel.xy) * (2.0 / float(size - 1)) - 1.0);
    return texel.z < 2 ? on_face : (texel.z < 4 ? on_face.yxz : on_face.yzx);
}

/// A place from −1 to 1 on a face, and the face.
vec3 cube_place(vec3 direction) {
    const vec3 size = abs(direction);
    const vec4 major = size.x >= max(size.y, size.z) ? vec4(direction, 0.0)
                       : size.y >= size.z            ? vec4(direction.yxz, 2.0)
                                                     : vec4(direction.zxy, 4.0);
    return vec3(major.yz / abs(major.x), major.w + float(major.x < 0.0));
}

vec4 sample_cube(Texture cube, vec3 direction, int level) {
    const vec3 place = cube_place(direction);
    const vec2 uv = 0.5 + place.xy * (0.5 - 0.5 / float(sky_cube_size >> level));
    return textureLod(sampler2DArray(array_textures[cube], samplers[sampler_clamp]), vec3(uv, place.z), float(level));
}

/// The spherical harmonics of the first three bands, about y and without their constant factors.
float[harmonic_count] harmonics(vec3 d) {
    return float[](1.0, d.y, 3.0 * d.y * d.y - 1.0, d.x, d.z, d.x * d.y, d.z * d.y, d.x * d.z, d.x * d.x - d.z * d.z);
}

#endif
