// The layers that come as cells: values, territories and the placement grid.
#ifndef HG_RENDER_OVERLAYS_PAINT_GRIDS_GLSL
#define HG_RENDER_OVERLAYS_PAINT_GRIDS_GLSL

#include "render/common/fog.glsl"
#include "render/overlays/spot.glsl"

bool is_present(CellGrid grid) {
    return uint64_t(grid.cells) != 0;
}

/// In cells from the grid's corner. False if that is more than a cell outside it.
bool find_cell(CellGrid grid, Spot spot, out vec2 at) {
    at = (spot.place - vec2(grid.corner - params.view.origin.xz) / fixed_per_metre) / grid.cell_m;
    return is_present(grid) && all(greaterThan(at, vec2(-1.0))) && all(lessThan(at, vec2(grid.size + 1)));
}

vec2 cells_per_px(CellGrid grid, Spot spot) {
    return vec2(span_m(spot, vec2(1.0, 0.0)), span_m(spot, vec2(0.0, 1.0))) / grid.cell_m;
}

/// For cells of 8 or 16 bits.
uint bits_at(CellGrid grid, ivec2 cell, uint width, uint outside) {
    if (is_outside(cell, grid.size)) return outside;
    const uint first_bit = uint(cell.y * grid.size.x + cell.x) * width;
    return grid.cells.at[first_bit / 32] >> first_bit % 32 & ((1u << width) - 1);
}

vec4 ramp_at(float value) {
    const float steps = value * float(params.inks.ramp_count - 1);
    const uint below = uint(steps), above = min(below + 1, params.inks.ramp_count - 1);
    const vec4 color =
        mix(unpackUnorm4x8(params.inks.ramp[below]), unpackUnorm4x8(params.inks.ramp[above]), fract(steps));
    return with_opacity(color.rgb, color.a);
}

vec4 paint_values(CellGrid grid, vec2 at, Spot spot) {
    const ivec2 first = ivec2(floor(at - 0.5));
    const vec2 within = fract(at - 0.5), pixel = min(cells_per_px(grid, spot), 1.0);
    const vec2 sharp = saturate((within - 0.5) / pixel + 0.5);
    vec2 sum = vec2(0.0);
    vec4 paint = vec4(0.0);
    for (int i = 0; i < 4; ++i) GUARDED {
        const ivec2 corner = ivec2(i & 1, i >> 1), cell = first + corner;
        if (is_outside(cell, grid.size)) continue;
        const float value = Floats(grid.cells).at[cell.y * grid.size.x + cell.x];
        if (value < 0.0) continue;
        const vec2 weights = abs(vec2(1 - corner) - within), shares = abs(vec2(1 - corner) - sharp);
        sum += vec2(value, 1.0) * (weights.x * weights.y);
        paint += (grid.is_smooth != 0 ? vec4(1.0) : ramp_at(value)) * (shares.x * shares.y);
    }
    if (grid.is_smooth != 0) paint *= ramp_at(saturate(sum.x / max(sum.y, 1e-6)));
    return paint * grid.opacity;
}

/// An owner's signed distances to its border are blurred by a quadratic B-spline, which rounds off the cells' corners.
vec4 paint_territories(CellGrid grid, vec2 at, Spot spot) {
    const ivec2 middle = ivec2(floor(at));
    uint owners[9];
    float distances[9];
    bool is_uniform = true;
    [[unroll]] for (int i = 0; i < 9; ++i) {
        const uint cell =
            bits_at(grid, middle + ivec2(i % 3, i / 3) - 1, 16, border_steps_per_cell / 2 << 8 | no_owner);
        owners[i] = cell & 0xFFu;
        distances[i] = float(cell >> 8) / float(border_steps_per_cell);
        is_uniform = is_uniform && owners[i] == owners[0];
    }
    if (is_uniform && owners[0] == no_owner) return vec4(0.0);

    const vec2 t = fract(at), u = 1.0 - t;
    const mat3x2 weights = mat3x2(0.5 * u * u, 0.5 + t * u, 0.5 * t * t), slopes = mat3x2(-u, u - t, t);
    const uvec2 corners = t.y < 0.5 ? uvec2(owners[0], owners[2]) : uvec2(owners[6], owners[8]);
    const uvec4 candidates = uvec4(owners[4], t.x < 0.5 ? owners[3] : owners[5], t.y < 0.5 ? owners[1] : owners[7],
                                   t.x < 0.5 ? corners.x : corners.y);
    uint owner = no_owner;
    vec3 deepest = vec3(0.0); // How far inside, in cells, and the gradient of that.
    for (int k = 0; k < 4 && deepest.x == 0.0; ++k) GUARDED {
        vec3 inside = vec3(0.0);
        [[unroll]] for (int i = 0; i < 9; ++i) {
            const vec2 weight = vec2(weights[i % 3].x, weights[i / 3].y);
            inside += vec3(weight.x * weight.y, slopes[i % 3].x * weight.y, weight.x * slopes[i / 3].y) *
                      (owners[i] == candidates[k] ? distances[i] : -distances[i]);
        }
        if (inside.x > 0.0) {
            deepest = inside;
            owner = candidates[k];
        }
    }
    if (owner == no_owner) return vec4(0.0);

    const float slope = length(deepest.yz), width_px = grid.width * params.inks.scale;
    const float pixel_m = mix(spot.pixel_m, span_m(spot, deepest.yz / max(slope, 1e-4)), saturate(2.0 * slope));
    const float inside_px = deepest.x * grid.cell_m / pixel_m;

    // The line lies just inside, so that both neighbours' colours show.
    const vec3 color = team_color(owner);
    const float glow = saturate(1.0 - inside_px / (glow_width * params.inks.scale));
    const float fill = min(grid.opacity * (1.0 + 5.0 * glow * glow), 1.0) * saturate(inside_px);
    const float line = line_coverage(inside_px - 0.5 * width_px - 0.5, width_px);
    return over(with_opacity(mix(color, vec3(1.0), 0.15), line), with_opacity(color, fill));
}

vec4 paint_placement(CellGrid grid, vec2 at, Spot spot) {
    const float fade = 1.0 - smoothstep(0.6, 1.0, length(2.0 * at / vec2(grid.size) - 1.0));
    const vec2 pixel = cells_per_px(grid, spot), edges_px = (0.5 - abs(fract(at) - 0.5)) / pixel;
    const float edge_px = min(edges_px.x, edges_px.y), width_px = grid.width * params.inks.scale;
    const float clarity = smoothstep(2.0, 6.0, 1.0 / (max(pixel.x, pixel.y) * width_px));
    const vec4 line = over(with_opacity(vec3(1.0), 0.55 * line_coverage(edge_px, width_px)),
                           vec4(0.0, 0.0, 0.0, 0.4 * rim_opacity(edge_px, width_px)));
    const float inset = mix(1.0, saturate(edge_px - 1.5 * width_px + 0.5), clarity);
    const vec4 blocked =
        with_opacity(vec3(0.95, 0.16, 0.1), bits_at(grid, ivec2(floor(at)), 8, 0) != 0 ? 0.5 * inset : 0.0);
    return fade * over(line * clarity, blocked);
}

vec4 paint_grids(Spot spot) {
    vec4 paint = vec4(0.0);
    vec2 at;
    if (find_cell(params.values, spot, at)) paint = paint_values(params.values, at, spot);
    if (find_cell(params.territories, spot, at)) paint = over(paint_territories(params.territories, at, spot), paint);
    if (find_cell(params.placement, spot, at)) paint = over(paint_placement(params.placement, at, spot), paint);
    if (params.fog.levels != 0) paint *= smoothstep(0.1, 0.45, fog_level(params.fog, spot.place));
    return paint * mix(share_through_objects, 1.0, spot.bare);
}

#endif
