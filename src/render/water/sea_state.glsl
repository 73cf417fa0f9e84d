// The slope and the foam of the water at one pixel, from waves of every size. Needs WaterParams.
#ifndef HG_RENDER_WATER_SEA_STATE_GLSL
#define HG_RENDER_WATER_SEA_STATE_GLSL

#include "render/water/waters.glsl"

// A whole number, so that they repeat with the streaks' tile.
const float rollers_per_streak = 84.0;

/// The water that one pixel shows.
struct Spot {
    vec3 position;
    mat2 steps;        ///< In x and z, to the next pixels.
    float footprint_m; ///< Between the two sides of that.
    vec2 drift_m;      ///< Bends the chop's small tile, so that it forms no grid.
};

struct SeaState {
    vec2 slope;
    float hidden_slope; ///< The mean square of the slopes that are too small for the pixel.
    float crest;        ///< The height over the wind's significant height.
    float foam;         ///< From 0 to 1: how much there is, before it is broken into lace.
    float churn;        ///< Bubbles under the surface.
    float tone;         ///< Multiplies the water's colour.
};

vec4 sample_spot(Tiling tiling, Spot spot) {
    if (device_is_cpu) return sample_tiling(tiling, spot.position.xz, spot.footprint_m);
    const mat2 frame = frame_of(tiling.axis), steps = frame * spot.steps;
    return textureGrad(sampler2D(textures[tiling.picture], samplers[sampler_repeat + sampler_anisotropic]),
                       frame * spot.position.xz + tiling.offset, steps[0], steps[1]);
}

/// A wave map's texel, with its slope turned back to x and z.
vec4 sample_waves(Tiling tiling, Spot spot) {
    const vec4 texel = sample_spot(tiling, spot);
    return vec4(texel.x, texel.yz * frame_of(normalize(tiling.axis)), texel.w);
}

/// How much a pixel still shows of a pattern whose largest features have that size.
float resolved(Spot spot, float size_m) {
    return 1.0 - smoothstep(0.12 * size_m, 0.5 * size_m, spot.footprint_m);
}

vec2 ripple_slope(Spot spot) {
    vec2 slope = vec2(0.0);
    if (params.ripples_are_normals != 0) {
        [[unroll]] for (int i = 0; i < max_ripples; ++i) {
            if (params.ripples[i].picture != 0)
                slope += (sample_spot(params.ripples[i], spot).xy - 128.0 / 255.0) * vec2(-0.3, 0.3);
        }
    } else if (resolved(spot, 1.5 * params.waters.scale) > 0.0) {
        slope = 0.42 * (sample_waves(params.ripples[0], spot).yz + sample_waves(params.ripples[1], spot).yz) *
                resolved(spot, 1.5 * params.waters.scale);
    }
    return slope;
}

/// Chop and ripples. `stir` is one in a breeze. Returns how far the chop is squeezed.
float add_small_waves(inout SeaState state, Spot spot, float stir) {
    const float shown = resolved(spot, 7.0 * params.waters.scale);
    Spot drifted = spot;
    drifted.position.xz += spot.drift_m;
    vec4 chop = vec4(0.0);
    if (shown > 0.0) chop = 0.46 * shown * (sample_waves(params.chop[0], drifted) + sample_waves(params.chop[1], spot));
    state.slope += stir * (chop.yz + 0.7 * ripple_slope(spot));
    const float lost = saturate(0.17 * log2(spot.footprint_m / (0.035 * params.waters.scale)));
    state.hidden_slope += stir * stir * (0.0006 + 0.02 * lost * lost * lost);
    return chop.w * stir;
}

/// Foam lies along a shore in stretches, with gaps between them.
float foam_stretches(vec4 puffs) {
    return 0.2 + 0.8 * smoothstep(0.3, 0.7, 0.6 * puffs.y + 0.4 * puffs.w);
}

void add_shore(inout SeaState state, Spot spot, float depth_m, float share, float stretches) {
    const float step_m = max(1.0 / params.waters.shore.texels_per_m, spot.footprint_m);
    const vec2 point = spot.position.xz;
    const vec4 shore = shore_at(point);
    const vec2 rise = vec2(shore_at(point + vec2(step_m, 0.0)).x, shore_at(point + vec2(0.0, step_m)).x) - shore.x;
    state.slope += share * saturate(depth_m / params.waters.scale) * rise * (1.5 * params.waters.scale / step_m);
    state.foam = max(state.foam, share * stretches * 0.85 * shore.y);
    state.churn += share * 0.5 * shore.y;
}

/// Long rollers from beyond the horizon, in sets. `along` is the streaks' v.
void add_rollers(inout SeaState state, Spot spot, float along, float strength, vec4 gusts, vec4 puffs) {
    const float angle = 2.0 * pi * rollers_per_streak * along + params.phase + 16.0 * gusts.y + 2.5 * puffs.y;
    strength *= resolved(spot, 14.0 * params.waters.scale) * (1.0 - resolved(spot, 0.7 * params.waters.scale)) *
                smoothstep(0.2, 0.75, gusts.w);
    const vec2 across = normalize(params.streaks.axis);
    state.slope += vec2(-across.y, across.x) * (0.045 * strength * cos(angle));
    state.tone += 0.13 * strength * sin(angle);
}

SeaState open_sea(Spot spot, float depth_m, vec4 gusts, vec4 puffs) {
    const float wind = params.wind_mps, scale = params.waters.scale;
    const float groups = 0.5 + 0.5 * smoothstep(-0.1, 0.5, gusts.w - 0.3 * (1.0 - resolved(spot, 30.0 * scale)));
    const float share = swell_share(depth_m);
    const vec4 swell =
        share * (sample_waves(params.waters.swell[0], spot) + sample_waves(params.waters.swell[1], spot));

    // Slicks lie along the wind, in streaks eight times as long as they are wide.
    const vec2 across = frame_of(params.streaks.axis) * (spot.position.xz + 3.0 * spot.drift_m) + params.streaks.offset;
    const vec4 lanes = sample_repeated(params.streaks.picture, across * vec2(8.0, 1.0),
                                       log2(8.0 * spot.footprint_m * params.streaks.texels_per_m));
    const float breeze = smoothstep(1.0, 4.0, wind);
    const float lull = 0.6 * lanes.z + 0.4 * lanes.w + 0.5 * (gusts.y - 0.5);
    const float slick = breeze * smoothstep(0.47, 0.8, lull) * (0.3 + 0.7 * resolved(spot, 2.0 * scale));

    // From near by a slick fills the picture, so there it keeps more of its ripples.
    const float calm = slick * (1.0 - 0.7 * resolved(spot, 0.8 * scale));

    // As the swell grows too fine for the pixels, a longer one takes its place.
    const float fine = 0.2 + 0.8 * resolved(spot, 8.0 * scale);
    const vec2 long_slope = sample_waves(params.long_swell, spot).yz * (1.0 - 0.6 * resolved(spot, 1.2 * scale)) *
                            breeze * (0.25 + 0.8 * smoothstep(0.25, 0.75, gusts.z)) *
                            smoothstep(3.0, 13.0, depth_m / scale);
    SeaState state = SeaState(1.5 * fine * groups * (1.0 - 0.5 * calm) * swell.yz + 3.0 / (wind + 1.0) * long_slope,
                              0.0, swell.x * scale / (params.waters.wave_height_m + 1e-3), 0.0, 0.0,
                              1.0 + breeze * (0.2 * slick + 0.35 * (gusts.y - 0.5)));
    state.hidden_slope = 0.0012 * wind * (1.0 - resolved(spot, 12.0 * scale)) * (1.0 - 0.6 * slick);
    const float stir = sqrt(wind / 7.0) * mix(0.7, 1.2, gusts.z) * (1.0 - 0.62 * calm);
    const float squeeze = swell.w + 0.3 * add_small_waves(state, spot, min(stir, 1.7));

    // Whitecaps begin in a breeze, and cover a tenth of the sea in a storm.
    const float onset = 0.2 + 0.12 * (0.5 - gusts.y) - 0.003 * wind;
    state.foam = mix(0.5, 0.9, smoothstep(6.0, 14.0, wind)) * smoothstep(onset, onset + 0.07 + 0.01 * wind, squeeze);
    state.foam *= resolved(spot, 5.0 * scale); // From far off, single whitecaps would sparkle.
    state.foam = max(state.foam, 0.3 * smoothstep(10.0, 28.0, wind) * smoothstep(-0.25, 0.25, squeeze));
    add_rollers(state, spot, across.y, breeze * smoothstep(7.0, 18.0, depth_m / scale), gusts, puffs);
    state.churn = 0.6 * state.foam;

    const float surf = shore_share(spot.position.xz);
    if (surf > 0.0 && depth_m < 4.0 * scale) add_shore(state, spot, depth_m, surf, foam_stretches(puffs));
    return state;
}

/// Lines of surf before a beach, for views too far off to show the simulation's own.
float far_surf(Spot spot, float offshore, vec4 noise, float stretch) {
    const float wave = fract(offshore / 15.0 + params.phase / (2.0 * pi) + 1.6 * stretch + 0.5 * noise.y);
    const float line = smoothstep(0.0, 0.1, wave) * (1.0 - smoothstep(0.1, 0.5, wave));
    return 0.6 * line * (1.0 - smoothstep(25.0, 55.0, offshore)) * foam_stretches(noise) *
           saturate(params.wind_mps / 4.0) * (1.0 - resolved(spot, 1.5 * params.waters.scale)) *
           resolved(spot, 14.0 * params.waters.scale);
}

/// White water on coasts that face the open sea. At the foot of cliffs it lies in stretches that surge in and out.
void add_coast_surf(inout SeaState state, Spot spot, float depth_m, vec4 noise, float stretch) {
    const float scale = params.waters.scale;
    if (depth_m > 14.0 * scale) return;
    const vec2 point = spot.position.xz, step = vec2(14.0 * scale, 0.0);
    const vec2 fall = vec2(sea_depth_m(point + step.xy) - sea_depth_m(point - step.xy),
                           sea_depth_m(point + step.yx) - sea_depth_m(point - step.yx) + 1e-5) /
                      (2.0 * step.x);
    const vec2 seaward = normalize(fall);
    const float reach = (4.0 + 22.0 * noise.y * stretch) * min(sqrt(params.wind_mps / 4.0), 1.4);
    const float cliff = -sea_depth_m(point - seaward * (reach + 5.0) * scale) / scale;
    const float open = sea_depth_m(point + seaward * 110.0 * scale) / scale;
    const float near = smoothstep(3.0, 9.0, cliff) * smoothstep(0.5, 3.0, open) * saturate(reach / 8.0) *
                       (1.0 - smoothstep(7.0, 14.0, depth_m / scale)) *
                       smoothstep(0.35, 0.6, stretch + 0.5 * (noise.z - 0.5));
    state.foam = max(state.foam, near * (0.75 + 0.25 * sin(params.phase + 0.6 * cliff + 9.0 * noise.z)));
    state.churn = max(state.churn, 0.8 * near);

    const float beach = smoothstep(3.0, 6.0, open) * (1.0 - smoothstep(1.8, 2.8, depth_m / scale));
    state.foam = max(state.foam, beach * far_surf(spot, depth_m / scale / length(fall), noise, stretch));
}

SeaState pond_state(Spot spot, Pond pond) {
    SeaState state = SeaState(vec2(0.0), 0.0, 0.0, 0.0, 0.0, 1.0);
    add_small_waves(state, spot, 0.22 * sqrt(params.wind_mps / 7.0) + 0.4 * pond.fountain);
    const vec2 outward = spot.position.xz - pond.centre;
    const float radius = length(outward) / min(pond.half_size_m.x, pond.half_size_m.y);
    const float rings = sin(28.0 * radius - 8.0 * params.phase) * resolved(spot, 0.2 * pond.half_size_m.x);
    state.slope += pond.fountain * 0.2 * rings * exp(-1.5 * radius) * outward / (length(outward) + 1e-4);
    state.foam = pond.fountain * (1.0 + 0.15 * rings) * exp(-9.0 * radius * radius);
    state.churn = state.foam;
    return state;
}

/// `at` runs from 0 to 1 along the crest, and `ahead_m` is the distance before it.
void add_breaker(inout SeaState state, FoamSprite sprite, float at, float ahead_m, vec2 forward, float wobble) {
    const float across = 2.0 * at - 1.0, ends = saturate(1.0 - across * across), age = sprite.ages.x;
    const float ahead = ahead_m / sprite.width_m + 0.3 * across * across + wobble;
    const float life = smoothstep(0.0, 0.35, age) * (1.0 - smoothstep(0.8, 1.0, age)) * sqrt(ends) * sprite.strength;
    const float front = 1.0 - smoothstep(-0.06, 0.06, ahead), trail = saturate(1.0 + ahead / (0.25 + 0.75 * age));
    state.foam = max(state.foam, life * front * trail * (0.55 + 0.65 * trail * trail));
    state.churn += 0.4 * life * front * trail;
    state.slope -= forward * (0.3 * life * exp(-40.0 * ahead * ahead));
}

void add_wake(inout SeaState state, FoamSprite sprite, float at, float aside_m, vec2 outward, Spot spot) {
    const float behind_m = mix(sprite.behind_m.x, sprite.behind_m.y, at), lengths = behind_m / sprite.length_m;
    const float age = mix(sprite.ages.x, sprite.ages.y, at), life = sprite.strength * saturate(1.0 - age);
    if (lengths < 0.0) return;

    const float bow_m = 0.55 * sprite.width_m * sqrt(min(4.0 * lengths, 1.0));
    const float arm_m = bow_m + wake_spread * behind_m * smoothstep(-0.5, 1.5, lengths);
    const float thickness_m = sprite.width_m * (0.13 + 0.1 * lengths), off = (aside_m - arm_m) / thickness_m;
    const float arm = life * exp(-off * off * (off > 0.0 ? 2.0 : 0.35)) * saturate(1.0 - lengths / wake_arm_lengths);
    const float wash_m = sprite.width_m * (0.42 + 0.5 * age), within = aside_m / wash_m;
    const float wash = life * smoothstep(0.7, 1.0, lengths) * exp(-within * within * within);

    // An arm is a row of short, slanting crests. Those near the bow break, and a thread of foam runs on along the rest.
    const float crests = sin(1.6 * off - 3.4 * behind_m / sprite.width_m) * resolved(spot, 1.5 * sprite.width_m);
    const float breaking = 1.05 * exp(-0.6 * lengths) * (1.0 + 0.3 * crests * saturate(2.0 * lengths));
    const float thread = 0.85 * exp(-2.5 * off * off);
    state.foam =
        max(state.foam, max(arm * max(breaking, thread), wash * (0.4 + 0.7 * exp(-0.6 * max(lengths - 1.0, 0.0)))));
    state.churn = max(state.churn, 0.8 * max(wash * (1.0 - 0.7 * age), 0.9 * arm));
    state.slope += outward * (0.22 * arm * (crests + 0.5 * off));
}

void add_sprites(inout SeaState state, Spot spot, ivec2 pixel, float wobble) {
    if (uint64_t(params.tile_sprites) == 0) return;
    const ivec2 tile = pixel / sprite_tile_size;
    const int list = tile.y * ((params.view.size.x + sprite_tile_size - 1) / sprite_tile_size) + tile.x;
    for (uint i = params.tile_sprites.at[list], end = params.tile_sprites.at[list + 1]; i < end; ++i) GUARDED {
        const FoamSprite sprite = params.sprites.at[params.tile_sprites.at[i]];
        const float length_m = distance(sprite.from, sprite.to);
        const vec2 along = (sprite.to - sprite.from) / length_m, side = vec2(-along.y, along.x);
        const vec2 local = frame_of(along) * (spot.position.xz - sprite.from);

        // Stretches of a wake overlap, which closes the gaps on the outside of a turn.
        const float at = local.x / length_m, overlap = 0.1 * abs(local.y) / length_m;
        if (at < -overlap || at > 1.0 + overlap) continue;
        if (sprite.length_m == 0.0)
            add_breaker(state, sprite, at, local.y, side, wobble);
        else
            add_wake(state, sprite, at, abs(local.y), side * sign(local.y), spot);
    }
}

#endif
