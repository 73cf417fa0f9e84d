// Splatting. Needs BakeParams.
#ifndef HG_RENDER_TERRAIN_BAKE_LAYERS_GLSL
#define HG_RENDER_TERRAIN_BAKE_LAYERS_GLSL

#include "render/common/math.glsl"

/// The ground's shape at one texel.
struct Site {
    vec2 texel;
    vec2 map_uv;
    float height_m;
    vec3 normal;
    float beyond; ///< How far beyond the map's edge, in cells; zero without an apron.
};

/// What has been painted there so far.
struct Paint {
    vec3 albedo;
    vec3 mean;   ///< Of generated soil and rock: their colour without the grain of their pictures.
    vec3 lean;   ///< What normal maps add to the ground's normal, in the world.
    vec3 relief; ///< The same of generated gullies, blocks and dunes, which only a decal's colour covers.
    vec3 growth; ///< How rank the generated turf is, as a noise with its gradient.
    float specular;
    float glow;
    float natural; ///< The share of generated soil and rock, which get variation that an author's layers must not.
};

struct Texel {
    vec4 color;
    vec3 lean;
    float normal_alpha;
};

/// The games mix stored values, not linear ones.
vec3 mix_albedo(vec3 under, vec3 over, float cover) {
    if (params.mixes_as_game == 0) return mix(under, over, cover);
    return exact_linear_from_srgb(mix(srgb_from_linear(under), srgb_from_linear(over), cover));
}

vec2 locate(PagePicture picture, vec2 texel) {
    return picture.start + texel * picture.step;
}

#include "render/terrain/bake_nature.glsl"

/// The directions on the ground of a picture's right and up, when it is projected straight down.
mat2x3 level_frame(vec3 normal) {
    const vec3 east = normalize(vec3(normal.y, -normal.x, 0.0));
    return mat2x3(east, cross(normal, east));
}

Texel read_layer(PageLayer layer, vec2 albedo_uv, vec2 normal_uv, float lod_bias, mat2x3 frame) {
    Texel texel = Texel(vec4(1.0), vec3(0.0), 1.0);
    if (layer.albedo.picture != 0)
        texel.color = sample_repeated(layer.albedo.picture, albedo_uv, layer.albedo.lod + lod_bias);
    if (layer.normal.picture != 0) {
        const vec4 normal = sample_repeated(layer.normal.picture, normal_uv, layer.normal.lod + lod_bias);
        texel.lean = frame * (2.0 * normal.xy - 1.0);
        texel.normal_alpha = normal.a;
    }
    return texel;
}

/// Blends three copies of the picture, each shifted at random, over a lattice of triangles; higher texels win, which
/// keeps the contrast (Mikkelsen, "Practical Real-Time Hex-Tiling").
Texel read_scattered(PageLayer layer, ivec2 whole, vec2 uv, float lod_bias, mat2x3 frame) {
    const vec2 doubled = 2.0 * uv, within = fract(doubled);
    const ivec2 cell = 2 * whole + ivec2(floor(doubled));
    const vec3 nearness = vec3(1.0 - max(within.x, within.y), abs(within.x - within.y), min(within.x, within.y));

    Texel sum = Texel(vec4(0.0), vec3(0.0), 1.0);
    float total = 1e-9;
    for (int i = 0; i < 3; ++i) GUARDED {
        const ivec2 corner = i == 1 ? (within.x > within.y ? ivec2(1, 0) : ivec2(0, 1)) : ivec2(i / 2);
        const vec2 shifted = uv + unpackUnorm2x16(hash(cell + corner));
        const Texel texel = read_layer(layer, shifted, shifted, lod_bias, frame);
        const float near = i == 0 ? nearness.x : i == 1 ? nearness.y : nearness.z;
        const float rank = near * (0.35 + texel.color.a), weight = rank * rank * rank * rank;
        sum.color += weight * texel.color;
        sum.lean += weight * texel.lean;
        total += weight;
    }
    return Texel(sum.color / total, sum.lean / total, 1.0);
}

/// Projects from above and, on cliffs, from the nearest two of four level directions, which keeps the stretch
/// under 1.5.
Texel read_projected(PageLayer layer, Site site) {
    const float side_share = fade(0.64, 0.72, site.normal.y);
    const float eighths = atan(site.normal.z, site.normal.x + 1e-9) * (4.0 / pi) + 8.0;
    const float second_share = smoothstep(0.35, 0.65, fract(eighths));
    const vec2 uv = locate(layer.albedo, site.texel);

    Texel sum = Texel(vec4(0.0), vec3(0.0), 1.0);
    for (int i = 0; i < 3; ++i) GUARDED {
        const float share = i == 0 ? 1.0 - side_share : side_share * (i == 1 ? 1.0 - second_share : second_share);
        if (share == 0.0) continue;
        ivec2 whole = layer.albedo.whole;
        vec2 at = uv;
        float lod_bias = 0.0;
        mat2x3 frame = level_frame(site.normal);
        if (i > 0) {
            // In quarters, so that the whole part stays exact; 3/4 stands for the square root of a half.
            const int direction = (int(eighths) + i - 1) & 3;
            const ivec2 along = direction == 0   ? ivec2(0, 4)
                                : direction == 1 ? ivec2(-3, 3)
                                : direction == 2 ? ivec2(4, 0)
                                                 : ivec2(3, 3);
            const int quarters = along.x * whole.x + along.y * whole.y;
            whole = ivec2(quarters >> 2, 0);
            at = vec2((float(quarters & 3) + dot(vec2(along), uv)) / 4.0, -site.height_m * layer.repeats_per_m);
            lod_bias = -0.5 * log2(max(site.normal.y, 0.05));
            frame = mat2x3(vec3(along.x, 0.0, along.y) / 4.0,
                           normalize(vec3(0.0, 1.001, 0.0) - site.normal * site.normal.y));
        }
        const Texel texel = read_scattered(layer, whole, at, lod_bias, frame);
        sum.color += share * texel.color;
        sum.lean += share * texel.lean;
    }
    return sum;
}

void apply_layer(inout Paint paint, uint index, Site site) {
    const PageLayer layer = params.layers.at[index];
    float weight = 1.0;
    if (layer.weights != 0) weight = sample_clamped(layer.weights, site.map_uv, layer.weights_lod).r;
    float cover = params.half_range_weights != 0 ? saturate(2.0 * weight - 1.0) : weight;
    float normal_cover = layer.is_scattered != 0 ? cover : weight;
    if (normal_cover == 0.0) return;

    Texel texel;
    if (layer.is_scattered != 0) {
        texel = read_projected(layer, site);
    } else {
        texel = read_layer(layer, locate(layer.albedo, site.texel), locate(layer.normal, site.texel), 0.0,
                           level_frame(site.normal));
    }
    const bool is_natural = layer.is_scattered != 0 && layer.blend == blend_height;
    vec3 mean = vec3(0.0), border = vec3(0.0);
    if (is_natural) {
        mean = layer.tint * sample_repeated(layer.albedo.picture, vec2(0.5), 16.0).rgb;
        border = ragged_border(cover, texel.color.a, luminance(mean - paint.mean), index, site);
        cover = ragged_cover(cover, border, site);
        normal_cover = smoothstep(0.35, 0.9, cover);
    } else if (layer.blend == blend_height) {
        // Linear in the height, so that a coarse page shows the mean of the fine ones.
        cover = normal_cover = saturate(cover + 2.5 * (texel.color.a - 0.5) * min(cover, 1.0 - cover));
    } else if (layer.blend == blend_alpha) {
        cover = normal_cover = cover * (layer.albedo.picture != 0 ? texel.color.a : texel.normal_alpha);
    }

    if (layer.normal.picture != 0) paint.lean = mix(paint.lean, texel.lean, normal_cover);
    if (layer.albedo.picture == 0) return;
    if (layer.blend == blend_detail) {
        const vec3 encoded = srgb_from_linear(paint.albedo) + cover * (2.0 * srgb_from_linear(texel.color.rgb) - 1.0);
        paint.albedo = exact_linear_from_srgb(saturate(encoded));
        return;
    }
    const vec3 color = texel.color.rgb * layer.tint;
    paint.albedo = is_natural ? mix_natural(paint.albedo, color, cover) : mix_albedo(paint.albedo, color, cover);
    if (params.mixes_as_game == 0 || layer.is_scattered != 0)
        paint.specular = mix(paint.specular, layer.specular, cover);
    else if (layer.blend != blend_alpha)
        paint.specular = mix(paint.specular, dot(params.shine_from_alpha, vec2(1.0, texel.color.a)), cover);
    paint.glow = mix(paint.glow, layer.glow * texel.color.a, cover);
    if (is_natural) add_lip(paint, site, border, paint.natural * (greenness(mean) - greenness(paint.mean)));
    if (is_natural) paint.mean = paint.natural > 0.0 ? mix_natural(paint.mean, mean, cover) : mean;
    paint.natural = mix(paint.natural, float(is_natural), cover);
}

#endif
