// How treads, building, damage and wrecking change a unit's surface. Needs what place_vertex.glsl needs.
#ifndef HG_RENDER_GEOMETRY_WEAR_GLSL
#define HG_RENDER_GEOMETRY_WEAR_GLSL

#include "render/common/light_surface.glsl"
#include "render/geometry/instance.glsl"

const float tread_least_v = 0.9;
const vec3 soot = vec3(0.022, 0.021, 0.021), rust = vec3(0.07, 0.034, 0.018), ember = vec3(1.0, 0.2, 0.02);
const vec3 mud = vec3(0.12, 0.088, 0.052), ash = vec3(0.11, 0.11, 0.112);

float unbuilt_share(uint wear) {
    return float((wear & unit_unbuilt_mask) >> 16) / 255.0;
}

float damage_share(uint wear) {
    return float((wear & unit_damage_mask) >> 24) / 127.0;
}

vec2 scroll_treads(uint cluster, uint flags, vec2 uv) {
    if (!has_flag(flags, material_treads) || fract(uv.y) <= tread_least_v) return uv;
    const uint wear = params.clusters.at[cluster].wear;
    return (wear & unit_is_wreck) != 0 ? uv : vec2(uv.x + float(wear & 0xFFFFu) / 65536.0, uv.y);
}

/// Paint burns to `charred`, and all shine goes.
void scorch(inout Surface surface, vec3 charred, float share) {
    surface.albedo = mix(surface.albedo, charred, share);
    surface.reflection *= 1.0 - share;
    surface.specular *= 1.0 - share;
    surface.glow *= 1.0 - share;
    surface.roughness = mix(surface.roughness, 1.0, share);
}

/// Above the height that the work has reached, a lattice in the team's colour; at that height, a welding seam.
void show_unbuilt(inout Surface surface, VisibleCluster visible, vec3 in_cube, float pixel) {
    const uint model = params.tables.units.at[visible.instance & ~unit_bit].model_and_scale & 0xFFFFu;
    const float reached = params.tables.models.at[model].half_height * (1.0 - 2.0 * unbuilt_share(visible.wear));
    if (in_cube.y < reached) return;

    const float cells = 7.0, bar = 0.07, blur = pixel * cells;
    const vec3 from_bar = abs(fract(in_cube * cells + 0.37) - 0.5);
    const vec3 bars = mix(saturate((bar - from_bar) / blur + 0.5), vec3(2.0 * bar), saturate(2.0 * blur));
    const float lattice = max(max(bars.x, bars.y), bars.z), seam = saturate(1.0 - (in_cube.y - reached) / 0.03);
    const vec3 team = params.tables.team_colors.at[visible.look & unit_team_mask].rgb;
    scorch(surface, mix(mix(0.12 * team, team + 0.1, lattice), vec3(1.0), seam), 1.0);
    surface.glow = max(0.15 + 0.35 * lattice, seam);
}

void apply_wear(inout Surface surface, uint cluster) {
    if ((params.tables.unit_states_in_use & unit_wear_mask) == 0) return;
    const VisibleCluster visible = params.clusters.at[cluster];
    if ((visible.wear & unit_wear_mask) == 0) return;

    const vec3 in_cube =
        (surface.position - visible.position) * matrix_of(unpack_snorms(visible.rotation)) / visible.scale;
    const vec2 spot = in_cube.xz + vec2(0.7, -0.6) * in_cube.y + float(visible.instance % 61u);
    const float grain = value_noise(spot * 13.0), blotch = 0.5 + 0.38 * value_noise(spot * 3.5) + 0.12 * grain;
    const float damage = damage_share(visible.wear), burn = 0.75 * damage - blotch;
    if ((visible.wear & unit_is_wreck) != 0) {
        // Ash settles on top, walls rust, and soot lies around the fires. What was dark stays so, and keeps the shapes.
        const float plating = min(0.3 + 9.0 * luminance(surface.albedo), 1.2);
        const vec3 bare = mix(rust, ash, smoothstep(0.25, 0.85, 0.55 * surface.normal.y + 0.7 * blotch));
        scorch(surface, plating * mix(soot, bare, smoothstep(0.34, 0.62, blotch + 0.12 * grain)), 1.0);
    } else {
        // Whatever has been in a fight is muddy, most of all low down.
        const float muddy = smoothstep(0.25, 0.9, blotch + 0.25 * grain - 0.9 * in_cube.y);
        scorch(surface, mud, 0.5 * muddy * min(3.0 * damage, 1.0));
        scorch(surface, soot, 0.92 * smoothstep(-0.12, 0.12, burn) * min(4.0 * damage, 1.0));
    }
    const float heat = smoothstep(0.3, 0.46, burn) * smoothstep(0.2, 0.6, grain);
    surface.albedo = mix(surface.albedo, ember, heat);
    surface.glow = max(surface.glow, heat);
    if ((visible.wear & unit_unbuilt_mask) != 0) {
        show_unbuilt(surface, visible, in_cube, pixel_width_m(length(surface.position)) / visible.scale);
    }
}

/// The mean of `apply_wear`, for a splat.
void apply_distant_wear(inout Surface surface, uint state) {
    if ((params.tables.unit_states_in_use & unit_wear_mask) == 0) return;
    const bool is_wreck = (state & unit_is_wreck) != 0;
    scorch(surface, is_wreck ? (soot + rust + ash) / 4.0 : soot, is_wreck ? 1.0 : 0.8 * damage_share(state));
    scorch(surface, 0.4 * params.tables.team_colors.at[state & unit_team_mask].rgb, unbuilt_share(state));
}

#endif
