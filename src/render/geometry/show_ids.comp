#version 460
#include "gpu/bindless.glsl"
#include "render/common/math.glsl"
#include "render/geometry/show_ids.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(ShowIdsParams);

#include "render/geometry/target.glsl"

const vec3 sky = vec3(0.07, 0.08, 0.1), ground = vec3(0.2, 0.29, 0.33), mesh = vec3(0.95, 0.66, 0.25),
           splat = vec3(0.95, 0.3, 0.55);

vec3 color_of(uint key) {
    const vec4 random = unpackUnorm4x8(hash(key));
    return (0.55 + 0.4 * cos(2.0 * pi * (random.x + vec3(0.0, 0.33, 0.67)))) * (0.65 + 0.35 * random.y);
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.size)) return;
    const uvec4 ids = load_samples(pixel).ids;
    mat4x3 sums = mat4x3(0.0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        const uint id = ids[i], slot = id >> triangle_bits;
        if (id == sky_id) {
            sums += mat4x3(sky, sky, sky, sky);
        } else if (slot <= params.terrain.patch_count) {
            const vec3 page = color_of(params.terrain.patches.at[slot - 1].page_and_wall);
            sums += mat4x3(0.55 * color_of(id), 0.55 * color_of(slot), page, ground);
        } else {
            sums += mat4x3(color_of(id), color_of(slot), sky, (id & splat_bit) != 0 ? splat : mesh);
        }
    }
    store(params.triangles, pixel, vec4(sums[0] / 4.0, 1.0));
    store(params.clusters, pixel, vec4(sums[1] / 4.0, 1.0));
    store(params.pages, pixel, vec4(sums[2] / 4.0, 1.0));
    store(params.kinds, pixel, vec4(sums[3] / 4.0, 1.0));
}
