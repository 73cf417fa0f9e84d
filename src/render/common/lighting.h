#pragma once

#include "render/common/graph_names.h"
#include "render/common/lighting.layout.h"

namespace hg::render {

/// All that `light_surface` reads. Each feature fills in its own part.
struct Lighting {
    glsl::Lighting values{};
    std::array<BufferId, 2> shadow_atlas; ///< The near and the wide camera's parts of one buffer.
    ImageId horizon;
    ImageId ground_shadows;
    BufferId visible_lamps;
    BufferId lamp_lists;
    ImageId sky_cube;
    BufferId sky_summary;
    ImageId cloud_noise;
    ImageId fog_levels;

    gpu::Address read_shadow_atlas(Pass& pass) const {
        pass.read(shadow_atlas[1]);
        return pass.read(shadow_atlas[0]);
    }

    glsl::Lighting bind(Pass& pass) const {
        glsl::Lighting bound = values;
        bound.sky.cube = pass.sample(sky_cube);
        bound.sky.summary = pass.read(sky_summary);
        bound.sky.clouds.noise = pass.sample(cloud_noise);
        bound.shadows.atlas = read_shadow_atlas(pass);
        bound.shadows.horizon = pass.sample(horizon);
        bound.shadows.ground = pass.sample(ground_shadows);
        bound.lamps.lamps = pass.read(visible_lamps);
        bound.lamps.lists = pass.read(lamp_lists);
        bound.fog.levels = pass.sample(fog_levels);
        return bound;
    }
};

} // namespace hg::render
