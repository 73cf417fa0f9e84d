// Needs `params.view` and `params.tables`.
#ifndef HG_RENDER_GEOMETRY_CHUNK_GLSL
#define HG_RENDER_GEOMETRY_CHUNK_GLSL

#include "render/common/view.glsl"

struct Chunk {
    vec3 centre; ///< Relative to the view.
    float radius_m;
    float reach_m;        ///< Of its largest instance; zero if it is empty.
    float largest_side_m; ///< The root of the largest silhouette's area.
};

/// The units' chunks follow the props'. Theirs hold both ticks, and so all that lies between.
Chunk load_chunk(uint chunk) {
    if (chunk < params.tables.prop_chunk_count) {
        const PropChunk props = params.tables.prop_chunks.at[chunk];
        const vec2 largest = unpackHalf2x16(props.largest);
        return Chunk(relative_from_fixed(props.origin) + props.bounds.xyz, props.bounds.w, largest.x, largest.y);
    }
    const uint index = chunk - params.tables.prop_chunk_count;
    const UnitChunk units = params.tables.unit_chunks.at[index];
    ivec3 low = units.low, high = units.high;
    if (index * chunk_size < params.tables.earlier_unit_count) {
        low = min(low, params.tables.earlier_unit_chunks.at[index].low);
        high = max(high, params.tables.earlier_unit_chunks.at[index].high);
    }
    const vec3 half_size = vec3(high - low) * (0.5 / fixed_per_metre);
    return Chunk(relative_from_fixed(low) + half_size, length(half_size) + units.reach_m, units.reach_m,
                 units.largest_side_m);
}

#endif
