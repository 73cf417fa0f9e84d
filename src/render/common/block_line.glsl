// Fitting a line of sixteen steps to a block of 4×4 texels, as BC6H and BC7 both do.
#ifndef HG_RENDER_COMMON_BLOCK_LINE_GLSL
#define HG_RENDER_COMMON_BLOCK_LINE_GLSL

vec3 principal_axis(vec3 texels[16], vec3 mean) {
    mat3 covariance = mat3(1e-3);
    [[unroll]] for (int i = 0; i < 16; ++i)
        covariance += outerProduct(texels[i] - mean, texels[i] - mean);
    vec3 axis = vec3(0.6, 0.7, 0.4);
    [[unroll]] for (int i = 0; i < 5; ++i)
        axis = normalize(covariance * axis);
    return axis;
}

vec2 span_along(vec3 texels[16], vec3 mean, vec3 axis) {
    vec2 span = vec2(0.0);
    [[unroll]] for (int i = 0; i < 16; ++i) {
        const float along = dot(texels[i] - mean, axis);
        span = vec2(min(span.x, along), max(span.y, along));
    }
    return span;
}

float block_step(vec3 texel, vec3 first, vec3 last) {
    const vec3 line = last - first;
    return clamp(round(15.0 * dot(texel - first, line) / max(dot(line, line), 1e-6)), 0.0, 15.0);
}

/// The second half of a block, with its lowest bit left free.
uvec2 pack_steps(vec3 texels[16], vec3 first, vec3 last) {
    uvec2 steps = uvec2(0);
    [[unroll]] for (int i = 0; i < 16; ++i) {
        const uint step = uint(block_step(texels[i], first, last));
        steps[i / 8] |= i == 0 ? min(step, 7u) << 1 : step << (4 * (i % 8));
    }
    return steps;
}

#endif
