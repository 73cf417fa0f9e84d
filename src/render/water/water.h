#pragma once

#include "render/common/lighting.h"
#include "render/common/scene_images.h"
#include "render/water/foam_sprites.h"
#include "render/water/shore.h"
#include "render/water/waves.h"

#include <highground/view.hpp>

namespace hg::render {

/// What all views of a scene share.
struct WaterCaches {
    Waves waves;
    Breakers breakers;
};

/// Whether the sea, unless it is opaque, or a pond may show anywhere in the picture.
bool sees_water(const world::World& world, const Viewpoint& viewpoint);

/// How far from a pixel its refraction and its reflection may look.
int water_reach_px(const Viewpoint& viewpoint);

/// The water of one frame, in the order of its calls.
class Water {
public:
    /// Starts the waves and the shore, on the async queue. `viewpoint` and `view` are kept.
    Water(Graph& graph, const world::World& world, WaterCaches& caches, Shore& shore, const Shot& shot,
          const Viewpoint& viewpoint, const glsl::View& view, bool is_still);

    float level_m() const { return level_m_; }

    /// Red is the depth of the water at each pixel, and negative where there is none.
    ImageId add_surface();

    /// A view of half the size that shows, at each pixel, what a flat sea would reflect there. It keeps the main view's
    /// origin, so the same ground and shadows serve it. Empty if nothing reflected would be large enough to see.
    std::optional<glsl::View> mirror_view(Rect part) const;

    /// Lays the water over the submerged samples, and returns the whole picture. The mirror needs colour and depth, or
    /// may be empty.
    ImageId add_color(const Lighting& lighting, const SceneImages& scene, const SceneImages& mirror);

private:
    glsl::Tiling tiling(uint32_t picture, int texels, double side_m, dvec2 axis = {1, 0},
                        dvec2 velocity_mps = {}) const;
    glsl::Tiling tiling(Pass& pass, ImageId picture, double life_side_m, dvec2 axis, double life_speed_mps = 0) const;
    glsl::Waters bind(Pass& pass) const;
    void bind_ripples(Pass& pass, glsl::WaterParams& params) const;
    void bind_sprites(glsl::WaterParams& params) const;
    float mirror_strength() const;
    double mirror_steepness() const;

    Graph& graph_;
    const world::World& world_;
    Breakers& breakers_;
    const Viewpoint& viewpoint_;
    const glsl::View& view_;
    const content::Water* sea_; ///< Null with ponds alone.
    double time_s_;
    std::optional<int> fog_team_;
    glsl::Apron apron_;
    dvec3 origin_m_;
    std::vector<glsl::Pond> ponds_; ///< Those in view.
    float level_m_;                 ///< Of the sea, or else of the nearest pond.
    WaveMaps waves_;
    ShoreLook shore_;
    ImageId surface_;
};

} // namespace hg::render
