#version 460
#include "gpu/bindless.glsl"
#include "render/common/color.glsl"
#include "render/inspect/inspect.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(ShowTextureParams);

const vec3 backing = vec3(0.07, 0.08, 0.1);

vec4 read_texel(Texture source, vec2 uv) {
    if (params.layer >= 0) {
        const int level = max(params.level, 0);
        const vec2 size = vec2(textureSize(array_textures[source], level).xy);
        return texelFetch(array_textures[source], ivec3(uv * size, params.layer), level);
    }
    const int level =
        clamp(findMSB(texture_size(source).x / params.size.x), 0, textureQueryLevels(textures[source]) - 1);
    return texelFetch(textures[source], ivec2(uv * vec2(textureSize(textures[source], level))), level);
}

vec3 color_of(vec4 texel) {
    if (params.style == show_stored) return texel.rgb;
    if (params.style == show_grey) return vec3((texel.r - params.range.x) / (params.range.y - params.range.x));
    if (params.style == show_signed) return 0.5 + 0.5 * texel.rgb / (1.0 + abs(texel.rgb));
    return mix(backing, srgb_from_linear(saturate(texel.rgb)), params.style == show_sprite ? saturate(texel.a) : 1.0);
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.size)) return;
    const Texture source = params.source.at[0];
    vec3 color = backing;
    if (source != 0) color = color_of(read_texel(source, (vec2(pixel) + 0.5) / vec2(params.size)));
    store(params.target, params.corner + pixel, vec4(color, 1.0));
}
