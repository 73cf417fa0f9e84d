#ifndef HG_RENDER_GEOMETRY_VARIANT_GLSL
#define HG_RENDER_GEOMETRY_VARIANT_GLSL

#include "gpu/lanes.glsl"
#include "render/geometry/geometry.layout.h"

layout(constant_id = constant_sample_count) const uint sample_count = 4;
layout(constant_id = constant_flags_in_use) const uint flags_in_use = 0;
layout(constant_id = constant_has_joints) const bool has_joints = false;

/// False at compile time if no model of the scene has the flag.
bool has_flag(uint flags, uint flag) {
    return (flags_in_use & flag) != 0 && (flags & flag) != 0;
}

/// Shadow views test blended materials too.
uint alpha_tested_flags() {
    return sample_count == 1 ? material_cut_out | material_blended : material_cut_out;
}

bool has_cut_outs() {
    return (flags_in_use & alpha_tested_flags()) != 0;
}

const uint class_sea = 0x04;

// Vulkan's standard positions for four samples.
const vec4 sample_columns = vec4(0.375, 0.875, 0.125, 0.625);
const vec4 sample_rows = vec4(0.125, 0.375, 0.625, 0.875);

bvec4 samples_of(uint mask) {
    return notEqual(uvec4(mask) & uvec4(1, 2, 4, 8), uvec4(0));
}

uint mask_of(bvec4 samples) {
    return (samples.x ? 1u : 0u) | (samples.y ? 2u : 0u) | (samples.z ? 4u : 0u) | (samples.w ? 8u : 0u);
}

/// The part of a plane's values at a pixel's samples that its column decides. With one sample, all four are at its
/// centre.
vec4 at_column(vec3 plane, float column) {
    // Not `?:`, which would become a specialisation constant that lavapipe gets right only in its first component.
    vec4 columns = sample_columns;
    if (sample_count == 1) columns = vec4(0.5);
    precise const vec4 values = fma(plane.xxxx, column + columns, plane.zzzz);
    return values;
}

/// Precise, so that every rasteriser finds the same depth.
vec4 at_row(vec4 column_values, float step_y, float row) {
    vec4 rows = sample_rows;
    if (sample_count == 1) rows = vec4(0.5);
    precise const vec4 values = fma(vec4(step_y), row + rows, column_values);
    return values;
}

vec4 at_samples(vec3 plane, vec2 pixel) {
    return at_row(at_column(plane, pixel.x), plane.y, pixel.y);
}

/// The sea's depths: those of its level plane, moved to meet the waves if there is an image of them.
vec4 sea_samples(vec3 plane, Texture surface, ivec2 pixel) {
    vec4 depths = at_samples(plane, vec2(pixel));
    if (surface != 0) depths += fetch(surface, pixel).r - dot(depths, vec4(0.25));
    return depths;
}

/// The `i`th of a block of tiles or pixels, in rows.
ivec2 cell_in_block(int i, int columns) {
    const int row = round_to_int(floor((float(i) + 0.5) / float(columns)));
    return ivec2(i - row * columns, row);
}

uint pack_pixel(ivec2 pixel) {
    return uint(pixel.x | pixel.y << 16);
}

ivec2 unpack_pixel(uint word) {
    return ivec2(word & 0xFFFFu, word >> 16);
}

/// The class of the water that a pixel shows. Its surface holds the number of a pond, or zero.
uint water_class(Texture surface, ivec2 pixel) {
    const uint class_building_water = 0x11;
    return surface != 0 && fetch(surface, pixel).y > 0.0 ? class_building_water : class_sea;
}

#endif
