#version 460
// Lays the water over the submerged samples, and wets the sand beside it.
#include "gpu/bindless.glsl"
#include "render/water/water.layout.h"

PIXEL_GROUPS;
PARAMS(WaterParams);

#include "render/common/light_surface.glsl"
#include "render/water/sea_state.glsl"

// For each `clear_m` of path: red goes first.
const vec3 absorption = vec3(13.0, 3.6, 3.2);

// Above water's 0.02, so that reflections still read from a strategy game's height.
const float least_reflectance = 0.04;
const float least_roughness = 0.02;

// Where single glints merge, their full strength would hide the water's colour.
const float far_glitter = 0.11;

// Of warm light in the mirror at night: a lantern is too small to be seen there at its true strength.
const float lamp_gain = 3.0;

const float foam_albedo = 0.78, wet_darkening = 0.3;
const float pond_clear_m = 4.0, edge_fade_share = 0.16;
const vec3 up = vec3(0.0, 1.0, 0.0);

/// What is seen through the surface.
struct Bed {
    vec3 color;
    vec3 position;
    float path_m; ///< The mean of the light's way down and its way back.
};

/// Tiles of a still overlap by the reach.
vec2 within_reach(vec2 shift) {
    return clamp(shift, -params.reach_px, params.reach_px);
}

Bed bed_at(ivec2 pixel, vec3 color, vec3 surface) {
    const float depth = fetch(params.bed_depth, pixel).r;
    if (depth <= 0.0) return Bed(color, surface, 1e9);
    const vec3 position = relative_from_screen(vec2(pixel) + 0.5, depth);

    // Light is bent towards the vertical, so it never goes as far as the straight ray does at a low angle.
    const float down_m = max(surface.y - position.y, 0.0);
    return Bed(color, position, 0.5 * (down_m + min(distance(surface, position), 1.5 * down_m)));
}

/// A pixel that is not wholly submerged may show something in front of the water, and is never taken.
Bed refract_bed(ivec2 pixel, Bed straight, Spot spot, vec2 slope) {
    const float pixel_m = pixel_width_m(length(spot.position));
    const vec2 shift_m = 0.3 * slope * min(straight.path_m, 3.0 * params.waters.scale);
    const vec2 to_border = vec2(min(pixel, params.view.size - 1 - pixel));
    const vec2 shift = clamp(within_reach(shift_m / pixel_m), -to_border, to_border);
    const ivec2 bent = pixel + ivec2(round(shift));
    const vec4 seen = fetch(params.submerged, bent);
    if (seen.a < 1.0) return straight;
    return bed_at(bent, seen.rgb, spot.position + vec3(spot.steps * round(shift), 0.0).xzy);
}

/// The net of light that the chop focuses on a shallow bed, around one.
float caustics(Bed bed, Spot spot) {
    const float depth = bed.path_m / params.waters.scale;
    const float strength = resolved(spot, 2.5 * params.waters.scale) * smoothstep(0.0, 0.7, depth) *
                           (1.0 - smoothstep(2.0, 7.0, depth)) * saturate(params.wind_mps / 3.0);
    if (strength == 0.0) return 1.0;
    const float squeeze =
        sample_tiling(params.chop[0], bed.position.xz + spot.drift_m, max(spot.footprint_m, 0.3 * params.waters.scale))
            .w;
    return 1.0 + strength * (0.42 * exp(-22.0 * abs(squeeze)) - 0.15);
}

float reflectance(float facing) {
    const float grazing = 1.0 - saturate(facing), squared = grazing * grazing;
    return least_reflectance + (1.0 - least_reflectance) * squared * squared * grazing;
}

/// The strength of highlights. A low sun's is held back, or its whole path would burn out to white.
float glitter(vec3 normal, vec3 to_eye, vec3 to_sun) {
    const float slant = (max(dot(normal, to_eye), 0.0) + 0.2) * (max(dot(normal, to_sun), 0.0) + 0.2);
    const float physical = 5.0 * (reflectance(dot(to_eye, normalize(to_eye + to_sun))) - 0.02) / slant;
    return physical / (1.0 + physical / 0.75);
}

struct Reflection {
    vec3 color;
    float share;    ///< Of the mirror view; the rest is sky.
    float height_m; ///< Of what is mirrored, above the water.
};

vec2 mirror_uv(ivec2 pixel, vec2 shift) {
    return 0.5 * (vec2(pixel) + 0.5 + within_reach(shift)) / vec2(texture_size(params.mirror));
}

vec4 mirror_depths(vec2 uv) {
    return textureGather(sampler2D(textures[params.mirror_depth], samplers[sampler_clamp]), uv);
}

/// The sky, and over it what the mirror view shows.
Reflection reflection(ivec2 pixel, Spot spot, vec3 normal, vec3 to_eye, float roughness) {
    vec3 direction = reflect(-to_eye, normal);
    direction.y = abs(direction.y) + 0.9 * roughness;
    // Waves too far off to be seen turn their steep faces to the eye, and those mirror the blue overhead.
    const vec3 sky =
        sky_radiance(normalize(direction)) * mix(vec3(1.0), vec3(0.66, 0.88, 1.08), smoothstep(0.04, 0.12, roughness));
    const float scale = params.waters.scale, distance_m = length(spot.position);
    if (params.mirror == 0 || abs(spot.position.y - params.waters.level_m) > 2.0 * params.waters.wave_height_m + scale)
        return Reflection(sky, 0.0, 1e9);

    // Waves stretch a reflection towards the eye far more than sideways.
    const vec2 toward = normalize(to_eye.xz + vec2(0.0, 1e-5)), lean = frame_of(toward) * normal.xz;
    const float px_per_m = scale / pixel_width_m(distance_m);
    const vec2 shift = lean.yx * vec2(2.5, 8.0) * px_per_m;

    // The mirror's near plane is the water, so its depth tells heights. What is low stays attached to its hull or wall.
    const vec4 nearest = mirror_depths(mirror_uv(pixel, 0.35 * shift));
    const float w = is_orthographic() ? 1.0 : dot(spot.position, params.view.forward);
    const float height_m = (1.0 - dot(nearest, vec4(0.25))) * params.mirror_steepness * w;
    const float freedom = clamp(height_m / (6.0 * scale), 0.35, 1.0);

    // Ripples too small to show smear it up and down. At night they draw lamps and windows out into columns.
    const float night = params.lighting.sky.night;
    const int taps = device_is_cpu ? (night > 0.0 ? 6 : 2) : night > 0.0 ? 16 : 5;
    const float smear_px = min(min(roughness - least_roughness, 0.05) * mix(110.0, 420.0, night) * px_per_m * freedom,
                               1.9 * params.reach_px);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < taps; ++tap) GUARDED {
        const float along = (float(tap) + fract(0.5 + 9.0 * night * lean.x)) / float(taps) - 0.5;
        const vec2 uv = mirror_uv(pixel, shift * freedom * (1.0 - 0.5 * night) + vec2(0.0, smear_px * along));
        const float share = params.mirror_strength * dot(vec4(greaterThan(mirror_depths(uv), vec4(0.0))), vec4(0.25));
        const vec3 seen = sample_clamped(params.mirror, uv, 0.0).rgb;
        sum += vec4(mix(sky, seen * (1.0 + lamp_gain * night * saturate(2.0 * (seen.r - seen.b) - 0.8)), share), share);
    }
    return Reflection(sum.rgb / float(taps), sum.a / float(taps), height_m);
}

/// Foam thins into lace. Where a pixel is too wide for that it is torn into rags, and then keeps their mean.
float foam_cover(float amount, float lace, float rags, Spot spot) {
    const float torn = amount * mix(1.0, 0.25 + 1.5 * smoothstep(0.3, 0.8, rags + 0.3 * (amount - 0.5)),
                                    0.75 * resolved(spot, 16.0 * params.waters.scale));
    const float sharp = smoothstep(0.0, 0.42, lace - 0.7 + 0.31 * (amount + torn)) * smoothstep(0.0, 0.2, amount);
    const float mean = 0.9 * torn * sqrt(torn);
    return saturate(mix(mean, sharp, 0.55 * resolved(spot, 2.0 * params.waters.scale)));
}

/// The path of `toward_sheen`, as a share of the sun's light.
float sheen(vec3 normal, vec3 to_eye, float roughness) {
    const vec3 between = normalize(to_eye + params.toward_sheen);
    const vec2 miss =
        frame_of(normalize(params.toward_sheen.xz)) * (between.xz / between.y - 0.65 * normal.xz / normal.y);
    const float spread = 0.006 + 0.9 * roughness * roughness;
    return params.sheen / (spread + 0.012) * exp(-(1.1 * miss.x * miss.x + 4.0 * miss.y * miss.y) / spread);
}

/// Where the water is thin it laps and foams, against sand, rock and hulls alike.
float edge_foam(Bed bed, Spot spot, float noise) {
    const float surge = 0.5 + 0.5 * sin(2.0 * params.phase + 9.0 * noise), stir = sqrt(params.wind_mps / 7.0);
    const float width_m = params.waters.scale * (0.12 + 0.25 * surge) * stir + 1e-4;
    return 0.85 * min(stir, 1.0) * saturate(1.0 - bed.path_m / width_m);
}

vec3 shade_water(ivec2 pixel, vec3 bed_color) {
    const vec2 found = fetch(params.surface, pixel).xy;
    Spot spot;
    spot.position = relative_from_screen(vec2(pixel) + 0.5, max(found.x, 1e-7));
    const mat2x3 steps = surface_steps(spot.position, up);
    spot.steps = mat2(steps[0].xz, steps[1].xz);
    const vec2 sides = vec2(length(steps[0]), length(steps[1]));
    spot.footprint_m = mix(sqrt(sides.x * sides.y), max(sides.x, sides.y), device_is_cpu ? 0.15 : 0.0);

    const Bed straight = bed_at(pixel, bed_color, spot.position);
    const vec4 gusts = sample_tiling(params.gusts, spot.position.xz, spot.footprint_m);
    spot.drift_m = 14.0 * params.waters.scale * gusts.zw;
    const vec4 far_pattern = sample_tiling(params.far_foam, spot.position.xz, spot.footprint_m);
    vec3 deep_color = params.deep_color, shallow_color = params.shallow_color;
    float clear_m = params.clear_m, murk_m = 0.0, edge = 0.0;
    const float far = 1.0 - resolved(spot, 3.0 * params.waters.scale);
    SeaState state;
    if (found.y > 0.0) {
        const Pond pond = params.waters.ponds.at[uint(found.y) - 1];
        state = pond_state(spot, pond);
        deep_color = pond.color;
        shallow_color = 2.5 * pond.color;
        clear_m = pond_clear_m * params.waters.scale;
    } else {
        const float depth_m = sea_depth_m(spot.position.xz);
        state = open_sea(spot, depth_m, gusts, far_pattern);
        add_coast_surf(state, spot, depth_m, far_pattern, gusts.w);
        edge = edge_foam(straight, spot, gusts.w) * foam_stretches(far_pattern);

        // The bed is lost from sight before it ends.
        const float fade_m =
            edge_fade_share * float(min(params.waters.cells.x, params.waters.cells.y)) * params.waters.cell_m;
        const float apron_m = float(params.waters.apron.reach) * params.waters.cell_m;
        const float outward = saturate(1.0 + (offshore_m(straight.position.xz) - apron_m) / fade_m);
        murk_m = clear_m * 2.0 * outward * outward * outward;

        // At a low angle the straight ray may reach a far bank, where the bent one meets the bed below.
        murk_m += max(min(1.25 * depth_m, 0.5 * distance(spot.position, straight.position)) - straight.path_m, 0.0);
    }
    const vec4 pattern =
        sample_tiling(params.foam, spot.position.xz + 0.9 * params.waters.scale * state.slope, spot.footprint_m);
    add_sprites(state, spot, pixel, 0.35 * (pattern.y - 0.5));
    const float presence = smoothstep(0.0, 0.03 * params.waters.scale, straight.path_m);

    const vec3 to_eye = toward_eye(spot.position), to_sun = params.lighting.sky.toward_sun;
    const vec3 normal = normalize(vec3(-state.slope.x, 1.0, -state.slope.y));
    const float roughness = sqrt(state.hidden_slope + least_roughness * least_roughness);
    const float facing = max(dot(normal, to_eye), 0.0);
    const Reflection mirrored = reflection(pixel, spot, normal, to_eye, roughness);

    // Beside a hull or a wall the water is dark with its image, and a thread of foam laps at it.
    const float beside = mirrored.share * exp(-mirrored.height_m / (2.5 * params.waters.scale));
    const float thread = found.y > 0.0 ? 0.0 : smoothstep(0.8, 1.0, beside) * saturate(params.wind_mps / 5.0);
    const float foam =
        presence * max(foam_cover(max(state.foam, edge * (1.0 - beside)), pattern.x, far_pattern.x, spot),
                       0.5 * thread * pattern.x * pattern.z);

    // Wave faces that lean to the eye break an image up. Lamps need more help than sunlit sails.
    const float boost = mix(0.11, 0.4, params.lighting.sky.night) * saturate(0.8 - 9.0 * dot(normal.xz, to_eye.xz));
    const float reflected =
        mix(reflectance(facing + 0.7 * roughness), 1.0, max(boost * mirrored.share, 0.55 * beside)) * presence *
        (1.0 - foam);

    const Bed bed = refract_bed(pixel, straight, spot, state.slope);
    const float exact = max(bed.path_m + murk_m, 0.0) / clear_m, entering = 1.0 - reflected - foam;
    const float thickness = max(exact, far * sqrt(0.1 * exact)); // Or a shallow shelf would look like grey land.
    const vec3 kept = exp(-absorption * thickness) * saturate(1.0 - 0.6 * state.churn);

    // The water's own colour is lightest where light comes back from a bed, from bubbles or through a crest.
    const float backlit = saturate(state.crest + 0.1) * (0.3 + saturate(dot(-to_eye.xz, to_sun.xz))) * (1.0 - to_eye.y);
    const float pale =
        saturate((0.35 + gusts.w) * exp(-4.0 * thickness) + 0.55 * state.churn + 0.016 * params.wind_mps * backlit);
    const float relief = 1.0 + clamp((2.2 - 0.9 * far) * dot(normal.xz, to_sun.xz - 0.7 * to_eye.xz), -0.5, 0.8);
    const vec3 body = mix(deep_color, shallow_color, pale) * relief * state.tone * (1.0 - kept.g);

    // Light spreads far under water, so from afar the sea takes only faint shadows.
    const vec3 spread = 0.65 * far * body * entering;
    const vec3 glow = albedo_under_sky(spread, vec3(0.0)) *
                      (params.lighting.sky.above + params.lighting.sky.sun * max(dot(normal, to_sun), 0.0));

    Surface surface = matte_surface(spot.position, normal, body * entering - spread + foam_albedo * foam);
    surface.roughness = sqrt(roughness);
    surface.specular = glitter(normal, to_eye, to_sun) * presence * (1.0 - foam) * (1.0 - mirrored.share) *
                       mix(far_glitter, 1.0, resolved(spot, 2.0 * params.waters.scale));

    // The bed has been through the haze already.
    const float haze = haze_share(length(spot.position));
    const vec3 through = max(bed.color - haze * haze_color(-to_eye), 0.0) * caustics(bed, spot) *
                         (1.0 - wet_darkening * exp(-bed.path_m / (0.6 * params.waters.scale)));

    // Over blue water, the sun's own colour would look pink.
    const vec3 gold = params.lighting.sky.sun * mix(vec3(1.2, 1.1, 0.3), vec3(1.0), params.lighting.sky.night);
    const vec3 path = gold * sheen(normal, to_eye, roughness) * (0.7 + 0.6 * gusts.w) * entering * presence *
                      (1.0 - 0.85 * resolved(spot, 4.0 * params.waters.scale)) * (1.0 - mirrored.share) *
                      cloud_shadow(spot.position);
    const vec3 image =
        under_fog((mirrored.color * reflected + path + glow) * (1.0 - haze), params.lighting.fog, spot.position);
    return light_surface(surface).color + through * albedo_under_sky(kept, vec3(0.0)) * entering + image;
}

/// From 0 to 1, for what lies beside the sea.
float wetness(ivec2 pixel) {
    const float depth = fetch(params.bed_depth, pixel).r;
    if (depth <= 0.0 || params.waters.has_sea == 0) return 0.0;
    const vec3 position = relative_from_screen(vec2(pixel) + 0.5, depth);
    const float height = (position.y - params.waters.level_m) / params.waters.scale;
    if (height > 2.0 || height < -2.0) return 0.0;

    const float tongues = sample_tiling(params.far_foam, position.xz, pixel_width_m(length(position))).y;
    const float reach = (0.12 + 0.025 * params.wind_mps) * (0.6 + 4.0 * tongues * tongues),
                surf = shore_share(position.xz);
    const float damp = 1.0 - smoothstep(0.0, reach, height);
    const float off_ground_m = abs(height * params.waters.scale + sea_depth_m(position.xz));
    const float is_ground = 1.0 - smoothstep(0.3, 0.8, off_ground_m / params.waters.scale);
    return is_ground * (surf == 0.0 ? damp : max(damp * (1.0 - 0.4 * surf), surf * shore_at(position.xz).z)) *
           saturate(0.25 + 0.7 * tongues);
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.view.size)) return;
    vec4 color = fetch(params.color, pixel);
    const vec4 submerged = fetch(params.submerged, pixel);
    if (submerged.a < 1.0) color.rgb *= 1.0 - wet_darkening * wetness(pixel);
    if (submerged.a > 0.0) color.rgb += submerged.a * min(shade_water(pixel, submerged.rgb), 30.0);
    store(params.target, pixel, color);
}
