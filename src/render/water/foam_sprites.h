#pragma once

#include "render/water/water.layout.h"
#include "world/world.h"

namespace hg::render {

/// Where breakers are born: at the map's own generators, or else off every gentle shore.
class Breakers {
public:
    /// Follows edits of the ground.
    std::span<const content::WaveGenerator> generators(const world::World& world);

private:
    std::vector<content::WaveGenerator> along_coast_;
    std::optional<uint64_t> revision_;
};

/// The sprites that one view shows, sorted into tiles of its picture.
class FoamSpriteList {
public:
    /// The sprites lie within `heave_m` of `level_m`.
    FoamSpriteList(const glsl::View& view, float level_m, float heave_m);

    /// Each generator's strength is multiplied by `strength_at` its position.
    void add_breakers(std::span<const content::WaveGenerator> generators, double time_s,
                      const std::function<float(dvec2)>& strength_at);
    void add_wake(const world::Wake& wake, double time_s);

    const std::vector<glsl::FoamSprite>& sprites() const { return sprites_; }

    /// As glsl::WaterParams::tile_sprites.
    std::vector<uint32_t> tile_lists() const;

private:
    bool may_show(vec2 point, float radius_m) const;
    void add(const glsl::FoamSprite& sprite, float left_m, float right_m);

    const glsl::View& view_;
    dvec2 origin_m_;
    float level_m_; ///< Relative to the view.
    float heave_m_;
    ivec2 tiles_;
    std::vector<glsl::FoamSprite> sprites_;
    std::vector<ivec4> covered_tiles_; ///< The first and the last.
};

} // namespace hg::render
