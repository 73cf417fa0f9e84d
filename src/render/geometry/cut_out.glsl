// The alpha test, for all rasterisers. Needs `params.tables`.
#ifndef HG_RENDER_GEOMETRY_CUT_OUT_GLSL
#define HG_RENDER_GEOMETRY_CUT_OUT_GLSL

#include "render/common/math.glsl"
#include "render/geometry/variant.glsl"

const CutOut no_cut_out = CutOut(vec3(0.0), 0, vec3(0.0), 0, vec3(0.0), 0.0);

/// The columns of `planes` are u, v and their divisor. `triangle` counts within its cluster, two to a card.
CutOut make_cut_out(uint material_index, mat3 planes, uint triangle) {
    const Material material = params.tables.materials.at[material_index];
    const uint albedo = material.albedo_and_normal & 0xFFFFu, flags = material.mask_and_flags >> 16;
    const ivec2 size = albedo != 0 ? textureSize(textures[nonuniformEXT(albedo)], 0) : ivec2(0);

    // A pane of glass has one dither all over.
    const bool is_blended = has_flag(flags, material_blended);
    const uint kind = is_blended ? cut_out_is_blended : (triangle >> 1 & 3u) << cut_out_card_shift;
    return CutOut(planes[0], albedo | (flags & material_sampler_mask) << 16 | kind | cut_out_is_tested, planes[1],
                  pack_pixel(size), planes[2],
                  is_blended ? unpack_halves(material.albedo_factor).a : material.alpha_cutoff);
}

/// Which samples the alpha keeps. The ramp is about a pixel wide, whether the texture is near or far; mips hold their
/// solid share on it.
uint alpha_coverage(CutOut cut_out, vec2 pixel) {
    const uint albedo = cut_out.picture & 0xFFFFu, wrap = cut_out.picture >> 16 & 3u;
    float alpha = 1.0, ramp = 1e-3;
    if (albedo != 0) {
        const vec3 centre = vec3(pixel + 0.5, 1.0);
        const float inverse = 1.0 / dot(cut_out.divisor, centre);
        const vec2 uv = vec2(dot(cut_out.u, centre), dot(cut_out.v, centre)) * inverse;
        const vec2 size = vec2(unpack_pixel(cut_out.size)) * inverse;
        const vec2 across = (vec2(cut_out.u.x, cut_out.v.x) - uv * cut_out.divisor.x) * size;
        const vec2 down = (vec2(cut_out.u.y, cut_out.v.y) - uv * cut_out.divisor.y) * size;
        const float squared_texels = max(dot(across, across), dot(down, down));
        alpha = textureLod(nonuniformEXT(sampler2D(textures[albedo], samplers[wrap])), uv, cheap_lod(squared_texels)).a;
        ramp = clamp(sqrt(squared_texels), 0.01, 1.0) * max(min(cut_out.cutoff, 1.0 - cut_out.cutoff), 0.01);
    }

    // Each card rounds in its own way, so that a crown of them covers what it should.
    const uint card = cut_out.picture >> cut_out_card_shift & 3u;
    float quarters = 4.0 * saturate((alpha - cut_out.cutoff) / ramp + 0.5) + (float(card) + 0.5) / 4.0;
    if (sample_count == 1 && (cut_out.picture & cut_out_is_blended) != 0) quarters = 4.0 * alpha * cut_out.cutoff + 0.5;
    const uint count = uint(round_to_int(floor(quarters)));
    if (sample_count == 1) {
        // The filter of shadows turns this dither into an even shade.
        const uvec2 parity = uvec2(cut_out.picture) >> cut_out_parity_shift + uvec2(0, 1);
        const uvec2 odd = (uvec2(round_to_int(pixel)) + parity) & 1u;
        return ((2 * (odd.x ^ odd.y) + odd.y + card) & 3u) < count ? 1u : 0u;
    }
    const uint run = (1u << count) - 1;
    return (run << card | run >> (4 - card)) & 15u;
}

bool is_tested(CutOut cut_out) {
    return has_cut_outs() && cut_out.picture != 0;
}

/// Narrows a mask of samples by the triangle's alpha.
uint cut(uint mask, CutOut cut_out, vec2 pixel) {
    if (is_tested(cut_out) && mask != 0) mask &= alpha_coverage(cut_out, pixel);
    return mask;
}

#endif
