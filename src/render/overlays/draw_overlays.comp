// One thread for each pixel: finds the ground from the depth, and lays all overlays over the finished picture.
#version 460
#include "gpu/bindless.glsl"
#include "render/overlays/overlays.layout.h"

PIXEL_GROUPS;
PARAMS(DrawOverlaysParams);

#include "render/overlays/paint_grids.glsl"
#include "render/overlays/paint_shapes.glsl"
#include "render/overlays/paint_stamps.glsl"

void main() {
    // Lanes beyond the edge stay, to test their share of the shapes.
    const ivec2 thread = ivec2(gl_GlobalInvocationID.xy), pixel = min(thread, params.view.size - 1);
    const ivec2 square = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy) / shape_bin_px;
    const uint bin = (square.y * params.bins.columns + square.x) * params.bins.words_per_bin;
    const uint kinds = params.bins.words.at[bin];
    const bool has_grids = is_present(params.values) || is_present(params.territories) || is_present(params.placement);
    const float depth = fetch(params.depth, pixel).r;

    vec4 paint = vec4(0.0);
    if (has_grids || kinds != 0) {
        Spot spot;
        const bool has_spot = find_spot(pixel, depth, spot);
        if (has_grids && has_spot) paint = paint_grids(spot);
        if (kinds != 0) paint = over(paint_shapes(bin, kinds, spot, has_spot), paint);
    }
    if (uint64_t(params.stamps.fills) != 0) paint = over(paint_fill(pixel, depth), paint);
    if (uint64_t(params.stamps.outline_tiles) != 0) paint = over(paint_outline(pixel), paint);
    if (paint.a > 0.0 && pixel == thread) store(params.target, pixel, over(paint, fetch(params.picture, pixel)));
}
