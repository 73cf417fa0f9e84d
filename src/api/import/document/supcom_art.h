// Textures and decals in the forms that Supreme Commander draws. Sides are powers of two.
#pragma once

#include "api/import/document/library.h"

namespace hg::document {

/// With the layer's tint. The game reads its alpha as shine, of which `alpha` must mean none; if absent it is kept.
content::Image stratum_albedo(const content::Layer& layer, std::optional<uint8_t> alpha);
content::Image stratum_normal(const content::Layer& layer);

/// The game's decals neither repeat, fade nor tint, so all three are painted in. Without pictures it is the tint.
content::Image decal_picture(const content::DecalKind& kind, vec2 repeats, vec2 feather, vec4 tint);

inline bool is_relief(const content::DecalKind& kind) {
    return kind.normal && !kind.albedo;
}

/// Bilinear, for a grid that spans 0 to 1.
vec4 sample_image(const content::Image& image, vec2 uv, bool wraps = false);

} // namespace hg::document
