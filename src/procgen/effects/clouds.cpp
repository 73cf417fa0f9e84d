// A sphere displaced by three octaves of cellular noise: the pyroclastic puff of Wrenninge's "Production Volume
// Rendering".
#include "procgen/effects/clouds.h"

#include "procgen/field.h"
#include "procgen/random.h"

namespace hg::procgen::flipbooks {
namespace {

constexpr float first_size = 0.82f, outer_radius = 0.97f;

/// Round lumps with creases between them, which repeat in space.
class Lumps {
public:
    Lumps()
        : values_(
              make_grid({side, side * side}, [](int x, int row) { return at_texel({x, row % side, row / side}); })) {}

    /// A lump is about one unit wide. It is 1 in its middle, and 0.7 on average.
    float operator()(vec3 point) const {
        const vec3 texel = point * (float(side) / cells) + float(16 * side);
        const ivec3 low(texel);
        const vec3 share = texel - vec3(low);
        const auto row = [&](int y, int z) {
            const float* values = &values_.at(0, ((low.y + y) & (side - 1)) + side * ((low.z + z) & (side - 1)));
            return glm::mix(values[low.x & (side - 1)], values[(low.x + 1) & (side - 1)], share.x);
        };
        return glm::mix(glm::mix(row(0, 0), row(1, 0), share.y), glm::mix(row(0, 1), row(1, 1), share.y), share.z);
    }

private:
    static constexpr int side = 32, cells = 4;

    static float at_texel(ivec3 texel) {
        const vec3 point = vec3(texel) * (float(cells) / side);
        float nearest = 1;
        for (int i = 0; i < 27; ++i) {
            const ivec3 cell = ivec3(point) + ivec3(i % 3, i / 3 % 3, i / 9) - 1, own = cell & (cells - 1);
            const vec3 offset =
                vec3(cell) + 0.5f - point + 0.42f * Random(uint32_t(own.x + cells * (own.y + cells * own.z))).in_cube();
            nearest = std::min(nearest, glm::dot(offset, offset));
        }
        return 1 - nearest;
    }

    Field values_;
};

/// A place within the cloud.
struct Parcel {
    vec3 position; ///< As it would be in a cloud of the full size.
    vec3 octaves;  ///< How far it stands out of large, middling and small creases, from about −0.4 to 0.3.
    float depth;   ///< Below the surface.
};

/// What a ray gathers.
struct Gathered {
    Paint paint;
    vec3 light{0};
};

const Lumps& lumps() {
    static const Lumps made;
    return made;
}

/// `light_of(parcel)` is what the inside emits.
template <typename Light> Gathered march(vec2 point, float time, const Light& light_of) {
    constexpr vec3 amplitudes(0.42f, 0.21f, 0.1f);
    constexpr float mean_radius = 0.73f, least_step = 0.022f, least_clearness = 0.04f;
    const mat3 askew(0, 0.8f, 0.6f, -0.8f, 0.36f, -0.48f, -0.6f, -0.48f, 0.64f); // Hides the lattice.
    const Lumps& lump = lumps();
    const float size = glm::mix(first_size, 1.0f, time);
    const float haziness = 0.022f + 0.12f * time * time * time; // The depth over which its surface fades in.
    const vec2 rest = point / size;
    const float half_chord = std::sqrt(std::max(outer_radius * outer_radius - glm::dot(rest, rest), 0.0f));

    vec3 light(0);
    float clearness = 1, height = 0, openness = 0;
    for (float z = half_chord; z > -0.6f * half_chord && clearness > least_clearness;) {
        const vec3 at(rest, z);
        const float large = lump(1.9f * at + vec3(0.3f, 1.2f, -0.3f * time)) - 0.7f;
        const float coarse_depth = mean_radius + amplitudes.x * large - glm::length(at);
        if (coarse_depth < -0.12f) {
            z -= std::max(-0.7f * (coarse_depth + 0.09f), least_step);
            continue;
        }
        const vec3 boiling = at - vec3(0, 0, 0.13f * time);
        const vec3 octaves(large, lump(4.6f * (askew * boiling)) - 0.7f,
                           lump(10.3f * (boiling * askew) + 2 * large) - 0.7f);
        const float depth = mean_radius + glm::dot(amplitudes, octaves) - glm::length(at);
        const float step = std::max(-0.5f * depth, least_step + 0.2f * haziness);
        const float weight = clearness * ramp(-0.022f, 2 * haziness, depth) * step / (step + 0.7f * haziness);
        if (weight > 0) light += weight * light_of(Parcel{at, octaves, depth});
        height += weight * z;
        openness += weight * glm::dot(octaves, vec3(1.1f, 0.9f, 0.55f));
        clearness -= weight;
        z -= step;
    }
    const float cover = std::max(1 - clearness, 1e-6f);
    return {{.color = vec3(glm::clamp(0.62f + openness / cover, 0.12f, 1.0f)),
             .opacity = cover / (1 - least_clearness) * ramp(outer_radius, outer_radius - 0.05f, glm::length(rest)),
             .height = 0.62f * size * height / cover,
             .velocity = rest * (1 - first_size)},
            light / cover};
}

} // namespace

Paint billow(vec2 point, float time) {
    return march(point, time, [](const Parcel&) { return vec3(0); }).paint;
}

Paint fireball(vec2 point, float time) {
    constexpr vec3 soot(0.038f, 0.035f, 0.032f);
    Gathered ball = march(point, time, [&](const Parcel& parcel) {
        // Whole lobes cool together, the rim before the middle, and the skin before what lies under it.
        const float lobe = lumps()(1.15f * parcel.position + vec3(2.1f, 0.4f, 1.3f)) - 0.7f;
        const float heat = 0.45f - 0.98f * time + 0.62f * parcel.position.z + 0.95f * lobe + 2.2f * parcel.depth -
                           glm::dot(parcel.octaves, vec3(0.05f, 0.3f, 0.45f));
        return ember(heat) * ramp(-0.05f, 0.6f, heat) * ramp(1, 0.8f, time);
    });
    ball.paint.color *= soot;
    return burning(ball.paint, ball.light);
}

} // namespace hg::procgen::flipbooks
