#ifndef HG_RENDER_EFFECTS_FLIPBOOK_GLSL
#define HG_RENDER_EFFECTS_FLIPBOOK_GLSL

/// A particle's picture at one point.
struct Texel {
    vec4 color;
    vec2 slope; ///< Its normal's x and y.
};

/// `uv` spans one frame, and is kept `margin` inside it.
vec2 uv_in_atlas(Flipbook flipbook, float frame, vec2 uv, vec2 margin) {
    const vec2 frames = vec2(flipbook.frames);
    const float row = floor((frame + 0.5) / frames.x);
    return (vec2(frame - row * frames.x, row) + clamp(uv, margin, 1.0 - margin)) / frames;
}

/// Blends the frames before and after, each carried along the motion map to the moment between them.
Texel sample_flipbook(Flipbook flipbook, vec2 local, float frame, float lod) {
    const vec2 uv = 0.5 + vec2(0.5, -0.5) * local, margin = min(0.5 * exp2(lod) / flipbook.frame_texels, 0.5);
    const float first = floor(frame), blend = frame - first;

    // Motion of less than a pixel is not worth a fetch.
    vec2 motion = vec2(0.0);
    if (flipbook.motion != 0 && blend > 0.0 && flipbook.motion_reach > 2.0 * margin.x) {
        const vec2 stored = sample_clamped(flipbook.motion, uv_in_atlas(flipbook, first, uv, margin), lod).rg;
        motion = (stored * 255.0 - 128.0) * vec2(1.0, -1.0) * (flipbook.motion_reach / 127.0);
    }
    const vec2 before = uv_in_atlas(flipbook, first, uv - motion * blend, margin);
    const vec2 after = uv_in_atlas(flipbook, first + 1.0, uv + motion * (1.0 - blend), margin);

    Texel texel = Texel(sample_clamped(flipbook.color, before, lod), vec2(0.0));
    if (blend > 0.0) texel.color = mix(texel.color, sample_clamped(flipbook.color, after, lod), blend);
    if (flipbook.normal != 0 && texel.color.a > 0.0) {
        vec2 stored = sample_clamped(flipbook.normal, before, lod).rg;
        if (blend > 0.0) stored = mix(stored, sample_clamped(flipbook.normal, after, lod).rg, blend);
        texel.slope = 2.0 * stored - 1.0;
    }
    return texel;
}

/// What a particle without a flipbook shows.
Texel soft_disc(vec2 local) {
    const float inside = saturate(1.0 - dot(local, local));
    return Texel(vec4(1.0, 1.0, 1.0, inside * inside), vec2(0.0));
}

#endif
