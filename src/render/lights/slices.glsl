// Needs `params.clusters`.
#ifndef HG_RENDER_LIGHTS_SLICES_GLSL
#define HG_RENDER_LIGHTS_SLICES_GLSL

/// The depths between which a slice lies.
vec2 slice_depths_m(int slice) {
    const vec2 depths_m =
        params.clusters.first_slice_m * exp2(vec2(slice, slice + 1) / params.clusters.slices_per_octave);
    return vec2(slice == 0 ? 0.0 : depths_m.x, slice == lamp_slices - 1 ? 1e30 : depths_m.y);
}

#endif
