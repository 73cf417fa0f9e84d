// What the painters of flipbooks return.
#pragma once

#include "core/math.h"

namespace hg::procgen::flipbooks {

/// One point of one frame, whose space runs from −1 to 1 with y up.
struct Paint {
    vec3 color{1};
    float opacity = 0;
    float height = 0;
    vec2 velocity{0}; ///< Over the whole flipbook's time.
    float glow = 1;   ///< The share of its emitter's glow that it takes. It needs a flipbook with normals.
};

/// The light of a black body, from dull red through orange to a yellow that is nearly white at a heat of 1.
inline vec3 ember(float heat) {
    const float share = glm::clamp(heat, 0.0f, 1.0f), square = share * share;
    return square * share * vec3(1, 0.14f + 0.44f * square, 0.025f + 0.17f * square * square * square);
}

/// Makes sooty paint emit `light`. One colour serves both, so the soot takes the fire's hue wherever that shows.
inline Paint burning(Paint soot, vec3 light) {
    constexpr float faint = 0.008f;
    const vec3 lit = light * std::max(soot.color.r / (light.r + 1e-6f), 1.0f);
    soot.color = glm::mix(soot.color, lit, std::min(light.r / faint, 1.0f));
    soot.glow = light.r / soot.color.r;
    return soot;
}

} // namespace hg::procgen::flipbooks
