#version 460
#include "gpu/bindless.glsl"
#include "render/water/water.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(WaterParams);

#include "render/common/light_surface.glsl"

// For each `clear_m` of path: red goes first.
const vec3 absorption = vec3(9.0, 2.6, 2.2);

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.view.size)) return;
    vec4 color = fetch(params.color, pixel);
    const vec4 bed = fetch(params.submerged, pixel);
    if (bed.a > 0.0) {
        const vec2 centre = vec2(pixel) + 0.5;
        const vec3 position = relative_from_screen(centre, max(dot(params.sea_depth, vec3(centre, 1.0)), 1e-12));
        const float bed_depth = fetch(params.bed_depth, pixel).r;
        const float path_m = bed_depth > 0.0 ? distance(position, relative_from_screen(centre, bed_depth)) : 1e9;
        const vec3 kept = exp(-absorption * (path_m / params.clear_m)), up = vec3(0.0, 1.0, 0.0),
                   to_eye = toward_eye(position);

        const vec3 body = light_surface(matte_surface(position, up, params.deep_color)).color;
        const float mirrored = 0.02 + 0.6 * pow(1.0 - saturate(to_eye.y), 5.0);
        color.rgb += bed.a * mix(mix(body, bed.rgb, kept), sky_radiance(reflect(-to_eye, up)), mirrored);
    }
    store(params.target, pixel, color);
}
