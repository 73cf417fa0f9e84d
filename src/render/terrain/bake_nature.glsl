// What generated ground has at sizes that its pictures cannot hold. Needs BakeParams, and Site and Paint.
#ifndef HG_RENDER_TERRAIN_BAKE_NATURE_GLSL
#define HG_RENDER_TERRAIN_BAKE_NATURE_GLSL

#include "render/terrain/bake_noise.glsl"
#include "render/terrain/bake_rock.glsl"
#include "render/terrain/bake_soil.glsl"

/// Turns a layer's even fade into tongues and inlets of about the same mean. `height` is its picture's, and decides on
/// a steep face, where noise would be drawn out into streaks. `paler` is its luminance less that of the ground beneath:
/// a strong contrast gets a softer border, and at the water's edge the paler of the two wins, which makes a beach.
float ragged_cover(float cover, float height, float paler, uint layer, Site site) {
    const float amplitudes[] = {0.12, 0.18, 0.24, 0.3, 0.36, 0.38, 0.32, 0.26};
    const uint signs = hash(layer);
    float noise = 0.0, lost = 0.0;
    [[unroll]] for (int i = 0; i < 8; ++i) {
        noise += ((signs >> i & 1u) != 0 ? amplitudes[i] : -amplitudes[i]) * OCTAVE(i - 1).x;
        lost += amplitudes[i] * amplitudes[i] * (1.0 - shown(i - 1));
    }
    const float level = smoothstep(0.5, 0.9, site.normal.y), contrast = saturate(4.0 * abs(paler));
    noise = level * noise + (2.0 - 1.25 * level) * (height - 0.5);
    noise += 1.5 * level * contrast * sign(paler) * fade(0.3, 2.0, altitude(site));
    const float softness = mix(0.05, 0.3, contrast) + 0.35 * sqrt(lost), room = saturate(5.0 * min(cover, 1.0 - cover));
    return mix(cover, smoothstep(-softness, softness, 1.7 * (cover - 0.5) + room * noise), 0.85);
}

/// Mixes as paint does, so that a little sand does not grey the turf, which dries where it thins. Grounds that are
/// about as bright meet in a dark lip.
vec3 mix_natural(vec3 under, vec3 over, float cover) {
    const vec3 root = mix(sqrt(under), sqrt(over), cover);
    const float contrast = saturate(3.0 * abs(luminance(over) - luminance(under)));
    return root * root *
           (1.0 + cover * (1.0 - cover) * mix(vec3(-0.7), vec3(0.5, 0.1, -1.3), saturate(2.0 * contrast)));
}

/// `low` runs from −1 to 1. It follows the map's tint, which is pale on low ground, so that sand gathers there.
void add_nature(inout Paint paint, Site site, float low) {
    // The ground's colour tells its climate.
    const vec3 mean = max(paint.mean, 1e-4);
    const float green = smoothstep(0.78, 1.05, mean.g / max(mean.r, 1.5 * mean.b));
    const float arid = smoothstep(1.42, 1.58, mean.r / mean.g) * smoothstep(2.4, 2.8, mean.r / mean.b);
    const float pale = smoothstep(0.21, 0.28, luminance(mean)) * fade(0.3, 0.55, green) * (1.0 - arid);
    const float steep = fade(0.77, 0.9, site.normal.y), level = paint.natural * (1.0 - steep);

    if (green > 0.0) add_meadow(paint, site, sqrt(green) * paint.natural * (1.0 - 0.5 * steep));
    const float barren = level * (1.0 - green) * (1.0 - green) * (1.0 - 0.85 * pale);
    Desert desert = Desert(0.0, vec2(0.0), 0.0);
    if (barren > 0.0) desert = add_barrens(paint, site, low, arid, barren);
    if (pale > 0.0 && mean.r > mean.b) add_strand(paint, site, level * pale);
    const vec2 dunes = desert.dunes + level * pale * vec2(0.4, 0.45);
    if (dunes.y > 0.0) {
        add_dunes(paint, site, 5, dunes.x);
        add_dunes(paint, site, 3, dunes.y);
    }
    add_folds(paint, site, level * (1.0 - 0.5 * max(arid, pale)));
    add_stones_and_scrub(paint, site, green, desert.watered, level);

    const float gullied = fade(0.86, 0.985, site.normal.y) * mix(0.45, 1.0, smoothstep(0.45, 0.75, site.normal.y));
    float ridge = 0.0;
    if (gullied > 0.0) ridge = add_gullies(paint, site, paint.natural * gullied * smoothstep(0.0, 3.0, altitude(site)));

    // Turf ends in a broken lip, and only ledges keep some.
    const float bare = fade(0.75, 0.8, site.normal.y + 0.09 * (OCTAVE(3).x + OCTAVE(1).x) - 0.07 * ridge);
    paint.albedo =
        mix(paint.albedo, luminance(paint.albedo) * vec3(1.2, 1.05, 0.84), 0.75 * paint.natural * bare * green);
    const float cliff = paint.natural * steep * (1.0 - 0.15 * green) * saturate(1.6 - 2.0 * luminance(mean));
    const float shelf =
        add_joints(paint, site, cliff * vec3(0.8, 0.9, 0.6) + vec3(0.0, 0.0, 0.25 * arid * desert.bedrock * shown(-2)));
    if (cliff > 0.0) weather_cliff(paint, site, ridge, shelf, (1.0 - arid) * (1.0 - pale), cliff);

    const float wooded =
        saturate(site.beyond) * saturate(4.0 * green) * level * smoothstep(0.7, 1.4, params.grain.step.x);
    if (wooded > 0.0 && params.has_trees != 0) add_woods(paint, site, wooded);
    paint.albedo = max(paint.albedo, 0.0);
}

#endif
