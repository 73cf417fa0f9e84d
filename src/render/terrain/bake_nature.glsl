// What generated ground has at sizes that its pictures cannot hold. Needs BakeParams, and Site and Paint.
#ifndef HG_RENDER_TERRAIN_BAKE_NATURE_GLSL
#define HG_RENDER_TERRAIN_BAKE_NATURE_GLSL

#include "render/terrain/bake_noise.glsl"

#include "render/terrain/bake_meadow.glsl"
#include "render/terrain/bake_rock.glsl"
#include "render/terrain/bake_soil.glsl"

/// A noise that is positive on about that share of the ground, in tongues and inlets. `height` is the layer's
/// picture's, and decides on a steep face, where noise would be drawn out into streaks. `paler` is its luminance less
/// that of the ground beneath: at the water's edge the paler of the two wins, which makes a beach.
vec3 ragged_border(float cover, float height, float paler, uint layer, Site site) {
    const float amplitudes[] = {0.13, 0.22, 0.3, 0.32, 0.34, 0.34, 0.3, 0.24};
    const uint signs = hash(layer);
    vec3 noise = vec3(0.0);
    [[unroll]] for (int i = 0; i < 8; ++i)
        noise += ((signs >> i & 1u) != 0 ? amplitudes[i] : -amplitudes[i]) * SLOPED(i - 1);
    const float level = smoothstep(0.5, 0.9, site.normal.y), room = saturate(5.0 * min(cover, 1.0 - cover));
    noise *= level;
    noise.x += (2.0 - 1.7 * level) * (height - 0.5);
    noise.x += 1.5 * level * clamp(4.0 * paler, -1.0, 1.0) * fade(0.3, 2.0, altitude(site));
    return room * noise + vec3(1.3 * (cover - 0.5), 0.0, 0.0);
}

/// How sharp a ragged border is. On steep ground and on coarse pages, its mean stands for it.
float border_sharpness(Site site) {
    return smoothstep(0.6, 0.9, site.normal.y) * (0.25 * shown(1) + 0.3 * shown(3) + 0.2 * shown(5));
}

float ragged_cover(float cover, vec3 border, Site site) {
    return mix(mix(smoothstep(-0.2, 0.2, border.x), sharp_cover(border), border_sharpness(site)), cover, 0.06);
}

/// From 0 for earth, sand and rock to 1 for grass.
float greenness(vec3 color) {
    return smoothstep(0.78, 1.05, color.g / max(max(color.r, 1.5 * color.b), 1e-4));
}

/// Turf stands a little above the bare ground that it borders. `greener` tells on which side it is.
void add_lip(inout Paint paint, Site site, vec3 border, float greener) {
    add_step(paint, site, border * sign(greener), 0.25, abs(greener) * border_sharpness(site));
}

/// Turns a stain's even fade into patches of about the same mean, in which rank growth holds out longest.
float ragged_stain(Paint paint, Site site, float cover) {
    const vec3 noise = 0.3 * (SLOPED(3) + SLOPED(4) + SLOPED(5)) + 0.2 * sloped_fray() - 0.5 * paint.growth;
    const vec3 border = noise + vec3(0.23 * log((cover + 0.001) / (1.001 - cover)), 0.0, 0.0);
    return mix(ragged_cover(cover, border, site), cover, 0.25);
}

/// Mixes as paint does, so that a little sand does not grey the turf, which dries where it thins.
vec3 mix_natural(vec3 under, vec3 over, float cover) {
    const vec3 root = mix(sqrt(under), sqrt(over), cover);
    const float contrast = saturate(6.0 * abs(luminance(over) - luminance(under)));
    return root * root * (1.0 + cover * (1.0 - cover) * contrast * vec3(0.5, 0.1, -1.3));
}

/// `low` runs from −1 to 1. It follows the map's tint, which is pale on low ground, so that sand gathers there.
void add_nature(inout Paint paint, Site site, float low) {
    // The ground's colour tells its climate.
    const vec3 mean = max(paint.mean, 1e-4);
    const float green = greenness(mean);
    const float arid = smoothstep(1.42, 1.58, mean.r / mean.g) * smoothstep(2.4, 2.8, mean.r / mean.b);
    const float pale = smoothstep(0.21, 0.28, luminance(mean)) * fade(0.3, 0.55, green) * (1.0 - arid);
    const float steep = fade(0.77, 0.9, site.normal.y), level = paint.natural * (1.0 - steep);

    if (green > 0.0)
        add_meadow(paint, site, low,
                   sqrt(green) * fade(0.22, 0.32, luminance(mean)) * paint.natural * (1.0 - 0.5 * steep));
    const float barren = level * (1.0 - green) * (1.0 - green) * (1.0 - 0.85 * pale);
    Desert desert = Desert(0.0, 0.0, 0.0);
    if (barren > 0.0) desert = add_barrens(paint, site, low, arid, barren);
    if (pale > 0.0 && mean.r > mean.b) add_strand(paint, site, level * pale);
    if (desert.sand > 0.0) {
        add_dunes(paint, site, 6, desert.sand * desert.deep);
        add_dunes(paint, site, 4, desert.sand * (0.6 - 0.45 * desert.deep) * nearness());
    }
    const float damp = level * (1.0 - green) * (1.0 - arid) * (1.0 - pale) * fade(0.14, 0.22, luminance(mean));
    if (damp > 0.0 && params.has_trees != 0) add_undergrowth(paint, site, damp * smoothstep(0.0, 2.0, altitude(site)));
    add_folds(paint, site, level * nearness() * (1.0 - 0.75 * max(arid, pale)) * (1.0 - desert.sand));
    stress_slope(paint, site, level * (1.0 - 0.7 * arid));
    add_stones_and_scrub(paint, site, green, level * (1.0 - desert.sand));

    const float gullied = fade(0.86, 0.985, site.normal.y) * mix(0.45, 1.0, smoothstep(0.45, 0.75, site.normal.y));
    float ridge = 0.0;
    if (gullied > 0.0) ridge = add_gullies(paint, site, paint.natural * gullied * smoothstep(0.0, 3.0, altitude(site)));

    // Turf ends in a broken lip, and only ledges keep some. Dark earth gives way to stone sooner.
    const float dark = (1.0 - green) * (1.0 - arid) * fade(0.15, 0.21, luminance(mean));
    const float hold =
        site.normal.y + 0.09 * (OCTAVE(3).x + OCTAVE(1).x) - 0.07 * ridge - 0.14 * dark - 0.07 * (1.0 - nearness());
    const vec3 stone = luminance(paint.albedo) * sqrt(max(0.2 / luminance(mean), 1.0)) * vec3(1.14, 1.03, 0.88);
    paint.albedo = mix(paint.albedo, stone, 0.9 * paint.natural * fade(0.75, 0.8, hold) * max(green, dark));
    const float cliff = paint.natural * steep * (1.0 - 0.15 * green) * saturate(1.6 - 2.0 * luminance(mean));
    const float shelf =
        add_joints(paint, site, cliff * vec3(0.8, 0.9, 0.6) + vec3(0.0, 0.0, 0.25 * arid * desert.bedrock * shown(-2)));
    if (cliff > 0.0) weather_cliff(paint, site, ridge, shelf, (1.0 - arid) * (1.0 - pale), cliff);

    const float drowned = green * paint.natural * fade(-0.6, -0.1, altitude(site));
    if (drowned > 0.0) add_seabed(paint, site, drowned);

    const float wooded =
        saturate(site.beyond) * saturate(4.0 * green) * level * smoothstep(0.7, 1.4, params.grain.step.x);
    if (wooded > 0.0 && params.has_trees != 0) add_woods(paint, site, wooded);
    paint.albedo = max(paint.albedo, 0.0);
}

#endif
