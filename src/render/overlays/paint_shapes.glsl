// Rings, marks and paths. A subgroup tests the shapes of its bin against the ground that its pixels show, one shape to
// a lane, and only the few that pass are measured at every pixel. No step depends on their order.
#ifndef HG_RENDER_OVERLAYS_PAINT_SHAPES_GLSL
#define HG_RENDER_OVERLAYS_PAINT_SHAPES_GLSL

#include "render/overlays/spot.glsl"

const float far_px = 1e9;

struct Strokes {
    vec4 rings_px[ring_kind_count / 4]; ///< For each kind, the distance to the edge of its rings' union.
    uint ink;                           ///< The most opaque of the other shapes.
    float rim;
};

/// From the nearest point of its line.
vec2 offset_from(Shape shape, vec2 place) {
    const vec2 way = shape.to - shape.from, offset = place - shape.from;
    return offset - way * saturate(dot(offset, way) / max(dot(way, way), 1e-12));
}

float dash_coverage(Shape shape, Spot spot) {
    const vec2 back = (shape.from - shape.to) / max(distance(shape.from, shape.to), 1e-6);
    const float laps = (dot(spot.place - shape.to, back) + shape.rest_m) / params.dash_m + params.dash_phase;
    const float solid_share = 0.62, blur = span_m(spot, back) / params.dash_m;
    const float sharp = saturate(0.5 + (0.5 * solid_share - abs(fract(laps) - 0.5)) / blur);
    return mix(sharp, solid_share, smoothstep(0.2, 0.5, blur));
}

void add_stroke(inout Strokes strokes, Shape shape, Spot spot) {
    const vec2 offset = offset_from(shape, spot.place);
    const float away_m = length(offset), width_px = width_px_of(shape);
    const float pixel_m = span_m(spot, away_m > 0.0 ? offset / away_m : vec2(1.0, 0.0));
    const float distance_px = (away_m - shape.radius_m) / pixel_m;
    const uint kind = kind_of(shape);
    if (kind < ring_kind_count) {
        [[unroll]] for (uint i = 0; i < ring_kind_count / 4; ++i) {
            const vec4 own = mix(vec4(far_px), vec4(distance_px), equal(uvec4(0, 1, 2, 3) + 4 * i, uvec4(kind)));
            strokes.rings_px[i] = min(strokes.rings_px[i], own);
        }
        return;
    }

    const vec4 color = unpackUnorm4x8(shape.color);
    const float through = kind == stroke_mark ? 0.0 : kind == stroke_icon_mark ? 1.0 : share_through_objects;
    float strength = color.a * mix(through, 1.0, spot.bare), coverage = line_coverage(distance_px, width_px);
    if (kind == stroke_dashes) strength *= dash_coverage(shape, spot);
    if (kind == stroke_waypoint) {
        const float dot_px = min(0.4 * shape.radius_m / pixel_m, 1.5 * width_px);
        coverage = max(coverage, saturate(dot_px + 0.5 - away_m / pixel_m));
    }
    if (kind == stroke_mark && distance_px < 0.0) coverage = max(coverage, 0.3 * pow(away_m / shape.radius_m, 5.0));
    strokes.ink = max(strokes.ink, packUnorm4x8(vec4(color.rgb, strength * coverage)));
    const bool has_rim = kind != stroke_mark || distance_px > 0.0;
    if (has_rim) strokes.rim = max(strokes.rim, strength * rim_opacity(distance_px, width_px));
}

vec4 paint_strokes(Strokes strokes, uint kinds, uint covering_kinds, Spot spot) {
    vec4 paint = vec4(0.0);
    [[unroll]] for (uint kind = 0; kind < ring_kind_count; ++kind) {
        if ((kinds >> kind & 1u) == 0) continue;
        const RingLook look = params.inks.rings[kind];
        const float distance_px = (covering_kinds >> kind & 1u) != 0 ? -far_px : strokes.rings_px[kind / 4][kind % 4];
        paint = over(paint_border(unpackUnorm4x8(look.color), distance_px, look.width * params.inks.scale, look.fill),
                     paint);
    }
    const vec4 ink = unpackUnorm4x8(strokes.ink);
    paint *= mix(share_through_objects, 1.0, spot.bare);
    return over(with_opacity(ink.rgb, ink.a), over(vec4(0.0, 0.0, 0.0, strokes.rim), paint));
}

/// The whole subgroup must call it. `kinds` is the bin's first word.
vec4 paint_shapes(uint bin, uint kinds, Spot spot, bool has_spot) {
    const vec2 low = subgroupMin(has_spot ? spot.place : vec2(1e30));
    const vec2 high = subgroupMax(has_spot ? spot.place : vec2(-1e30));
    if (low.x > high.x) return vec4(0.0);
    const float longest_step_m = min(length(vec4(spot.steps)), most_stretch * spot.pixel_m);
    const float pixel_m = subgroupMax(has_spot ? max(longest_step_m, spot.pixel_m) : 0.0);
    const float spread_m = 0.5 * distance(low, high);
    const uint lanes = min(subgroupAdd(1u), 32), lane = gl_SubgroupInvocationID, words = params.bins.words_per_bin - 1;

    Strokes strokes = Strokes(vec4[](vec4(far_px), vec4(far_px)), 0, 0.0);
    uint covering_kinds = 0; // Those with a ring that holds all these pixels well inside.
    uint word = lane, bits = 0;
    if (lane < lanes) bits = params.bins.words.at[bin + 1 + word];
    while (covering_kinds != kinds) GUARDED {
        while (bits == 0 && lane < lanes && word + lanes < words) GUARDED {
            word += lanes;
            bits = params.bins.words.at[bin + 1 + word];
        }
        if (!subgroupAny(bits != 0)) break;

        uint index = 0, kind_bit = 0;
        bool touches = false, covers = false;
        if (bits != 0) {
            index = shape_at_bit(word, findLSB(bits));
            const Shape shape = params.bins.shapes.at[index];
            const float away_m = length(offset_from(shape, 0.5 * (low + high))) - shape.radius_m;
            const float margin_m = spread_m + reach_px_of(shape, params.inks.scale) * pixel_m;
            kind_bit = 1u << kind_of(shape);
            touches = away_m < margin_m;
            covers = away_m < -margin_m && kind_of(shape) < ring_kind_count;
            bits &= bits - 1;
        }
        covering_kinds |= subgroupOr(covers ? kind_bit : 0u);
        uint touching = subgroupOr(touches && (covering_kinds & kind_bit) == 0 ? 1u << lane : 0u);
        for (; touching != 0; touching &= touching - 1) GUARDED {
            add_stroke(strokes, params.bins.shapes.at[subgroupOr(lane == findLSB(touching) ? index : 0u)], spot);
        }
    }
    return has_spot ? paint_strokes(strokes, kinds, covering_kinds, spot) : vec4(0.0);
}

#endif
