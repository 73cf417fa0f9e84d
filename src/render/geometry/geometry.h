#pragma once

#include "render/common/depth_view.h"
#include "render/common/terrain_draw.h"
#include "render/geometry/geometry.layout.h"

#include <highground/settings.hpp>

namespace hg::render {

/// What all views of one frame draw from.
struct Geometry {
    glsl::Tables tables{};
    uint32_t flags_in_use = 0;
    bool has_joints = false;
    uint32_t cluster_capacity = 0; ///< Of each view's list.
    vec2 wind{0};
    float wind_phase = 0; ///< All sway repeats after 2π.
    Settings settings;

    // The main view decides which units are large enough for poses of their own, so that their shadows match.
    glsl::View main_view{};
    uint32_t posed_joint_capacity = 0; ///< Of each view.

    std::span<const gpu::Shader> own_shaders;

    /// The game's build of a shader, if it has given one.
    const gpu::Shader& own(const gpu::Shader& standard) const {
        for (const gpu::Shader& shader : own_shaders) {
            if (std::string_view(shader.name) == standard.name) return shader;
        }
        return standard; // NOLINT(bugprone-return-const-ref-from-parameter): shaders are globals.
    }

    gpu::Variant variant(uint32_t sample_count, bool draws_terrain = false) const {
        gpu::Variant constants{};
        constants[glsl::constant_sample_count] = sample_count;
        constants[glsl::constant_flags_in_use] = flags_in_use;
        constants[glsl::constant_has_joints] = has_joints;
        constants[glsl::constant_draws_terrain] = draws_terrain;
        return constants;
    }

    gpu::Variant shading_variant(bool has_bare_light) const {
        gpu::Variant constants = variant(4);
        constants[glsl::constant_has_bare_light] = has_bare_light;
        return constants;
    }
};

/// One view and the samples that it draws to.
struct ViewTarget {
    std::string name;
    glsl::View view{};
    uint32_t sample_count = 4; ///< 1 keeps depth alone.
    BufferId samples;
    size_t first_byte = 0;
    ivec2 offset{0};
    int wrap_mask = -1;
    int pitch = 0;
    bool lists_splats = false; ///< Then `samples` is that list, for the hardware to draw.

    bool has_ids() const { return sample_count > 1; }
    glsl::Target bind(Pass& pass) const { return {pass.write(samples) + first_byte, offset, wrap_mask, pitch}; }
};

} // namespace hg::render
