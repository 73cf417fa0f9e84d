#include "render/shadow/sun.h"

#include <algorithm>

namespace hg::render {
namespace {

// Shadows stop growing when the sun is this low, and stay until its light is gone.
constexpr float least_height = 0.02f;

constexpr float greatest_step = glm::radians(0.1f);

} // namespace

bool casts_shadows(const glsl::Sky& sky) {
    return sky.sun != vec3(0) && sky.toward_sun.y > -0.5f;
}

vec3 ShadowSun::follow(vec3 toward_sun, bool is_exact) {
    if (toward_sun.y < least_height) toward_sun = glm::normalize(vec3(toward_sun.x, least_height, toward_sun.z));

    // The tips of long shadows move faster.
    const float step = greatest_step * std::clamp(1.5f * toward_sun.y, 0.2f, 1.0f);
    if (is_exact || glm::distance(toward_sun, held_) > step) held_ = toward_sun;
    return held_;
}

} // namespace hg::render
