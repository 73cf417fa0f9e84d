// Silhouettes, ghosts and outlines, from what render/geometry has stamped.
#ifndef HG_RENDER_OVERLAYS_PAINT_STAMPS_GLSL
#define HG_RENDER_OVERLAYS_PAINT_STAMPS_GLSL

#include "render/overlays/spot.glsl"

const float outline_width = 2.0, most_outline_px = 7.0;
const vec3 valid_color = vec3(0.36, 1.0, 0.56), blocked_color = vec3(1.0, 0.24, 0.18);

uint mask_at(ivec2 pixel) {
    return is_outside(pixel, params.view.size) ? 0u : params.stamps.masks.at[pixel.y * params.view.size.x + pixel.x];
}

float filled_share(ivec2 pixel) {
    return 0.25 * float(bitCount(mask_at(pixel) & 15u));
}

vec4 paint_fill(ivec2 pixel, float scene_depth) {
    const uint fill = params.stamps.fills.at[pixel.y * params.view.size.x + pixel.x];
    if (fill == 0) return vec4(0.0);
    const float depth = uintBitsToFloat((fill >> fill_depth_shift << fill_dropped_depth_bits) + least_fill_depth);
    const vec3 position = relative_from_screen(vec2(pixel) + 0.5, depth);
    float hidden = 0.0;
    if (depth < scene_depth) {
        const float behind_m = distance(position, relative_from_screen(vec2(pixel) + 0.5, scene_depth));
        hidden = saturate(behind_m / (3.0 * pixel_width_m(length(position))) - 1.0);
    }
    const bool is_ghost = (fill & fill_is_ghost) != 0;
    if (hidden == 0.0 && !is_ghost) return vec4(0.0);

    // Foundations, sunken tracks and keels are hidden too, but are meant to be.
    const vec3 ground = survey(position);
    const float shown = mix(1.0, saturate(ground.z / slack_m(position, ground.xy) - 0.5), is_ghost ? hidden : 1.0);
    const float shade = float(fill >> fill_shade_shift & fill_shade_steps) / float(fill_shade_steps);
    const vec3 tint = is_ghost ? ((fill & 1u) != 0 ? blocked_color : valid_color) : team_color(fill & fill_team_mask);
    const vec3 color = mix(tint * (0.35 + 0.65 * shade), vec3(1.0), 0.35 * shade * shade * shade);

    // A pale rim sets it apart from whatever it lies over.
    const int rim_px = int(clamp(round(params.inks.scale), 1.0, most_outline_px));
    const float rim = 1.0 - min(min(filled_share(pixel + ivec2(rim_px, 0)), filled_share(pixel - ivec2(rim_px, 0))),
                                min(filled_share(pixel + ivec2(0, rim_px)), filled_share(pixel - ivec2(0, rim_px))));
    const float opacity = is_ghost ? mix(0.7, 0.45, hidden) : 0.7 * hidden;
    return with_opacity(mix(color, mix(tint, vec3(1.0), 0.55), rim),
                        min(opacity * (1.0 + 0.4 * rim), 1.0) * shown * filled_share(pixel));
}

float outlined_share(uint mask) {
    return mask >> mask_colors_shift == 0 ? 0.0 : 0.25 * float(bitCount(mask >> mask_outlined_shift & 15u));
}

bool is_near_outlined(ivec2 pixel, int reach_px) {
    const ivec2 last = (params.view.size - 1) / outline_tile_px;
    const ivec2 low = max(pixel - reach_px, 0) / outline_tile_px,
                high = min((pixel + reach_px) / outline_tile_px, last);
    Uints tiles = params.stamps.outline_tiles;
    const int upper = low.y * (last.x + 1), lower = high.y * (last.x + 1);
    return (tiles.at[upper + low.x] | tiles.at[upper + high.x] | tiles.at[lower + low.x] | tiles.at[lower + high.x]) !=
           0;
}

/// A pixel's share of the model says how far into it the edge lies, which keeps the line smooth.
vec4 paint_outline(ivec2 pixel) {
    const float width_px = min(outline_width * params.inks.scale, most_outline_px);
    const int reach_px = int(ceil(width_px)) + 1, side = 2 * reach_px + 1;
    if (!is_near_outlined(pixel, reach_px)) return vec4(0.0);

    const uint own = mask_at(pixel);
    const float share = outlined_share(own);
    float nearest_px = 1e9;
    uint colors = own >> mask_colors_shift;
    for (int i = 0; i < side * side && share < 1.0; ++i) GUARDED {
        const ivec2 away = ivec2(i % side, i / side) - reach_px;
        const uint mask = mask_at(pixel + away);
        const float distance_px = length(vec2(away)) + 0.5 - outlined_share(mask);
        if (outlined_share(mask) > 0.0 && distance_px < nearest_px) {
            nearest_px = distance_px;
            colors = mask >> mask_colors_shift;
        }
    }
    if (colors == 0) return vec4(0.0);
    const vec4 color = unpackUnorm4x8(params.inks.outlines[findLSB(colors)]);
    const vec4 line = over(with_opacity(color.rgb, saturate(width_px + 0.5 - nearest_px)),
                           vec4(0.0, 0.0, 0.0, 0.35 * saturate(width_px + 1.5 - nearest_px)));
    return color.a * mix(line, with_opacity(color.rgb, 0.1), share);
}

#endif
