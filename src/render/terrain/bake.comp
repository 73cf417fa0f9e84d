#version 460
// One page of the virtual texture: layers, then the map-wide pictures, then decals.
#include "gpu/bindless.glsl"
#include "render/common/apron.glsl"
#include "render/common/color.glsl"
#include "render/terrain/bake.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(BakeParams);

#include "render/terrain/bake_layers.glsl"

// Under all layers.
const vec3 bare_albedo = vec3(0.18);

/// The weights of a cubic B-spline and of its derivative. Its normals have no creases, and do not ring at cliffs.
mat2x4 spline_weights(float t) {
    const float s = 1.0 - t;
    return mat2x4(vec4(s * s * s, 4.0 + t * t * (3.0 * t - 6.0), 4.0 + s * s * (3.0 * s - 6.0), t * t * t) / 6.0,
                  vec4(-s * s, t * (3.0 * t - 4.0), -s * (3.0 * s - 4.0), t * t) / 2.0);
}

Site survey(vec2 texel) {
    const Texture heights = params.cells.picture;
    const vec2 local = locate(params.cells, texel), position = vec2(params.cells.whole) + local;
    const float cells_per_texel = params.cells.step.x;
    float height_m;
    vec2 rise;
    const vec2 cells = vec2(params.cell_count);
    const float beyond = params.apron.reach != 0 ? cells_beyond(position, cells) : 0.0;
    if (cells_per_texel <= 2.0 && beyond == 0.0) {
        const mat4 rows = cell_surroundings(heights, params.cell_count, params.cells.whole + ivec2(floor(local)));
        const mat2x4 across = spline_weights(fract(local.x)), down = spline_weights(fract(local.y));
        height_m = smooth_height(rows, fract(local));
        rise = vec2(dot(across[1] * rows, down[0]), dot(across[0] * rows, down[1]));
    } else {
        // The mean slope over the texel, from its corners.
        const float span = max(cells_per_texel, 1.0);
        vec4 corners;
        [[unroll]] for (int i = 0; i < 4; ++i) {
            const vec2 corner = position + (vec2(i & 1, i >> 1) - 0.5) * span;
            corners[i] = beyond > 0.0 ? apron_height(params.apron, heights, params.cell_count, corner)
                                      : coarse_height(heights, params.cell_count, corner);
        }
        height_m = dot(corners, vec4(0.25));
        rise = vec2(dot(corners, vec4(-1, 1, -1, 1)), dot(corners, vec4(-1, -1, 1, 1))) / (2.0 * span);
    }
    const vec2 source = beyond > 0.0 ? apron_source(position, cells) : position;
    return Site(texel, source / cells, height_m, normalize(vec3(-rise.x, params.cell_m, -rise.y)), beyond);
}

vec4 read_map(MapPicture map, Site site) {
    return sample_clamped(map.picture, site.map_uv, map.lod);
}

void apply_map_wide(inout Paint paint, Site site) {
    vec3 tint = vec3(1.0);
    if (params.tint.picture != 0) tint = read_map(params.tint, site).rgb * (255.0 / 128.0);
    if (paint.natural > 0.0) add_nature(paint, site, clamp(5.0 * (luminance(tint) - 1.0), -1.0, 1.0));
    paint.albedo *= tint;
    if (params.grit.picture != 0) {
        const float amount = read_map(params.grit, site).r;
        if (amount > 0.0) paint.albedo *= 1.0 - amount * (0.25 + 0.15 * (grain_noise(site, -3).x + OCTAVE(-1).x));
    }
    if (params.specular.picture != 0) paint.specular = luminance(read_map(params.specular, site).rgb);
    if (params.emission.picture != 0) {
        const vec4 emission = read_map(params.emission, site);
        paint.albedo = paint.albedo * (1.0 - emission.a) + emission.rgb;
        paint.glow = max(paint.glow, 0.25 * luminance(emission.rgb) / (luminance(paint.albedo) + 1e-4));
    }
}

void apply_decal(inout Paint paint, PageDecal decal, Site site) {
    const vec2 at = decal.start + site.texel.x * decal.across + site.texel.y * decal.down;
    vec2 inside = min(at, 1.0 - at) / decal.feather;
    if (min(inside.x, inside.y) <= 0.0) return;

    const bool is_plain = decal.albedo == 0 && decal.normal == 0;
    vec4 color = vec4(1.0);
    if (is_plain) {
        // Packed earth: mottled, with a ragged edge.
        const float mottle = OCTAVE(0).x + OCTAVE(-2).x + grain_noise(site, -4).x;
        color.rgb += 0.09 * mottle;
        inside *= 1.0 + 0.25 * mottle;
    }
    const float opacity = decal.tint.a * saturate(inside.x) * saturate(inside.y);
    const vec2 uv = at * decal.repeats;
    const uint wrap = decal.repeats == vec2(1.0) ? sampler_clamp : sampler_repeat;
    if (decal.albedo != 0) color = textureLod(sampler2D(textures[decal.albedo], samplers[wrap]), uv, decal.albedo_lod);
    if (decal.albedo != 0 || is_plain) {
        float cover = opacity * color.a;
        if (paint.natural > 0.5 && decal.is_stain != 0) {
            cover = ragged_stain(paint, site, saturate(cover));
            color.rgb *= sqrt(luminance(paint.albedo) / (luminance(paint.mean) + 1e-4));
        } else {
            paint.relief *= 1.0 - cover;
        }
        paint.albedo = mix_albedo(paint.albedo, color.rgb * decal.tint.rgb, cover);
        paint.glow = mix(paint.glow, decal.glow, cover);
    }
    if (is_plain) paint.lean *= 1.0 - 0.6 * opacity;
    if (decal.normal != 0) {
        const vec4 normal = textureLod(sampler2D(textures[decal.normal], samplers[wrap]), uv, decal.normal_lod);
        const vec2 right = normalize(vec2(decal.across.x, decal.down.x)),
                   down = normalize(vec2(decal.across.y, decal.down.y));
        const vec2 east_south = right * (2.0 * normal.x - 1.0) - down * (2.0 * normal.y - 1.0);
        paint.lean = mix(paint.lean, level_frame(site.normal) * vec2(east_south.x, -east_south.y), opacity * normal.a);
    }
}

/// Land beyond the map is darker, so that the border shows from afar.
void mark_as_apron(inout Paint paint, Site site) {
    const float feather = 0.015, outside = smoothstep(0.0, feather, site.beyond / float(params.apron.reach));
    if (!is_island(params.apron)) paint.albedo *= 1.0 - 0.1 * outside;
}

void main() {
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    const Site site = survey(vec2(texel) + 0.5);
    if (params.has_grain != 0) find_octaves(site);
    Paint paint = Paint(bare_albedo, bare_albedo, vec3(0.0), vec3(0.0), vec3(0.0), 0.05, 0.0, 0.0);
    if (params.picture.picture != 0) paint.albedo = read_map(params.picture, site).rgb;

    const ivec2 cell = clamp(ivec2(site.map_uv * float(params.material_side)), 0, params.material_side - 1);
    const uint present = params.material_map.at[cell.y * params.material_side + cell.x];
    for (uint i = 0; i < params.layer_count; ++i) GUARDED {
        if ((present >> i & 1u) != 0) apply_layer(paint, i, site);
    }
    apply_map_wide(paint, site);

    const ivec2 bin = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy) / decal_bin_size;
    const int first = bin.y * decal_bins + bin.x;
    for (uint i = params.decal_bins.at[first]; i < params.decal_bins.at[first + 1]; ++i) GUARDED {
        apply_decal(paint, params.decals.at[params.decal_bins.at[i]], site);
    }

    if (site.beyond > 0.0) mark_as_apron(paint, site);

    const vec3 lean = paint.lean + paint.relief;
    const vec3 normal = normalize(site.normal * sqrt(max(1.0 - dot(lean, lean), 0.05)) + lean);
    const ivec2 target = texel + ivec2(0, params.first_row);
    store(params.albedo, target, vec4(saturate(paint.albedo), 1.0));
    store(params.relief, target, vec4((normal.xz * 127.0 + 128.0) / 255.0, paint.specular, paint.glow));
}
