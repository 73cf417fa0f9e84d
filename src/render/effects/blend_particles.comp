// One thread for each pixel: blends its tile's particles from front to back, until they hide the scene.
#version 460
#include "gpu/bindless.glsl"
#include "render/effects/effects.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(BlendParticlesParams);

#include "render/common/heights.glsl"
#include "render/common/math.glsl"
#include "render/common/sprite_tiles.glsl"
#include "render/common/view.glsl"
#include "render/effects/dome.glsl"
#include "render/effects/flipbook.glsl"

// Once less than this shows through, what has been gathered stands for the rest.
const float least_clearness = 1.0 / 48.0;

// A pixel of the skyline has the depth of its nearest sample, but much of the sky's colour, which would show as a
// bright fringe against smoke behind it.
const float skyline_open_share = 0.6;

/// The opaque scene or the sea, at this pixel.
struct Backdrop {
    vec2 pixel;
    vec3 position;
    float depth_m;
    float on_ground;  ///< From 0 to 1; negative until a mark needs it.
    float open_share; ///< Of the pixel, which even the farthest particle covers.
};

/// Radiance and glow, and the share of the scene that still shows.
vec4 gathered = vec4(0.0);
float clearness = 1.0;

float ground_share(vec3 position) {
    const MarkedGround ground = params.ground;
    const vec3 world = position + ground.origin_m;
    const vec2 cells = world.xz / ground.cell_m;
    const float land_m =
        smooth_height(cell_surroundings(ground.heights, ground.cells, ivec2(floor(cells))), fract(cells));

    // Simplified ground strays from the true one.
    const float slack_m = 0.05 + 1.5 * params.view.error_px * pixel_width_m(length(position));
    return saturate(2.0 - (world.y - max(land_m, ground.sea_level_m)) / slack_m);
}

vec2 own_space(vec4 axes, vec2 offset) {
    return vec2(dot(axes.xy, offset), dot(axes.zw, offset));
}

/// How much of the sprite shows at the pixel, and which point of it.
float find_cover(Sprite sprite, inout Backdrop backdrop, out vec2 local) {
    const vec4 axes = sprite.axes;
    const uint shape = sprite.shape;
    if (shape <= shape_beam) {
        local = own_space(axes, backdrop.pixel - sprite.centre);
        const float taper = sprite.taper * local.y, nearness = max(1.0 + taper, 1e-6);
        if (!is_orthographic()) local.x /= nearness;
        const float own_m = is_orthographic() ? sprite.depth_m * (1.0 - taper) : sprite.depth_m / nearness;
        return clamp(0.5 + (backdrop.depth_m - own_m) * sprite.hardness_per_m, backdrop.open_share, 1.0);
    }
    if (shape == shape_dome) {
        local = vec2(0.0);
        const vec3 ray = ray_through(backdrop.pixel), on_ray = relative_from_screen(backdrop.pixel, 0.5);
        const vec3 eye = is_orthographic() ? on_ray - ray * dot(on_ray, ray) : vec3(0.0);
        return dome_opacity(axes, eye, ray, backdrop.depth_m / dot(ray, params.view.forward),
                            pixel_width_m(max(length(axes.xyz), axes.w)));
    }
    local = own_space(axes, backdrop.position.xz - sprite.centre);
    if (max(abs(local.x), abs(local.y)) >= 1.0) return 0.0;
    if (backdrop.on_ground < 0.0) backdrop.on_ground = ground_share(backdrop.position);
    return backdrop.on_ground * saturate(4.0 - 4.0 * abs(backdrop.position.y - sprite.depth_m) * sprite.hardness_per_m);
}

/// Smoke scatters light through itself, so its far side is never black.
float sun_share(Sprite sprite, vec2 local, vec2 slope) {
    float sunlit = 1.0;
    if (sprite.sunlit != ~0u) {
        const vec4 corners = unpackUnorm4x8(sprite.sunlit);
        const vec2 blend = saturate(local + 0.5), rows = mix(corners.xz, corners.yw, blend.x);
        sunlit = mix(rows.x, rows.y, blend.y);
    }
    const float facing = dot(vec3(slope, third_component(slope)), unpackSnorm4x8(sprite.toward_sun).xyz);
    const float wrapped = 0.5 + 0.5 * facing;
    return sunlit * (sprite.shape >= shape_mark ? max(facing, 0.0) : 0.15 + 0.75 * wrapped * wrapped);
}

void blend_sprite(Sprite sprite, inout Backdrop backdrop) {
    vec2 local;
    const float cover = find_cover(sprite, backdrop, local);
    if (cover <= 0.0 || max(abs(local.x), abs(local.y)) >= 1.0 || clearness == 0.0) return;

    const bool is_band = sprite.shape == shape_beam || sprite.shape == shape_track;
    const Texel texel =
        sprite.color_and_normal != 0 ? sample_flipbook(sprite, local) : soft_disc(is_band ? vec2(local.x, 0.0) : local);
    const vec4 base = unpack_halves(sprite.base), sun = unpack_halves(sprite.sun), haze = unpack_halves(sprite.haze);
    vec3 radiance = base.rgb * max(1.0 + 1.25 * dot(texel.slope, unpackSnorm4x8(sprite.emitted.y).zw), 0.15) +
                    unpack_halves(sprite.emitted).rgb * texel.glow;
    if (sprite.sunlit != 0) radiance += sun.rgb * sun_share(sprite, local, texel.slope);
    radiance *= texel.color.rgb;
    const float opacity = cover * base.a * texel.color.a;
    gathered += vec4(radiance + haze.rgb, haze.a * texel.color.g * texel.glow) * (opacity * clearness);
    clearness *= 1.0 - opacity * sun.a;

    // Each pixel decides for itself, so that its value does not depend on its neighbours in the subgroup.
    if (clearness < least_clearness) {
        gathered /= 1.0 - clearness;
        clearness = 0.0;
    }
}

void main() {
    const uvec2 tile = gl_WorkGroupID.xy * gl_WorkGroupSize.xy / sprite_tile_px;
    const uvec2 list = entries_of(tile.y * params.tiles.size.x + tile.x);
    if (list.x == list.y) return;

    const ivec2 pixel = min(ivec2(gl_GlobalInvocationID.xy), params.view.size - 1);
    const float depth = fetch(params.depth, pixel).r;
    Backdrop backdrop = Backdrop(vec2(pixel) + 0.5, vec3(1e12), 1e12, -1.0, 0.0);
    if (depth > 0.0) {
        backdrop.position = relative_from_screen(backdrop.pixel, depth);
        backdrop.depth_m = dot(backdrop.position, params.view.forward);
        if (fetch(params.depth, ivec2(pixel.x, max(pixel.y - 1, 0))).r == 0.0) backdrop.open_share = skyline_open_share;
    }

    const ivec4 block = ivec4(subgroupMin(pixel), subgroupMax(pixel));
    const uint lanes = min(subgroupAdd(1u), 32u);
    for (uint first = list.x; first < list.y && subgroupAny(clearness > 0.0); first += lanes) GUARDED {
        for (uint left = entries_touching(block, first, list.y, lanes); left != 0; left &= left - 1) GUARDED {
            // lavapipe may load for one more round than the loops have, so even that must name a sprite of the list.
            const uint entry = clamp(first + findLSB(left), list.x, list.y - 1);
            blend_sprite(params.sprites.at[sprite_of_entry(entry)], backdrop);
        }
    }
    if (is_outside(ivec2(gl_GlobalInvocationID.xy), params.view.size) || (clearness == 1.0 && gathered == vec4(0.0)))
        return;
    store(params.target, pixel, min(gathered + fetch(params.color, pixel) * clearness, vec4(6e4, 6e4, 6e4, 1.0)));
}
