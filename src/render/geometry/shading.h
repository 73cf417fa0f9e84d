#pragma once

#include "render/common/lighting.h"
#include "render/common/scene_images.h"
#include "render/common/shades.h"
#include "render/geometry/raster.h"
#include "render/geometry/shading.layout.h"

namespace hg::render {

/// The largest picture that one view can shade.
inline constexpr int max_view_side = 8192;

struct Sea {
    float level_m = 0;
    std::optional<uint32_t> opaque_material; ///< Such a sea is shaded here; any other is left to a later pass.
    float repeat_m = 1;
    ImageId surface; ///< If set, its red is the water's depth at each pixel, in place of the level plane's.
};

struct ShadingOptions {
    std::optional<Sea> sea;
    bool writes_depth = false;
    bool writes_attributes = false;
    bool writes_bed_depth = false; ///< Even without a clear sea.

    /// If set, it is called once `depth` and any `attributes` are written, and before there are colours. It returns an
    /// image of the view's size whose red is the share of ambient light that reaches each pixel.
    std::function<ImageId(const SceneImages&)> find_occlusion;
};

glsl::Look look_of(const Graph& graph, const Settings& settings, const glsl::View& view, const std::optional<Sea>& sea);

/// A plane over the pixels; behind everything if there is no sea.
vec3 sea_depth_of(const glsl::View& view, const std::optional<Sea>& sea);

/// Those that the options ask for.
SceneImages create_scene_images(Graph& graph, ivec2 size, const ShadingOptions& options);

/// Every surface of every pixel, shaded, but not yet blended.
struct ShadedSurfaces {
    Shades shades;
    BufferId list;      ///< The glsl::WorkList of the surfaces that were shaded apart from their pixel's ground.
    SceneImages images; ///< The colours are filled by `add_resolve`.
};

/// Shades each visible surface once.
ShadedSurfaces add_shading(Graph& graph, const Geometry& geometry, const Visibility& visibility,
                           const TerrainDraw& terrain, const Lighting& lighting, const ShadingOptions& options);

void add_resolve(Graph& graph, std::string_view view_name, const ShadedSurfaces& surfaces);

} // namespace hg::render
