// Needs what triangle.glsl and target.glsl need.
#ifndef HG_RENDER_GEOMETRY_SWEEP_GLSL
#define HG_RENDER_GEOMETRY_SWEEP_GLSL

#include "render/geometry/target.glsl"
#include "render/geometry/triangle.glsl"

void draw_pixel(Triangle triangle, CutOut cut_out, ivec2 pixel) {
    vec4 depths;
    const vec2 local = vec2(pixel - unpack_pixel(triangle.first_pixel));
    uint mask = mask_of(covered_samples(triangle, column_values(triangle, local.x), local.y, depths));
    const uvec4 words = depth_words(depths, triangle.smooth_patch);

    // Samples only ever come nearer, so what is hidden now needs no alpha. A GPU would wait longer for the depths.
    if (device_is_cpu && is_tested(cut_out) && mask != 0)
        mask &= mask_of(greaterThanEqual(words, load_samples(pixel).depths));
    mask = cut(mask, cut_out, local);
    write_samples(pixel, mask, words, triangle.id);
}

/// Draws the part of a triangle from pixel `low` to pixel `high`, in this one thread.
void sweep_triangle(Triangle triangle, CutOut cut_out, ivec2 low, ivec2 high) {
    // One flat loop, so that lanes with wide triangles and lanes with tall ones do not wait for each other.
    for (ivec2 pixel = low; pixel.y <= high.y;) GUARDED {
        draw_pixel(triangle, cut_out, pixel);
        pixel = pixel.x < high.x ? ivec2(pixel.x + 1, pixel.y) : ivec2(low.x, pixel.y + 1);
    }
}

#endif
