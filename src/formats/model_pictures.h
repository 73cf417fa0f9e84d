// Repacking the pictures of model files into the channels of content::Material.
#pragma once

#include "content/material.h"
#include "core/jobs.h"

namespace hg::formats {

/// Stand-ins for a missing albedo picture; linear.
inline const vec4 neutral_albedo{0.42f, 0.41f, 0.39f, 1};
inline const vec4 neutral_foliage{0.09f, 0.17f, 0.05f, 1};

/// The picture at a larger size, filtered bilinearly. Null stays null.
content::SharedImage enlarged(const content::SharedImage& image, ivec2 size);

/// The size of the larger picture; one texel if both are null.
ivec2 common_size(const content::SharedImage& a, const content::SharedImage& b);

/// The picture of `texel(a, b)`. An absent picture counts as white.
template <typename Function>
content::SharedImage combine(const content::SharedImage& a, const content::SharedImage& b, const Function& texel) {
    const auto result = std::make_shared<content::Image>(common_size(a, b));
    const content::SharedImage first = enlarged(a, result->size);
    const content::SharedImage second = enlarged(b, result->size);
    parallel_for(size_t(result->size.y), [&](size_t row) {
        for (int x = 0, y = int(row); x < result->size.x; ++x)
            result->at(x, y) = texel(first ? first->at(x, y) : u8vec4(255), second ? second->at(x, y) : u8vec4(255));
    });
    return result;
}

vec3 linear_color(u8vec4 srgb);

/// Clamps to the range from 0 to 1; NaN becomes 0.
u8vec4 encode_color(vec4 linear);

/// Whether any texel is less than half opaque.
bool has_holes(const content::SharedImage& image);

/// Sets the mask picture and its factor or, if all its texels are equal, the factor alone.
void set_mask(content::Material& material, const content::SharedImage& mask, vec4 factor = vec4(1));

/// Turns emitted light into glow. `emitted` is at most 1 and multiplies the picture, if there is one.
void apply_emission(content::Material& material, vec3 emitted, const content::SharedImage& picture, float strength);

} // namespace hg::formats
