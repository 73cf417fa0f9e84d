#pragma once

#include "render/common/depth_view.h"
#include "render/common/lighting.h"
#include "render/shadow/fit.h"

#include <highground/settings.hpp>

namespace hg::render {

/// Two shadow cameras, near and wide, stacked in one buffer. Props are kept between frames: each camera is a window on
/// an endless grid of texels, and redraws only the strips that panning exposes and the places that were edited. Units
/// are drawn over a copy in every frame.
class ShadowAtlas {
public:
    struct Request {
        const world::World& world;
        const ShadowVolumes& volumes;
        const glsl::View& view; ///< Of the camera that will look the shadows up.
        const Settings& settings;
        bool has_units;
        DrawDepth draw;
    };

    void add(Graph& graph, const Request& request, Lighting& lighting);

    /// Makes the next frame redraw everything.
    void forget() { cameras_ = {}; }

private:
    /// What fixes the grid; the cache lasts while this stays the same.
    struct Grid {
        vec3 toward_sun{0};
        dvec2 texel_m{0};
        float floor_m = 0;
        float error_texels = 0;
        bool has_props = false;

        glm::dmat4 texel_from_world() const;
        bool operator==(const Grid&) const = default;
    };

    struct Camera {
        Grid grid;
        ivec2 corner{0}; ///< Of the window, in the grid.
    };

    static Camera aim(const Camera& before, Grid grid, const std::vector<dvec3>& volume, int side);
    static std::vector<Rect> stale_rects(const Camera& before, const Camera& now, const Box& edited, int side);
    DepthView depth_view(const Request& request, size_t index, Rect rect, BufferId depths) const;

    gpu::Buffer cache_;
    std::array<Camera, 2> cameras_;
    uint64_t props_revision_ = 0;
};

} // namespace hg::render
