#pragma once

#include "render/common/lighting.layout.h"

namespace hg::render {

bool casts_shadows(const glsl::Sky& sky);

/// The direction that shadows are drawn for. It follows the sun in steps too small to see, so that caches outlast many
/// frames of a slow day.
class ShadowSun {
public:
    /// The result is always above the horizon. If `is_exact`, it does not depend on earlier calls.
    vec3 follow(vec3 toward_sun, bool is_exact);

private:
    vec3 held_{0};
};

} // namespace hg::render
