// Needs `params.target`. Shaders that define DEPTH_ONLY need no 64-bit atomics.
#ifndef HG_RENDER_GEOMETRY_TARGET_GLSL
#define HG_RENDER_GEOMETRY_TARGET_GLSL

#ifndef DEPTH_ONLY
#extension GL_EXT_shader_atomic_int64 : require
#endif

#include "render/geometry/variant.glsl"

/// One pixel's samples. With one sample, only the first depth counts.
struct Samples {
    uvec4 depths;
    uvec4 ids;
};

uint first_sample(ivec2 pixel) {
    const ivec2 wrapped = (pixel + params.target.offset) & params.target.wrap_mask;
    return uint(wrapped.y * params.target.pitch + wrapped.x) * sample_count;
}

uvec4 depth_words(vec4 depths, uint smooth_patch) {
    const float farthest = 1e-30; // Zero is the sky, and a negative float would be the nearest word of all.
    const uvec4 words = floatBitsToUint(max(depths, farthest));
    return sample_count == 1 ? words : (words & ~smooth_patch_mask) | smooth_patch;
}

Samples load_samples(ivec2 pixel) {
    const uint first = first_sample(pixel);
    if (sample_count == 1) return Samples(uvec4(Uints(params.target.samples).at[first]), uvec4(0));
    Samples samples;
    [[unroll]] for (uint i = 0; i < 4; ++i) {
        const uvec2 words = unpackUint2x32(params.target.samples.at[first + i]);
        samples.ids[i] = words.x;
        samples.depths[i] = words.y;
    }
    return samples;
}

#ifdef GL_COMPUTE_SHADER
/// The same, for lanes whose pixels lie side by side in a tile. Those beyond the picture's edge get any samples.
Samples load_row_samples(ivec2 pixel) {
    if (!subgroups_are_rows || sample_count == 1) return load_samples(pixel);
    const uint64_t row = row_address(uint64_t(params.target.samples), first_sample(pixel) / 4, 32);
    Samples samples;
    [[unroll]] for (uint i = 0; i < 4; ++i) {
        samples.ids[i] = load_in_row(row, 2 * i, 8);
        samples.depths[i] = load_in_row(row, 2 * i + 1, 8);
    }
    return samples;
}
#endif

/// For the one thread that owns the pixel.
void store_samples(ivec2 pixel, Samples samples) {
    const uint first = first_sample(pixel);
    if (sample_count == 1) {
        Uints(params.target.samples).at[first] = samples.depths.x;
        return;
    }
    [[unroll]] for (uint i = 0; i < 4; ++i) {
        params.target.samples.at[first + i] = packUint2x32(uvec2(samples.ids[i], samples.depths[i]));
    }
}

/// Keeps the nearer of old and new at each sample of the mask.
void write_samples(ivec2 pixel, uint mask, uvec4 depths, uint id) {
    const uint first = first_sample(pixel);
#ifdef DEPTH_ONLY
    if (mask != 0) atomicMax(Uints(params.target.samples).at[first], depths.x);
#else
    if (!device_is_cpu) {
        [[unroll]] for (uint i = 0; i < 4; ++i) {
            if ((mask >> i & 1u) != 0)
                atomicMax(params.target.samples.at[first + i], packUint2x32(uvec2(id, depths[i])));
        }
        return;
    }

    // On a CPU an atomic costs as much as twelve reads, even in a lane that skips it.
    for (; mask != 0; mask &= mask - 1) GUARDED {
        const int i = findLSB(mask);
        const uint64_t value =
            packUint2x32(uvec2(id, i < 2 ? (i == 0 ? depths.x : depths.y) : (i == 2 ? depths.z : depths.w)));
        if (value > params.target.samples.at[first + i]) atomicMax(params.target.samples.at[first + i], value);
    }
#endif
}

#endif
