#pragma once

#include "world/effects.h"
#include "world/falling_props.h"
#include "world/fog/fog.h"
#include "world/ground/decals.h"
#include "world/ground/heights.h"
#include "world/ground/layers.h"
#include "world/lamps.h"
#include "world/props.h"
#include "world/roles.h"
#include "world/sea/sea.h"
#include "world/units.h"

#include <highground/light.hpp>

namespace hg::world {

/// A map's prop as a scene holds it, given the model and the scale of its kind.
inline Prop to_prop(const content::Prop& prop, uint32_t model, float kind_scale = 1) {
    return {model, prop.position_m, prop.rotation, prop.scale * kind_scale};
}

/// Everything in a scene, with no knowledge of how it is drawn.
struct World {
    World(gpu::Device& owner, std::shared_ptr<const content::Map> source, size_t model_texture_budget_bytes = SIZE_MAX);

    /// Sends what has changed to the device.
    glsl::Tables upload(double time_s);

    /// As Heights::edit; props rise and fall with the ground.
    void sculpt(const Box& region_m, const std::function<float(dvec2, float)>& change);

    gpu::Device& device;
    const std::shared_ptr<const content::Map> map;
    Textures textures;
    Heights heights;
    Layers layers;
    Decals decals;
    Sea sea;
    Models models;
    std::vector<uint32_t> model_of_prop_kind; ///< For each of the map's kinds that has one.
    Props props;
    FallingProps falling_props{props};
    Units units;
    Roles roles{models};
    std::optional<Fog> fog;
    Lamps lamps;
    Effects effects{device, units, lamps};
    DeviceArray<vec4> team_colors;
    Daylight daylight;
    std::optional<uint32_t> opaque_sea_material;
    std::span<const gpu::Shader> own_shaders; ///< The game's builds of the shaders that light meshes.

private:
    void add_map_props();
};

} // namespace hg::world
