// GLSL's vector types in C++. The world is right-handed, in metres, with x east, y up and z south.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cstdint>
#include <limits>
#include <numbers>

namespace hg {

using glm::dvec2, glm::dvec3, glm::ivec2, glm::ivec3, glm::ivec4, glm::uvec2, glm::uvec3, glm::uvec4;
using glm::mat3, glm::mat4, glm::quat, glm::u16vec4, glm::u8vec4, glm::vec2, glm::vec3, glm::vec4;

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float infinity = std::numeric_limits<float>::infinity();

template <typename T, typename U> constexpr T divide_up(T value, U divisor) {
    return (value + divisor - U(1)) / divisor;
}

/// Turns +z towards +x.
inline quat yaw_rotation(float yaw) {
    return glm::angleAxis(yaw, vec3(0, 1, 0));
}

/// An axis-aligned box; empty until a point is added.
struct Box {
    vec3 low{infinity};
    vec3 high{-infinity};

    void add(vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    bool empty() const { return low.x > high.x; }
    vec3 centre() const { return (low + high) / 2.0f; }
    vec3 size() const { return high - low; }

    /// Whether the box comes that near to the point in both x and z.
    bool reaches_on_map(vec3 point, float margin) const {
        return point.x + margin >= low.x && point.x - margin <= high.x && point.z + margin >= low.z &&
               point.z - margin <= high.z;
    }
};

struct Sphere {
    vec3 centre{0};
    float radius = 0;
};

} // namespace hg
